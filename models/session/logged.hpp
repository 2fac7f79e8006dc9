#pragma once

#include "models/session/context.hpp"
#include "models/workload/log.hpp"

// Statements that come from a query history, each with a sample of its texts.
namespace poolsim {

// False if the check found a fault in it. The statement's first text then runs in its place.
bool is_sound(const Script& sample, const Program& program);

// Which request of its log an arrival is.
struct LogTurn {
  const Log* log = nullptr;
  Replayed replayed;  // of a timed replay; a mix draws one when its statement is known

  // Gives the context the request's text and sender.
  void begin(std::size_t entry, const Action& action, Context& context) const;

  // The session's temporary tables outlive this connection.
  bool goes_on() const;
};

}  // namespace poolsim
