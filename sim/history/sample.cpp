#include "sim/history/sample.hpp"

#include <algorithm>
#include <functional>

namespace poolsim::history {

double TextSample::offer(std::uint32_t text, double count, Key hash, const Record& record, bool may_grow) {
  const double priority = count / hash.uniform();
  if (const auto own = std::ranges::find(kept_, text, &Kept::text); own != kept_.end()) {
    own->count = count;
    own->priority = priority;
    return 0;
  }
  if (kept_.empty() || (kept_.size() < most_texts && may_grow)) kept_.emplace_back();
  Kept& lowest = *std::ranges::min_element(kept_, {}, &Kept::priority);
  if (lowest.priority >= priority) return 0;
  const double grown = static_cast<double>(record.sql.size()) - static_cast<double>(lowest.sql.size());
  lowest = {text, count, priority, record.sql, record.where.line, record.database};
  return grown;
}

void TextSample::settle(std::size_t most) {
  std::ranges::sort(kept_, std::greater{}, &Kept::priority);
  kept_.resize(std::min(most, kept_.size()));
  // A text that was kept by luck stands for as many requests as the lowest priority that was kept.
  const double threshold = kept_.back().priority;
  std::ranges::stable_sort(kept_, std::greater{}, &Kept::count);
  room_up_to_.reserve(kept_.size());
  double room = 0;
  for (const Kept& one : kept_) room_up_to_.push_back(room += std::max(0.0, threshold - one.count));
}

std::size_t TextSample::stand_in_for(std::uint32_t text, Key hash) const {
  if (const auto own = std::ranges::find(kept_, text, &Kept::text); own != kept_.end())
    return static_cast<std::size_t>(own - kept_.begin());
  const double point = hash.with("stand-in").uniform() * room_up_to_.back();
  return static_cast<std::size_t>(std::ranges::lower_bound(room_up_to_, point) - room_up_to_.begin());
}

}  // namespace poolsim::history
