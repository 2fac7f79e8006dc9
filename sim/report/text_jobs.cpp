#include <algorithm>
#include <ostream>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/report/doubt_fields.hpp"
#include "sim/report/fields.hpp"
#include "sim/report/terminal.hpp"
#include "sim/report/text_sections.hpp"
#include "sim/result/wording.hpp"

namespace poolsim {
namespace {

constexpr std::size_t most_job_rows = 15, most_paths = 3;

// When the completed occurrences ended, the soonest and the latest after their night began.
std::string finish_times(const JobResult& jobs, Instant start) {
  std::vector<Occurrence> done = jobs.occurrences;
  std::erase_if(done, [](const Occurrence& each) { return each.state != Occurrence::State::completed; });
  if (done.empty()) return "-";
  const auto clock = [&](Seconds at) { return clock_text(time_of_day(start + at)); };
  const bool is_daily = std::ranges::all_of(
      done, [&](const Occurrence& each) { return clock(each.origin) == clock(done.front().origin); });
  if (!is_daily) return "-";
  const auto [soonest, latest] =
      std::ranges::minmax(done, {}, [](const Occurrence& each) { return each.end - each.origin; });
  return clock(soonest.end) == clock(latest.end) ? clock(latest.end)
                                                 : clock(soonest.end) + " to " + clock(latest.end);
}

void write_job_table(std::ostream& out, const Result& result) {
  std::vector<Cells> rows{{"Jobs", "retries", "skipped", "not run", "unmatched", "ends at"}};
  std::size_t left_out = 0;
  for (const WorkloadResult& workload : result.workloads) {
    const JobResult& jobs = workload.jobs;
    const std::string ends = finish_times(jobs, result.start);
    const bool is_nightly = ends != "-" && jobs.occurrences.size() > 1;
    if (!is_nightly && workload.sent.retries + jobs.skipped + jobs.not_run + jobs.unmatched == 0) continue;
    if (rows.size() > most_job_rows) {
      ++left_out;
      continue;
    }
    rows.push_back({"  " + clipped(workload.name, longest_shown_name), std::to_string(workload.sent.retries),
                    std::to_string(jobs.skipped), std::to_string(jobs.not_run),
                    std::to_string(jobs.unmatched), ends});
  }
  if (rows.size() > 1) write_table(out, rows, "lrrrrl");
  if (left_out > 0) out << "  and " << counted(left_out, "more job") << '\n';
}

void write_path(std::ostream& out, const std::vector<Occurrence>& path, const Result& result) {
  const Instant start = result.start;
  std::vector<Cells> rows{{"Critical path", "starts", "ends", "takes", "waits"}};
  for (std::size_t i = 0; i < path.size(); ++i) {
    // A long path keeps its beginning and its end.
    const std::size_t kept = most_job_rows / 2;
    if (path.size() > most_job_rows && i >= kept && i < path.size() - kept) {
      if (i == kept) rows.push_back({"  (" + counted(path.size() - 2 * kept, "more job") + ")"});
      continue;
    }
    const Occurrence& job = path[i];
    const Seconds waits = job.start - job.due + job.queue_wait + job.lock_wait + job.connection_wait;
    rows.push_back({"  " + clipped(job.workload, longest_shown_name),
                    clock_text(time_of_day(start + job.start)), clock_text(time_of_day(start + job.end)),
                    format_time(job.end - job.start), waits > Seconds{} ? format_time(waits) : "-",
                    job.state == Occurrence::State::completed ? "" : to_string(job.state)});
  }
  write_table(out, rows, "lllrrl");
  const auto range = range_of_path(path, result);
  out << fmt::format("  The longest run of this graph began on {} and took {}{}.\n",
                     moment_text(start + path.front().due), format_time(path.back().end - path.front().due),
                     range ? " (range " + range_text(*range) + ")" : "");
}

}  // namespace

void write_jobs(std::ostream& out, const Result& result) {
  write_job_table(out, result);
  std::size_t paths = 0;
  for (const WorkloadResult& workload : result.workloads) {
    const std::vector<Occurrence>& path = workload.jobs.critical_path;
    if (!path.empty() && ++paths <= most_paths) write_path(out, path, result);
  }
  if (paths > most_paths) out << "  and " << counted(paths - most_paths, "more graph") << '\n';
}

}  // namespace poolsim
