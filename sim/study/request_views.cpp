#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/pool/locks.hpp"
#include "sim/study/views.hpp"

namespace poolsim {
namespace {

using Field = Grid::Field;
using RequestRows = std::function<void(const RequestRecord&, const Grid::RowSink&)>;

constexpr std::size_t longest_command = 4000;  // documented
constexpr std::int64_t no_rows = -1;  // documented, for a step without data; assumed, for one not done

Grid grid_of_requests(const ViewSubject& subject, std::vector<std::string> columns, RequestRows rows_of) {
  return {std::move(columns), [&subject, rows_of = std::move(rows_of)](const Grid::RowSink& sink) {
            for (const RequestRecord& record : subject.history) rows_of(record, sink);
          }};
}

Field time_field(const ViewSubject& subject, std::optional<Seconds> time) {
  return time ? Field(format_timestamp(subject.start + *time)) : Field();
}

// As in the service, what has not ended shows its time so far.
Field milliseconds(const ViewSubject& subject, Seconds from, std::optional<Seconds> to) {
  return std::int64_t{std::llround((to.value_or(subject.now) - from).value * 1000)};
}

Field request_id(const RequestRecord& record) {
  return fmt::format("QID{}", record.id);
}

Field session_id(const RequestRecord& record) {
  return fmt::format("SID{}", record.session);
}

Field count_field(const Step& step, double rows, bool is_known = true) {
  constexpr double largest_bigint = 9e18;
  const bool has_data = is_move(step.kind) || step.kind == StepKind::return_rows;
  return has_data && is_known ? std::int64_t{std::llround(std::min(rows, largest_bigint))} : no_rows;
}

std::string status_of(const RequestRecord& record) {
  if (!record.ended) return record.compiled && !record.started ? "Suspended" : "Running";
  if (record.ending.kind == Ending::Kind::completed) return "Completed";
  return record.ending.kind == Ending::Kind::cancelled ? "Cancelled" : "Failed";
}

// Of a part of the request: one that is not done shares the request's fate.
std::string status_of(const RequestRecord& record, bool is_done) {
  return is_done ? "Complete" : status_of(record);
}

using NamesByKey = std::map<std::string, std::string>;

// What is not a table at the run's end is spelled as the command spells it.
std::string object_name(const NamesByKey& names, const std::string& key, const Request& request) {
  if (const auto known = names.find(key); known != names.end()) return known->second;
  const std::string command = lower(request.command);
  if (const std::size_t at = command.find(key); at != std::string::npos)
    return request.command.substr(at, key.size());
  const std::size_t name = key.rfind('.') + 1, at = command.find(key.substr(name));
  return at == std::string::npos ? key : key.substr(0, name) + request.command.substr(at, key.size() - name);
}

}  // namespace

Grid exec_requests(const ViewSubject& subject) {
  return grid_of_requests(
      subject,
      {"request_id", "session_id", "status", "submit_time", "start_time", "end_compile_time", "end_time",
       "total_elapsed_time", "label", "command", "resource_class", "importance", "group_name",
       "classifier_name", "resource_allocation_percentage", "result_cache_hit"},
      [&subject](const RequestRecord& record, const Grid::RowSink& sink) {
        const Request& request = *record.request;
        const auto if_governed = [&](Field field) { return record.governed ? std::move(field) : Field(); };
        const Placement& placement = record.placement;
        sink({request_id(record), session_id(record), status_of(record),
              time_field(subject, record.submitted), time_field(subject, record.started),
              time_field(subject, record.compiled), time_field(subject, record.ended),
              milliseconds(subject, record.submitted, record.ended),
              request.label.empty() ? Field() : request.label, request.command.substr(0, longest_command),
              if_governed(placement.group), to_string(placement.importance), if_governed(placement.group),
              placement.classifier.empty() ? Field() : placement.classifier,
              record.granted_pct ? Field(*record.granted_pct) : Field(),
              request.result_cache_hit ? Field(std::int64_t{*request.result_cache_hit}) : Field()});
      });
}

Grid request_steps(const ViewSubject& subject) {
  return grid_of_requests(
      subject,
      {"request_id", "step_index", "operation_type", "distribution_type", "location_type", "status",
       "start_time", "end_time", "total_elapsed_time", "row_count", "estimated_rows", "command"},
      [&subject](const RequestRecord& record, const Grid::RowSink& sink) {
        for (std::size_t i = 0; i < record.steps.size(); ++i) {
          const Step& step = record.request->steps[i];
          const StepRecord& ran = record.steps[i];
          sink({request_id(record), static_cast<std::int64_t>(i), operation_name(step.kind),
                step.on_control ? "Unspecified" : "AllDistributions",
                step.on_control      ? "Control"
                : is_move(step.kind) ? "DMS"
                                     : "Compute",
                status_of(record, ran.completed), time_field(subject, ran.start),
                time_field(subject, ran.end), milliseconds(subject, ran.start, ran.end),
                count_field(step, step.rows, ran.completed), count_field(step, step.believed_rows),
                step.reason});
        }
      });
}

Grid sql_requests(const ViewSubject& subject) {
  return grid_of_requests(
      subject,
      {"request_id", "step_index", "pdw_node_id", "distribution_id", "status", "start_time", "end_time",
       "total_elapsed_time", "row_count"},
      [&subject](const RequestRecord& record, const Grid::RowSink& sink) {
        for (std::size_t i = 0; i < record.steps.size(); ++i) {
          const Step& step = record.request->steps[i];
          const StepRecord& ran = record.steps[i];
          for (std::size_t d = 0; d < distribution_count && !step.on_control; ++d) {
            const bool is_done = std::isfinite(ran.distribution_end_s[d]);
            const auto end = is_done ? Seconds{ran.distribution_end_s[d]} : ran.end;
            sink({request_id(record), static_cast<std::int64_t>(i), subject.node_id(d),
                  static_cast<std::int64_t>(d + 1), status_of(record, is_done),
                  time_field(subject, ran.start), time_field(subject, end),
                  milliseconds(subject, ran.start, end), count_field(step, step.source_rows[d], is_done)});
          }
        }
      });
}

// The service lists only the waits of live requests; a run that has ended would show none, so all are kept.
// Assumed: `priority` is the rank of the importance, from 0.
Grid waits(const ViewSubject& subject) {
  return {{"wait_id", "session_id", "type", "object_type", "object_name", "request_id", "request_time",
           "acquire_time", "state", "priority", "importance", "group_name"},
          [&subject](const Grid::RowSink& sink) {
            std::int64_t wait_id = 0;
            NamesByKey names;
            for (const StoredTable* table : subject.tables)
              names[object_key(table->design.name)] = table->design.name;
            for (const RequestRecord& record : subject.history) {
              const auto add = [&](const std::string& type, const char* object_type, const Field& object,
                                   std::optional<Seconds> asked, std::optional<Seconds> acquired) {
                if (!asked) return;
                sink({++wait_id, session_id(record), type, object_type, object, request_id(record),
                      time_field(subject, asked), time_field(subject, acquired),
                      acquired       ? "Granted"
                      : record.ended ? status_of(record)
                                     : "Queued",
                      static_cast<std::int64_t>(record.placement.importance),
                      to_string(record.placement.importance),
                      record.governed ? record.placement.group : Field()});
              };
              for (const Lock& lock : record.request->locks)
                add(to_string(lock.mode), "OBJECT", object_name(names, lock.object, *record.request),
                    record.compiled, record.locked);
              if (record.governed || record.request->reserves_pct > 0)
                add("UserConcurrencyResourceType", "SYSTEM", {}, record.locked, record.started);
            }
          }};
}

}  // namespace poolsim
