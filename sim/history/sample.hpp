#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "models/core/random.hpp"
#include "sim/history/records.hpp"

namespace poolsim::history {

// A few of a statement's texts that stand for all, by priority sampling (Duffield, Lund and Thorup, 2007): a
// text's priority is its count over a uniform draw, and the highest are kept. A frequent text is then sure to
// be kept, and the rest are a fair draw. The draw is the text's hash, so the order of rows does not matter.
class TextSample {
 public:
  static constexpr std::size_t most_texts = 32;

  struct Kept {
    std::uint32_t text = 0;  // its number in the log
    double count = 0, priority = 0;
    std::string sql;
    int line = 0;
    std::string database;
  };

  // A text has been seen `count` times so far. Gives the change in the bytes held.
  double offer(std::uint32_t text, double count, Key hash, const Record& record, bool may_grow);

  // Keeps at most so many, and puts the most frequent first.
  void settle(std::size_t most);

  std::vector<Kept>& kept() { return kept_; }

  // After `settle`: the text itself if it was kept, or else one of those that were kept by luck.
  std::size_t stand_in_for(std::uint32_t text, Key hash) const;

 private:
  std::vector<Kept> kept_;
  std::vector<double> room_up_to_;
};

}  // namespace poolsim::history
