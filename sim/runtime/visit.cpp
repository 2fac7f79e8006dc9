#include "sim/runtime/visit.hpp"

#include <algorithm>
#include <utility>

namespace poolsim {

Visit::Visit(Desk& desk, std::uint64_t arrival, std::function<void(const Caller::Answer&)> on_end)
    : desk_(desk),
      arrival_(arrival),
      on_end_(std::move(on_end)),
      caller_(desk, arrival, [this](const Caller::Answer& answer) { end_step(answer); }) {}

void Visit::begin(std::size_t entry) {
  entry_ = entry;
  begin_step();
}

Progress Visit::leave_unfinished() {
  whole_.progress.add(caller_.leave_unfinished());
  for (Caller& part : parts_) part.leave_unfinished();
  if (parts_left_ > 0) desk_.ledger.leave_unfinished(entry_, page_, desk_.loop.now());
  return whole_.progress;
}

// The number of entries, if no step follows.
std::size_t Visit::following() const {
  const std::vector<Entry>& entries = desk_.workload.entries;
  return desk_.workload.is_mix ? entries.size() : entry_ + 1 + entries[entry_].parts;
}

void Visit::begin_step() {
  const std::vector<Entry>& entries = desk_.workload.entries;
  const Entry& step = entries[entry_];
  if (step.parts == 0) return caller_.run(entry_, following() == entries.size(), step.cancel_after);

  caller_.stand_aside();
  page_ = {.progress = {.began = desk_.loop.now()}};
  parts_left_ = step.parts;
  // The last part may end the visit before it returns, so the loop's condition reads no member.
  for (std::size_t e = entry_ + 1, last = entry_ + step.parts; e <= last; ++e) {
    parts_.emplace_back(desk_, arrival_, [this](Caller::Answer answer) { end_part(std::move(answer)); })
        .run(e, true, entries[e].cancel_after ? entries[e].cancel_after : step.cancel_after);
  }
}

// The page has the first error among its parts, the retries of all, and the waits of the last.
void Visit::end_part(Caller::Answer answer) {
  if (answer.fate == Fate::failed && page_.error.empty()) page_.error = answer.error;
  if (answer.fate == Fate::rejected) page_.rejected = true;
  if (--parts_left_ > 0) {
    page_.progress.retries += answer.progress.retries;
    return;
  }
  parts_.clear();
  page_.rejected = page_.rejected && page_.error.empty();
  page_.progress.add(answer.progress);
  answer.progress = page_.progress;
  answer.fate = desk_.ledger.end_entry(entry_, std::move(page_), desk_.loop.now());
  if (!desk_.stops_after(entry_)) end_step(answer);
}

void Visit::end_step(const Caller::Answer& answer) {
  whole_.progress.add(answer.progress);
  whole_.found_offline = answer.found_offline;
  if (whole_.fate == Fate::completed) whole_.fate = answer.fate;
  entry_ = following();
  const bool goes_on = answer.fate == Fate::completed || desk_.workload.continues_on_failure;
  if (goes_on && entry_ < desk_.workload.entries.size()) return begin_step();
  caller_.hang_up();
  const auto on_end = std::move(on_end_);  // it may destroy this visit
  on_end(Caller::Answer(std::move(whole_)));
}

}  // namespace poolsim
