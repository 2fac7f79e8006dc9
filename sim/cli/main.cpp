#include <iostream>

#include "sim/cli/interrupt.hpp"
#include "sim/cli/program.hpp"

int main(int argc, char** argv) {
  poolsim::end_on_interrupt();
  return static_cast<int>(poolsim::run_program({argv + 1, argv + argc}, {std::cout, std::cerr}));
}
