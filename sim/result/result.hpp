#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "models/core/diagnostics.hpp"
#include "models/cost/profile.hpp"
#include "models/cost/request.hpp"
#include "models/pool/workload_group.hpp"
#include "models/storage/rowgroup_map.hpp"
#include "models/storage/summary.hpp"
#include "models/workload/workload.hpp"
#include "sim/result/bill.hpp"
#include "sim/result/doubt.hpp"
#include "sim/result/grid.hpp"
#include "sim/result/jobs.hpp"
#include "sim/result/logs.hpp"
#include "sim/result/plan.hpp"
#include "sim/result/timeline.hpp"
#include "sim/result/waits.hpp"

namespace poolsim {

inline constexpr int result_format = 1;

// Assumed: a smaller table is read in a moment however it is stored.
inline constexpr std::int64_t fewest_rows_that_matter = 1'000'000;

struct TimeSummary {
  Seconds mean, p50, p95, p99, max;
};

struct SummaryRange {
  TimeSummary low, high;
};

// Time figures are absent without samples.
struct Times {
  std::optional<TimeSummary> latency, queue_wait, lock_wait;  // of those that completed
  std::optional<TimeSummary> failed_after;  // the latency of those that failed, rollback included
  std::optional<SummaryRange> latency_range, queue_wait_range, lock_wait_range, failed_after_range;
  std::optional<TimeSplit> split;  // of the mean latency
  Seconds crowding;                // of `split->shrinks`, what sharing the machines added
  UnmeasuredAmounts unmeasured;    // shares of the time of those that completed or failed
};

struct StatementResult {
  std::string name;
  std::int64_t completed = 0, failed = 0, rejected = 0, unfinished = 0;
  Times times;
  std::map<std::string, std::int64_t> errors;
  Bytes moved, scanned, spilled, logged;  // of work done; means over the executions that completed or failed
  std::optional<Seconds> rollback;        // mean over the executions that rolled anything back
  // Of its last execution, at most the first 200 and the last 50; as planned at the start if it never ran.
  std::vector<std::shared_ptr<const Request>> requests;
  Sent sent;
  std::size_t parts = 0;  // of a page; they are the statements that follow it
  PlanOutline plan;
};

// Bin i holds the latencies above edge i, up to edge i + 1; the first also holds any shorter.
struct LatencyBins {
  std::vector<Seconds> edges;
  std::vector<std::int64_t> counts;
};

struct WorkloadResult {
  std::string name;
  ResourceClass resource_class = ResourceClass::smallrc;
  std::int64_t completed = 0, failed = 0, rejected = 0, unfinished = 0;
  int peak_running = 0;
  Times times;
  WaitCauses waited_for;
  std::vector<StatementResult> statements;  // one for each entry
  Sent sent;
  JobResult jobs;
  Placement placement;  // of most of its governed requests
  Demand demand;
  LatencyBins latency_bins;  // of those that completed
};

struct TempdbUse {
  std::int64_t failures = 0;       // requests that found it full
  Bytes node_peak, node_capacity;  // of the fullest node
  Bytes most_held;                 // by one request on one node,
  std::string most_held_by;        // of this WORKLOAD.ENTRY
};

struct PoolResult {
  ServiceLevel level;
  Seconds simulated;
  int peak_running = 0, peak_queued = 0;
  Bytes peak_tempdb;
  double cpu_pct = 0, memory_granted_pct = 0;  // means over the run
  TempdbUse tempdb;
  Bill bill;
  Timeline timeline;
  bool saturated = false;
  std::int64_t requests = 0;
  std::vector<EffectiveGroup> groups;  // the user's, at `level`
};

struct TargetResult {
  std::string target;  // "dashboard p95 <= 5 s"
  Measure measure = Measure::p95;
  bool is_share = false;
  std::optional<double> actual;    // absent without samples; infinite when lost requests decide it
  std::optional<bool> met;         // absent when it cannot be judged
  std::string note;                // why, if `actual` is not finite or `met` is absent
  std::optional<TimeRange> range;  // of a time; for `done_by` it may reach into the day before or after
  bool is_within_doubt = false;    // the limit lies in the range
};

enum class Severity { info, warning, critical };

std::string to_string(Severity severity);

struct Finding {
  std::string code;
  Severity severity = Severity::warning;
  std::string object, message, fix;
  bool documented = false;  // it follows from a documented rule, not from an estimate
};

struct ReadCounts {
  std::size_t files = 0, statements = 0, tables = 0, views = 0, procedures = 0;
  double coverage_pct = 100;
};

struct ColumnUsage {
  std::string table, column;
  double joins = 0, filters = 0, group_bys = 0;
};

// What a DBCC step printed.
struct Snapshot {
  std::string workload, statement, command, table;
  Instant at;
  Grid grid;
};

// The one structure that every report is written from.
struct Result {
  std::string name;
  std::uint64_t seed = 1;
  std::shared_ptr<const nlohmann::ordered_json> scenario;
  bool simulated = false;  // false after `check`: no counts, times or targets
  PoolResult pool;
  std::vector<TableSummary> tables;
  std::vector<WorkloadResult> workloads;
  std::vector<TargetResult> targets;
  std::vector<Finding> findings;
  std::vector<Assumption> assumptions;
  std::vector<Skipped> skipped;
  ReadCounts read;
  std::vector<ColumnUsage> column_usage;
  std::vector<LogResult> logs;
  std::vector<Snapshot> snapshots;
  Instant start;  // of the simulated clock
  ProfileErrors errors{};
  std::map<std::string, RowgroupMap> rowgroup_maps;  // by table
};

bool meets_targets(const Result& result);  // false too if one cannot be judged

// One entry's requests, run alone on the pool.
struct Explanation {
  struct Timed {
    std::shared_ptr<const Request> request;
    std::vector<Seconds> step_times;
    std::vector<TimeRange> step_ranges;
    std::vector<TimeSplit> step_splits;
    TimeRange range;
    std::string ending;      // the error that ended it, which may be the pool's and not its own
    bool is_beside = false;  // a slower part of its page runs meanwhile

    const std::string& error() const { return ending.empty() ? request->error : ending; }
  };
  std::string name;
  ServiceLevel level;
  ResourceClass resource_class = ResourceClass::smallrc;
  std::vector<Timed> requests;
  Seconds elapsed;  // compilation included
  std::vector<Finding> findings;
  std::vector<Assumption> assumptions;
  std::vector<Skipped> skipped;
  Placement placement;
  TimeRange range;  // these three are of `elapsed`
  TimeSplit split;
  UnmeasuredAmounts unmeasured;    // shares
  std::vector<std::string> notes;  // on how it was timed
  ProfileErrors errors{};
};

}  // namespace poolsim
