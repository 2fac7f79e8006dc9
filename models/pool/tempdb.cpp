#include "models/pool/tempdb.hpp"

#include <algorithm>
#include <numeric>

namespace poolsim {

Tempdb::Tempdb(Bytes capacity, std::size_t nodes)
    : node_capacity_(capacity / static_cast<double>(nodes)), taken_(nodes) {}

double Tempdb::take(const PerDistribution& wanted, const PerDistribution& temporary_tables) {
  double share = 1;
  for (std::size_t node = 0; node < taken_.size(); ++node) {
    const double room = std::max(0.0, node_capacity_.value - taken_[node] - on_node(temporary_tables, node));
    if (const double bytes = on_node(wanted, node); bytes > room) share = std::min(share, room / bytes);
  }
  Bytes everywhere;
  for (std::size_t node = 0; node < taken_.size(); ++node) {
    taken_[node] += share * on_node(wanted, node);
    const Bytes used{taken_[node] + on_node(temporary_tables, node)};
    node_peak_ = std::max(node_peak_, used);
    everywhere += used;
  }
  peak_ = std::max(peak_, everywhere);
  recent_peak_ = std::max(recent_peak_, everywhere);
  return share;
}

void Tempdb::give_back(const PerDistribution& taken) {
  for (std::size_t node = 0; node < taken_.size(); ++node)
    taken_[node] = std::max(0.0, taken_[node] - on_node(taken, node));
}

Bytes Tempdb::on_fullest_node(const PerDistribution& amounts) const {
  double most = 0;
  for (std::size_t node = 0; node < taken_.size(); ++node) most = std::max(most, on_node(amounts, node));
  return {most};
}

double Tempdb::on_node(const PerDistribution& amounts, std::size_t node) const {
  const std::size_t each = distribution_count / taken_.size();
  const auto own = std::span(amounts).subspan(node * each, each);
  return std::accumulate(own.begin(), own.end(), 0.0);
}

}  // namespace poolsim
