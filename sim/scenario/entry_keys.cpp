#include "sim/scenario/entry_keys.hpp"

#include <fmt/core.h>

#include "sim/scenario/quantities.hpp"

namespace poolsim::reader {

std::string_view only_action(const Members& entry) {
  std::string_view chosen;
  for (const std::string_view key : {"sql", "file", "load", "slide", "parallel", "scale", "pause"}) {
    if (!chosen.empty()) {
      entry.refuse_both(key, chosen, "an entry has one action, so make them two entries");
    } else if (entry.has(key)) {
      chosen = key;
    }
  }
  return chosen;
}

void read_limits(const Members& members, Entry& entry) {
  if (const auto time = members.number("cancel_after")) entry.cancel_after = Seconds{time->value};
  if (const auto rows = members.number("rows_affected")) entry.rows_affected = rows->value;
  members.refuse_both("rows_affected", "load", "remove it; a load has its own 'rows'");
  members.refuse_both("rows_affected", "slide", "remove it; the window decides which rows go");
  members.refuse_both("rows_affected", "parallel", "move it to the part that writes");
  for (const std::string_view key : {"scale", "pause"}) {
    members.refuse_both("rows_affected", key, "remove it; this step writes nothing");
    members.refuse_both("cancel_after", key, "remove it; a change of the pool cannot be cancelled");
  }
  for (const std::string_view key : {"load", "slide", "scale", "pause"}) {
    members.refuse_both("params", key, "remove it; only SQL has variables");
  }
}

PoolAction parse_scale(const Word& word) {
  return {.kind = PoolAction::Kind::scale, .level = parse_level(word)};
}

PoolAction parse_pause(const Word& word) {
  if (parse_boolean(word)) return {.kind = PoolAction::Kind::pause};
  throw InputError(word.where, "a step cannot resume the pool, or decline to pause it",
                   "remove the step; a line of 'pool.schedule' resumes");
}

bool refuse_misplaced(const Members& entry, Among among) {
  bool is_refused = false;
  const auto refuse = [&](std::string_view key, std::string_view subject, std::string advice) {
    if (!entry.has(key)) return;
    entry.refuse(key, fmt::format("{} cannot have '{}'", subject, key), std::move(advice));
    is_refused = true;
  };
  if (among == Among::parts) {
    refuse("weight", "a part of a page", "every part runs, so move it to the page");
    refuse("parallel", "a part of a page", "list its parts in the outer 'parallel'");
    for (const std::string_view key : {"scale", "pause"})
      refuse(key, "a part of a page", "make it a step of its own");
  } else if (among != Among::mix && entry.has("weight")) {
    entry.refuse("weight", "a step has no 'weight', since every step runs", "remove it, or use 'mix'");
  }
  if (among != Among::stand_in) return is_refused;
  if (entry.has("cancel_after")) {
    entry.refuse("cancel_after", "a step of a stand-in cannot be cancelled by itself",
                 "move 'cancel_after' to the entry that calls the procedure");
  }
  for (const std::string_view key : {"parallel", "params", "scale", "pause"}) {
    refuse(key, "a step of a stand-in", "move it to the steps of a workload");
  }
  return is_refused;
}

}  // namespace poolsim::reader
