#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/html/sections.hpp"
#include "sim/report/foremost.hpp"
#include "sim/report/terminal.hpp"
#include "sim/result/wording.hpp"

namespace poolsim::html {
namespace {

constexpr std::size_t most_jobs = 40, most_job_runs = 300;

struct JobRun {
  std::string job, state;
  Instant origin;           // when its graph began
  Instant due, start, end;  // all the same if it never started
  Seconds waited;
  bool is_critical = false;

  Seconds length() const { return end - start; }
};

JobRun job_run_of(const Datum& occurrence) {
  const Instant due = parse_instant(occurrence["due"].text()).value_or(Instant{});
  const auto at = [&](const char* key) { return parse_instant(occurrence[key].text()).value_or(due); };
  return {occurrence["workload"].text(),
          occurrence["state"].text(),
          at("origin"),
          due,
          at("start"),
          at("end"),
          {occurrence["queue_wait_s"].number() + occurrence["lock_wait_s"].number() +
           occurrence["connection_wait_s"].number()}};
}

// The longest critical path; without any graph of jobs, the longest single run.
std::vector<JobRun> deciding_runs(const Datum& result, const std::vector<JobRun>& all) {
  std::vector<JobRun> path;
  for (const Datum& longest : foremost(result["critical_paths"].items(), 1,
                                       [](const Datum& each) { return each["seconds"].number(); })) {
    for (const Datum& occurrence : longest["jobs"].items())
      path.emplace_back(job_run_of(occurrence)).is_critical = true;
  }
  if (path.empty()) path.push_back(std::ranges::max(all, {}, &JobRun::length));
  return path;
}

// Those, and the runs that meet their graph's night; without a graph, the runs within half a day.
std::vector<JobRun> night_about(const std::vector<JobRun>& path, std::vector<JobRun> all) {
  const Seconds margin = path.front().is_critical ? Seconds{} : one_day / 2 - one_minute;
  const Instant from = std::ranges::min(path, {}, &JobRun::origin).origin, to = path.back().end;
  std::erase_if(all, [&](const JobRun& run) {
    const auto is_same = [&](const JobRun& other) { return other.job == run.job && other.due == run.due; };
    return (run.origin != from && (from - run.end > margin || run.due - to > margin)) ||
           std::ranges::any_of(path, is_same);
  });
  all.insert(all.begin(), path.begin(), path.end());
  std::ranges::stable_sort(all, {}, &JobRun::start);
  return all;
}

void add_job_row(Chart& chart, const std::vector<JobRun>& runs, Instant origin) {
  const JobRun& longest = *std::ranges::max_element(runs, {}, &JobRun::length);
  const auto stopped =
      std::ranges::count_if(runs, [](const JobRun& run) { return run.state != "completed"; });
  std::string note = format_time(longest.length());
  if (runs.size() > 1) note = fmt::format("{} runs of up to {}", runs.size(), note);
  if (stopped > 0)
    note += runs.size() == 1 ? ", " + in_words(longest.state) : fmt::format(", {} not completed", stopped);
  chart.add_row(clipped(longest.job, 30) + ": " + note);
  if (runs.size() == 1) {  // the label stands over its bar
    Chart::Label& label = chart.labels.back();
    label.ends_there = (longest.start - origin).value > chart.x.to / 2;
    label.x = ((label.ends_there ? longest.end : longest.start) - origin).value;
  }
  for (const JobRun& run : runs) {
    if (run.start > run.due)
      chart.add_bar((run.due - origin).value, (run.start - origin).value, paint::hatched, "held back");
  }
  for (const JobRun& run : runs) {
    chart.add_bar((run.start - origin).value, (run.end - origin).value,
                  run.state != "completed" ? paint::crossed
                  : run.is_critical        ? paint::dark
                                           : paint::medium,
                  fmt::format("{} to {}, {}", clock_text(time_of_day(run.start)),
                              clock_text(time_of_day(run.end)), in_words(run.state)));
  }
}

Chart gantt_chart(const std::vector<JobRun>& night) {
  const Instant from = std::ranges::min(night, {}, &JobRun::due).due,
                to = std::ranges::max(night, {}, &JobRun::end).end;
  Chart chart{.title = "The longest night",
              .description = fmt::format("From {} to {}.", moment_text(from), moment_text(to)),
              .x = clock_axis(from, to),
              .legend = {{"on the critical path", paint::dark},
                         {"completed", paint::medium},
                         {"held back by its last run", paint::hatched},
                         {"not completed", paint::crossed}},
              .data = {"Runs of jobs", "lllrrr", {"Job", "State", "Start", "End", "Took", "Of it, waiting"}}};
  std::vector<std::string> order;
  std::map<std::string, std::vector<JobRun>> by_job;
  for (const JobRun& run : night) {
    if (!by_job.contains(run.job)) order.push_back(run.job);
    by_job[run.job].push_back(run);
    if (chart.data.rows.size() == most_job_runs) continue;
    chart.data.rows.push_back({run.job, in_words(run.state) + (run.is_critical ? ", critical" : ""),
                               moment_text(run.start), clock_text(time_of_day(run.end)),
                               format_time(run.length()), format_time(run.waited)});
  }
  chart.data.note = shown_of(chart.data.rows.size(), "first", night.size(), "run");
  chart.description += " " + shown_of(most_jobs, "first", order.size(), "job");
  order.resize(std::min(order.size(), most_jobs));
  for (const std::string& job : order) add_job_row(chart, by_job.at(job), from);
  return chart;
}

}  // namespace

Section jobs_section(const Datum& result) {
  std::vector<JobRun> all(result["occurrences"].size());
  std::ranges::transform(result["occurrences"].items(), all.begin(), job_run_of);
  if (all.empty()) return {};
  const std::vector<JobRun> path = deciding_runs(result, all);
  Section section{
      .id = "jobs", .title = "Jobs", .panels = {{.charts = {gantt_chart(night_about(path, all))}}}};
  if (path.front().is_critical) {
    std::vector<std::string> names(path.size());
    std::ranges::transform(path, names.begin(), &JobRun::job);
    section.intro = fmt::format("The critical path takes {}: {}. Only these jobs decide when it ends.",
                                format_time(path.back().end - path.front().due), join(names, " → "));
  }
  return section;
}

}  // namespace poolsim::html
