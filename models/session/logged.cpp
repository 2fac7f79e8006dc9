#include "models/session/logged.hpp"

#include <algorithm>

namespace poolsim {

bool is_sound(const Script& sample, const Program& program) {
  return std::ranges::none_of(sample.statements, [&](const auto& one) { return program.passes_over(one); });
}

void LogTurn::begin(std::size_t entry, const Action& action, Context& context) const {
  const LoggedStatement& statement = log->statements[entry];
  const bool is_replayed = replayed.request != nullptr && replayed.request->statement == entry;
  const bool takes_first = context.shared.settings.draws_once;
  const LoggedRequest& request = takes_first   ? log->requests[statement.rows.front()]
                                 : is_replayed ? *replayed.request
                                               : log->draw(entry, context.arrival.with("request"));
  const Program& program = context.shared.program;
  const ScriptPtr& sample = action.samples[takes_first ? 0 : request.sample];
  context.sample = is_sound(*action.script, program) && is_sound(*sample, program) ? sample : action.script;
  // A sample stands for many texts, but the result cache tells them apart. One that came once in the log
  // stands for values that never come again.
  context.logged_text = request.is_one_off ? context.arrival.bits() : request.text;

  const LoggedSender& sender = log->senders[request.sender];
  context.identity.user = sender.user;
  context.identity.resource_class =
      sender.resource_class == ResourceClass::smallrc ? std::nullopt : sender.resource_class;
  if (!statement.label.empty()) context.identity.label = statement.label;
}

bool LogTurn::goes_on() const {
  return replayed.request != nullptr && replayed.request->session != 0 && !replayed.request->ends_session;
}

}  // namespace poolsim
