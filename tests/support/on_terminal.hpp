#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <sys/types.h>

#include "tests/support/program.hpp"

namespace poolsim::test {

// The program under way, with a terminal for its standard error and the file `stdout` for its standard
// output.
class OnTerminal {
 public:
  OnTerminal(const std::filesystem::path& folder, Arguments words);
  OnTerminal(const OnTerminal&) = delete;
  OnTerminal& operator=(const OnTerminal&) = delete;
  ~OnTerminal();

  // Until it shows `text`, ends, or is silent for a minute.
  std::string read_until(const std::string& text) const;

  std::vector<pid_t> children() const;

  // Both give its exit status.
  int interrupt();
  int wait();

 private:
  int terminal_;
  pid_t child_ = 0;
};

}  // namespace poolsim::test
