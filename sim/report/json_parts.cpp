#include "sim/report/json_parts.hpp"

#include <nlohmann/json.hpp>

#include "models/core/overloaded.hpp"
#include "sim/report/doubt_fields.hpp"
#include "sim/report/fields.hpp"

namespace poolsim::json_parts {

Json json_of(const Grid::Field& field) {
  return std::visit(
      Overloaded{[](std::monostate) { return Json(); }, [](const auto& value) { return Json(value); }},
      field);
}

Json number(double value) {
  return json_of(figure(value));
}

Json bytes(Bytes size) {
  return json_of(whole(size.value));
}

Json object_of(const Grid& grid, const Grid::Row& row) {
  Json object = Json::object();
  for (std::size_t i = 0; i < row.size(); ++i) {
    const auto* real = std::get_if<double>(&row[i]);
    object[grid.columns.at(i)] = real != nullptr ? number(*real) : json_of(row[i]);
  }
  return object;
}

Json array_of(const Grid& grid) {
  Json array = Json::array();
  grid.for_each_row([&](const Grid::Row& row) { array.push_back(object_of(grid, row)); });
  return array;
}

Json range_json(const std::optional<TimeRange>& range) {
  if (!range) return {};
  return {{"low", number(range->low.value)}, {"high", number(range->high.value)}};
}

Json split_json(const std::optional<TimeSplit>& split) {
  Json json;
  for (const SplitPart& part : split_parts) {
    if (split) json[std::string(part.key)] = number(((*split).*part.time).value);
  }
  return json;
}

Json unmeasured_json(const UnmeasuredAmounts& shares) {
  Json json = Json::object();
  for (const Reliance& each : material(shares)) json[std::string(each.key)] = number(100 * each.share);
  return json;
}

Json errors_json(const ProfileErrors& errors) {
  Json json;
  for (std::size_t kind = 0; kind < errors.size(); ++kind)
    json[std::string(work_kind_names.at(kind))] = {{"median", number(errors[kind].median)},
                                                   {"p90", number(errors[kind].p90)}};
  return json;
}

Json pool_json(const Result& result) {
  const PoolResult& pool = result.pool;
  const Bill& bill = pool.bill;
  Json json{{"level", pool.level.name()}, {"nodes", pool.level.nodes()}};
  if (result.simulated) {
    json["simulated_s"] = number(pool.simulated.value);
    json["cost_usd"] = number(bill.compute + bill.storage);
    json["compute_cost_usd"] = number(bill.compute);
  }
  json["cost_usd_per_month"] = number(bill.per_month);
  json["storage_cost_usd_per_month"] = number(bill.storage_per_month);
  json["stored_tb"] = json_of(whole(bill.stored_tb));
  if (!result.simulated) return json;
  json["storage_cost_usd"] = number(bill.storage);
  json["idle_cost_usd"] = number(bill.idle_cost);
  json["own_work_cost_usd"] = number(bill.own_work);
  json["cost_usd_per_thousand_queries"] = json_of(figure_or_nothing(bill.per_thousand_queries));
  json["billed_hours"] = Json::object();
  for (const auto& [dwu, hours] : bill.hours_by_level)
    json["billed_hours"][ServiceLevel{.dwu = dwu}.name()] = json_of(whole(hours));
  json["idle_s"] = number(bill.idle.value);
  json["paused_s"] = number(bill.paused.value);
  json["requests"] = pool.requests;
  json["peak_running"] = pool.peak_running;
  json["peak_queued"] = pool.peak_queued;
  json["peak_tempdb_bytes"] = bytes(pool.peak_tempdb);
  json["cpu_pct"] = number(pool.cpu_pct);
  json["memory_granted_pct"] = number(pool.memory_granted_pct);
  json["saturated"] = pool.saturated;
  json["saturation"] = json_of(text_or_nothing(pool.timeline.saturation));
  json["events_left_out"] = pool.timeline.events_left_out;
  return json;
}

}  // namespace poolsim::json_parts
