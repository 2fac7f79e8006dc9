#pragma once

#include <string>

namespace poolsim {

// From now on Ctrl-C ends the program at once, with one line on standard error and status 130.
void end_on_interrupt();

// Adds advice to that line. Only the first call counts.
void advise_on_interrupt(const std::string& advice);

// While one lives, a first Ctrl-C waits for its end, so that what is being written comes out whole.
class InterruptHold {
 public:
  InterruptHold();
  InterruptHold(const InterruptHold&) = delete;
  InterruptHold& operator=(const InterruptHold&) = delete;
  ~InterruptHold();
};

}  // namespace poolsim
