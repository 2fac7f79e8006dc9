#include <csignal>
#include <iostream>

#include <fcntl.h>
#include <unistd.h>

#include "sim/cli/interrupt.hpp"
#include "sim/cli/program.hpp"

int main(int argc, char** argv) {
  poolsim::end_on_interrupt();
  // These would end the program in silence, with drafts left behind. Ignored, they make the write fail.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // The next file to be opened would take the place of a closed standard output.
  if (fcntl(STDOUT_FILENO, F_GETFD) < 0) std::cout.setstate(std::ios::badbit);
  return static_cast<int>(poolsim::run_program({argv + 1, argv + argc}, {std::cout, std::cerr}));
}
