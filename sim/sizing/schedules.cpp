#include "sim/sizing/schedules.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <set>

#include "sim/sizing/hours.hpp"

namespace poolsim::sizing {
namespace {

using Marks = std::vector<bool>;  // by hour

// Assumed: a shorter break is not worth the cold cache after it.
constexpr std::size_t shortest_break_hours = 2;
// Assumed: an hour is one of the peak from these shares of the busiest hour's CPU.
constexpr std::array peak_shares{0.25, 0.6};

Marks without_short_breaks(const Marks& marks) {
  Marks filled = marks;
  for (std::size_t hour = 0; hour < marks.size(); ++hour) {
    if (!marks[hour]) continue;
    for (std::size_t gap = 1; gap < shortest_break_hours; ++gap) {
      if (!marks[(hour + gap + 1) % marks.size()]) continue;
      for (std::size_t i = 1; i <= gap; ++i) filled[(hour + i) % marks.size()] = true;
    }
  }
  return filled;
}

// The busy spells that begin at one time of day, such as every night's jobs, and all the others.
void add_spells(const Marks& busy, std::set<Marks>& peaks) {
  const std::size_t size = busy.size();
  std::map<std::size_t, Marks> by_start;
  for (std::size_t start = 0; start < size; ++start) {
    if (!busy[start] || busy[(start + size - 1) % size]) continue;
    Marks& spell = by_start.try_emplace(start % 24, size).first->second;
    for (std::size_t hour = start; busy[hour % size]; ++hour) spell[hour % size] = true;
  }
  for (const auto& [start, spell] : by_start) {
    Marks others(size);
    for (std::size_t hour = 0; hour < size; ++hour) others[hour] = busy[hour] && !spell[hour];
    peaks.insert({spell, others});
  }
}

// With the hour before each, in which the pool scales up.
Marks heavy_hours(const std::vector<UsualHour>& hours, double share) {
  const double least = share * std::ranges::max(hours, {}, &UsualHour::cpu_pct).cpu_pct;
  Marks heavy(hours.size());
  for (std::size_t hour = 0; hour < hours.size(); ++hour) {
    heavy[hour] = hours[hour].is_busy &&
                  std::max(hours[hour].cpu_pct, hours[(hour + 1) % hours.size()].cpu_pct) >= least;
  }
  return without_short_breaks(heavy);
}

Candidate scheduled(const Attempt& steady, const HourlyDwu& dwu, const Scenario& scenario) {
  Candidate candidate = steady.candidate;
  trials::Variant& variant = candidate.variant;
  if (const int first = dwu[hour_of(scenario.start, dwu.size())]; first > 0) {
    std::ranges::find(variant.settings, "pool.level", &trials::Setting::path)->value =
        ServiceLevel{.dwu = first}.name();
  }
  std::erase_if(variant.settings, [](const trials::Setting& each) { return each.path == "pool.schedule"; });
  variant.settings.push_back({"pool.schedule", schedule_yaml(dwu)});
  variant.label += " (" + schedule_words(dwu) + ")";
  const double mean = std::accumulate(dwu.begin(), dwu.end(), 0.0) / static_cast<double>(dwu.size());
  candidate.least_usd = least_bill(mean, scenario.prices);
  return candidate;
}

}  // namespace

std::vector<Candidate> schedules_around(const Attempt& steady, const Question& question, bool pauses,
                                        bool scales) {
  const std::vector<UsualHour> hours = usual_hours(steady.timeline, question.scenario);
  Marks busy(hours.size());
  for (std::size_t hour = 0; hour < hours.size(); ++hour) busy[hour] = hours[hour].is_busy;
  busy = without_short_breaks(busy);
  const int high = question.ladder[steady.candidate.rung].level.dwu;
  const auto plan = [&](const Marks& peak, int low, bool rests) {
    HourlyDwu dwu(hours.size());
    for (std::size_t hour = 0; hour < dwu.size(); ++hour) {
      const bool is_off = !busy[hour] && (rests || hours[hour].is_paused);
      dwu[hour] = is_off ? 0 : peak[hour] ? high : low;
    }
    return dwu;
  };

  std::set<HourlyDwu> plans{plan(busy, high, pauses)};
  if (scales) {
    std::set<Marks> peaks{busy};
    add_spells(busy, peaks);
    for (const double share : peak_shares) peaks.insert(heavy_hours(hours, share));
    for (const Marks& peak : peaks) {
      for (std::size_t low = 0; low < steady.candidate.rung; ++low)
        plans.insert(plan(peak, question.ladder[low].level.dwu, pauses));
    }
  }
  plans.erase(plan(busy, high, false));  // the run itself
  std::vector<Candidate> candidates;
  for (const HourlyDwu& dwu : plans) {
    if (std::ranges::count(dwu, high) > 0) candidates.push_back(scheduled(steady, dwu, question.scenario));
  }
  return candidates;
}

}  // namespace poolsim::sizing
