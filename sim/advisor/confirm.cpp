#include "sim/advisor/confirm.hpp"

#include "sim/trials/judging.hpp"

namespace poolsim::advisor {
namespace {

using trials::Standing;

Score mean_score(const trials::Trial& trial, const Judge& judge) {
  Score mean{std::vector<double>(judge.given().seconds.size()),
             std::vector<double>(judge.given().faults.size())};
  const auto count = static_cast<double>(trial.samples.size());
  for (const trials::Figures& sample : trial.samples) {
    const Score one = judge.score_of(sample);
    for (std::size_t c = 0; c < one.seconds.size(); ++c) mean.seconds[c] += one.seconds[c] / count;
    for (std::size_t f = 0; f < one.faults.size(); ++f) mean.faults[f] += one.faults[f] / count;
  }
  return mean;
}

bool helps_one_and_hurts_none(const trials::Trial& trial, const trials::Trial& other) {
  bool helps = false;
  for (const trials::Served& workload : other.samples.front().workloads) {
    const auto change = trials::time_change(trial, other, {workload.name, ""}, &trials::Served::mean_s);
    if (change && change->standing == Standing::worse) return false;
    helps = helps || (change && change->standing == Standing::better);
  }
  return helps;
}

}  // namespace

trials::Series total_times(const trials::Trial& trial, const Judge& judge) {
  return trials::series_of(trial,
                           [&](const trials::Figures& sample) { return judge.score_of(sample).total(); });
}

trials::Trial on_fresh_seeds(trials::Trial trial) {
  if (trial.samples.size() > 1) trial.samples.erase(trial.samples.begin());
  return trial;
}

bool is_confirmed(const trials::Trial& trial, const trials::Trial& other, const Judge& judge) {
  if (!trial.is_done() || !other.is_done()) return false;
  const trials::Trial own = on_fresh_seeds(trial), rival = on_fresh_seeds(other);
  const Score score = mean_score(own, judge), rival_score = mean_score(rival, judge);
  if (harms(score, rival_score)) return false;
  if (mends(score, rival_score)) return true;
  const auto change = trials::paired_change(total_times(own, judge), total_times(rival, judge));
  if (change && change->standing == Standing::better) return true;
  return score.total() < rival_score.total() && helps_one_and_hurts_none(own, rival);
}

}  // namespace poolsim::advisor
