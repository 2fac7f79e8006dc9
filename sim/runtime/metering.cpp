#include "sim/runtime/metering.hpp"

#include <algorithm>
#include <utility>

namespace poolsim {

Metering::Metering(const Admission& admission, std::size_t workloads)
    : admission_(admission), workloads_(workloads + 1) {
  meters_.busy_by_workload.resize(workloads_.size());
}

void Metering::advance(Seconds now) {
  note_peaks();
  if (now <= until_) return;
  const Seconds elapsed = now - std::exchange(until_, now);
  if (all_.requests == 0) return;
  meters_.running += admission_.running() * elapsed;
  meters_.queued += admission_.queued() * elapsed;
  meters_.memory_pct += admission_.memory_pct() * elapsed;
  meters_.busy += elapsed;
  // While no request has started, those that compile or wait count alike.
  const auto claim = [&](const Presence& each) { return all_.grants > 0 ? each.granted_pct : each.requests; };
  const Seconds each = elapsed / claim(all_);
  for (std::size_t w = 0; w < workloads_.size(); ++w)
    meters_.busy_by_workload[w] += claim(workloads_[w]) * each;
}

void Metering::count_request(std::size_t workload, int sign) {
  workloads_[workload].requests += sign;
  all_.requests += sign;
}

void Metering::count_grant(std::size_t workload, double pct, int sign) {
  for (Presence* presence : {&workloads_[workload], &all_}) {
    presence->grants += sign;
    presence->granted_pct = presence->grants == 0 ? 0 : presence->granted_pct + sign * pct;
  }
}

Meters Metering::take(Seconds now) {
  advance(now);
  return std::exchange(meters_, {.busy_by_workload = std::vector<Seconds>(workloads_.size())});
}

void Metering::note_peaks() {
  meters_.peak_running = std::max(meters_.peak_running, admission_.running());
  meters_.peak_queued = std::max(meters_.peak_queued, admission_.queued());
}

}  // namespace poolsim
