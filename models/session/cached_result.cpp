#include "models/session/cached_result.hpp"

#include <fmt/core.h>

#include "models/session/query_traits.hpp"
#include "models/session/value_classes.hpp"

namespace poolsim {
namespace {

std::uint64_t identity_of(const CachedQuery& query, const Context& context) {
  return exact_values(query.bound, context).with(query.compiled->command).with(context.logged_text).bits();
}

std::uint64_t source_of(CachedQuery& query, const sql::Select& select, const Context& context) {
  Key key(traits_of(query, select, context).definition);
  for (const TableId id : query.bound.tables) key = key.with(context.warehouse().states[id].data_version);
  return key.bits();
}

// Assumed: writing a result takes the control node as long as sending it does.
Seconds time_to_pass(Bytes result, const Profile& profile) {
  return result / Bandwidth{profile.result_bytes_per_s};
}

}  // namespace

int switched_off(const Context& context) {
  return (context.shared.settings.result_cache ? 0 : uncached::database_off) |
         (context.result_cache ? 0 : uncached::connection_off);
}

int exclusions_of(const BoundQuery& query, const Context& context) {
  int bits = (query.tables.empty() ? uncached::no_source : 0) |
             (is_deterministic(query, context) ? 0 : uncached::not_deterministic);
  for (const TableId id : query.tables) {
    const TableDesign& design = context.warehouse().tables[id].design;
    if (is_temporary(design.name) || design.external) bits |= uncached::kind_of_table;
  }
  return bits;
}

void note_cache_use(Request& request, int exclusions, const Profile& profile) {
  const Bytes bytes = request.observed.result_bytes;
  if (bytes > ResultCache::largest_result) exclusions |= uncached::too_large;
  if (bytes > request.observed.result_rows * ResultCache::widest_row) exclusions |= uncached::wide_rows;
  request.result_cache_hit = -exclusions;
  if (exclusions != 0) return;
  for (Step& step : request.steps) {
    if (step.kind != StepKind::return_rows) continue;
    step.work.control_cpu += time_to_pass(bytes, profile);
    step.reason += ", and write it to the result-set cache";
  }
}

// Assumed: it is found before any table is looked at, so it takes no lock.
std::optional<Job> cached_result_job(CachedQuery& query, const sql::Select& select, const Context& context) {
  if ((query.exclusions | switched_off(context)) != 0) return std::nullopt;
  const ResultCache::Result* result = context.shared.results.find(
      identity_of(query, context), source_of(query, select, context), context.now);
  if (result == nullptr) return std::nullopt;
  const Profile& profile = context.shared.settings.profile;
  Request request = *compiled({query.compiled->command, query.compiled->label}, context);
  request.result_cache_hit = 1;
  request.observed.result_rows = result->rows;
  request.observed.result_bytes = result->bytes;
  request.observed.result_time = time_to_pass(result->bytes, profile);
  request.steps.push_back({.on_control = true,
                           .reason = "return the result from the result-set cache",
                           .work = {.fixed = {profile.control_step_s},
                                    .control_cpu = result->bytes / Bandwidth{profile.disk_bytes_per_s} +
                                                   request.observed.result_time},
                           .rows = result->rows,
                           .believed_rows = result->rows,
                           .bytes = result->bytes});
  const auto hit = std::make_shared<const Request>(std::move(request));
  return Job{hit,
             [hit](const Context&) { return Underway{.request = hit, .rows = hit->observed.result_rows}; }};
}

CatalogChange result_keeper(CachedQuery& query, const sql::Select& select, const Request& miss,
                            const Context& context) {
  const ResultCache::Result result{source_of(query, select, context), miss.observed.result_rows,
                                   miss.observed.result_bytes};
  return [identity = identity_of(query, context), result](const Context& at_end) {
    if (!at_end.shared.settings.result_cache) return;
    ResultCache::Result kept = result;
    kept.used = at_end.now;
    if (at_end.shared.results.store(identity, kept)) return;
    at_end.shared.notes.assume({"pool", "result_cache", fmt::format("{} results", ResultCache::most_results),
                                "poolsim remembers only those used last; the service would keep more"});
  };
}

}  // namespace poolsim
