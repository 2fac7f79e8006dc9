#include "sim/report/run_grids.hpp"

#include "sim/report/doubt_fields.hpp"
#include "sim/report/fields.hpp"
#include "sim/report/row_for_each.hpp"
#include "sim/result/wording.hpp"

namespace poolsim {
namespace {

std::vector<std::string> occurrence_columns() {
  return {"workload", "state",       "origin",       "due",         "start",
          "end",      "seconds",     "queue_wait_s", "lock_wait_s", "connection_wait_s",
          "retries",  "seconds_low", "seconds_high"};
}

Grid::Row occurrence_row(const Occurrence& each, const Result& result) {
  const Instant start = result.start;
  const Grid::Row range = range_fields(range_of_job(each, result));
  const auto when = [&](Seconds at) {
    return has_started(each) ? Grid::Field(format_timestamp(start + at)) : Grid::Field();
  };
  return {each.workload,
          to_string(each.state),
          format_timestamp(start + each.origin),
          format_timestamp(start + each.due),
          when(each.start),
          when(each.end),
          has_started(each) ? figure((each.end - each.start).value) : Grid::Field(),
          figure(each.queue_wait.value),
          figure(each.lock_wait.value),
          figure(each.connection_wait.value),
          std::int64_t{each.retries},
          range[0],
          range[1]};
}

Grid::Row group_row(const EffectiveGroup& group) {
  const std::string note = remark_on(group);
  return {group.stated.name,
          figure(group.min_pct),
          figure(group.cap_pct),
          figure(group.min_grant.memory_pct),
          figure(group.max_grant.memory_pct),
          whole(group.min_grant.per_distribution.value),
          whole(group.max_grant.per_distribution.value),
          std::int64_t{group.guaranteed_concurrency},
          std::int64_t{group.max_concurrency},
          to_string(group.stated.importance),
          group.stated.timeout > Seconds{} ? figure(group.stated.timeout.value) : Grid::Field(),
          text_or_nothing(note)};
}

}  // namespace

Grid timeline_grid(const Result& result) {
  return row_for_each(result.pool.timeline.points,
                      {"at", "start_s", "length_s", "dwu", "running", "queued", "peak_running", "peak_queued",
                       "memory_granted_pct", "cpu_pct", "peak_tempdb_bytes"},
                      [start = result.start](const TimelinePoint& point) -> Grid::Row {
                        return {format_timestamp(start + point.start),
                                figure(point.start.value),
                                figure(point.length.value),
                                std::int64_t{point.dwu},
                                figure(point.running),
                                figure(point.queued),
                                std::int64_t{point.peak_running},
                                std::int64_t{point.peak_queued},
                                figure(point.memory_granted_pct),
                                figure(point.cpu_pct),
                                whole(point.peak_tempdb.value)};
                      });
}

Grid pool_events_grid(const Result& result) {
  return row_for_each(result.pool.timeline.events,
                      {"at", "start_s", "action", "level", "asked_by", "seconds", "rollback_s", "cancelled",
                       "seconds_low", "seconds_high"},
                      [start = result.start, errors = result.errors](const PoolEvent& event) -> Grid::Row {
                        const TimeRange range =
                            range_about(event.ended - event.began, WorkKind::overheads, errors);
                        return {format_timestamp(start + event.began),
                                figure(event.began.value),
                                action_name(event.action),
                                event.action.level ? Grid::Field(event.action.level->name()) : Grid::Field(),
                                event.asked_by,
                                figure((event.ended - event.began).value),
                                figure(event.rollback.value),
                                event.cancelled,
                                figure(range.low.value),
                                figure(range.high.value)};
                      });
}

Grid groups_grid(const Result& result) {
  return row_for_each(
      result.pool.groups,
      {"group", "min_pct", "cap_pct", "min_grant_pct", "max_grant_pct", "min_grant_bytes", "max_grant_bytes",
       "guaranteed_concurrency", "max_concurrency", "importance", "timeout_s", "note"},
      group_row);
}

Grid bill_grid(const Result& result) {
  return {{"item", "workload", "cost_usd"}, [&result](const Grid::RowSink& sink) {
            if (!result.simulated) return;
            const Bill& bill = result.pool.bill;
            for (const WorkloadResult& workload : result.workloads)
              sink({"workload", workload.name, figure(cost_of(workload, result).usd)});
            sink({"own_work", Grid::Field(), figure(bill.own_work)});
            sink({"idle", Grid::Field(), figure(bill.idle_cost)});
            sink({"storage", Grid::Field(), figure(bill.storage)});
          }};
}

Grid occurrences_grid(const Result& result) {
  return {occurrence_columns(), [&result](const Grid::RowSink& sink) {
            for (const WorkloadResult& workload : result.workloads) {
              for (const Occurrence& each : workload.jobs.occurrences) sink(occurrence_row(each, result));
            }
          }};
}

Grid path_grid(const std::vector<Occurrence>& path, const Result& result) {
  return row_for_each(path, occurrence_columns(),
                      [&result](const Occurrence& each) { return occurrence_row(each, result); });
}

}  // namespace poolsim
