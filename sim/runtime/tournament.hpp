#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <limits>
#include <vector>

namespace poolsim {

// The earliest of a fixed number of dates that keep changing. All start infinite.
class Tournament {
 public:
  struct Player {
    double date = std::numeric_limits<double>::infinity();
    std::size_t index = 0;
  };

  explicit Tournament(std::size_t players) : leaves_(std::bit_ceil(players)), tree_(2 * leaves_) {}

  const Player& earliest() const { return tree_[1]; }

  void set(std::size_t index, double date) {
    std::size_t place = leaves_ + index;
    Player winner{date, index};
    for (; place > 1; place /= 2) {
      tree_[place] = winner;
      const Player rival = tree_[place ^ 1];
      // Without a branch, which could not be predicted. A tie goes to the lower index.
      const bool loses =
          (rival.date < winner.date) | ((rival.date == winner.date) & (rival.index < winner.index));
      winner.index ^= (winner.index ^ rival.index) & -static_cast<std::size_t>(loses);
      winner.date = std::min(winner.date, rival.date);
    }
    tree_[1] = winner;
  }

 private:
  std::size_t leaves_;
  std::vector<Player> tree_;
};

}  // namespace poolsim
