#include "sim/trials/figures.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <nlohmann/json.hpp>

#include "models/core/text.hpp"
#include "sim/report/json_values.hpp"
#include "sim/trials/time_figures.hpp"

namespace poolsim::trials {
namespace {

double pct_of_arrivals(double count, const Served& served) {
  return count > 0 ? 100 * count / (served.completed + served.lost + served.unfinished) : 0;
}

const Served* named(const std::vector<Served>& all, const std::string& name) {
  const auto found = std::ranges::find_if(all, [&](const Served& one) { return same_name(one.name, name); });
  return found == all.end() ? nullptr : &*found;
}

Served served_of(const std::string& name, const Json& json) {
  Served served{.name = name, .completed = json.at("completed"), .unfinished = json.at("unfinished")};
  for (const char* key : {"failed", "rejected", "skipped", "not_run"}) served.lost += json.value(key, 0.0);
  for (const TimeKey& time : time_keys)
    served.*time.figure = maybe<double>(json.at(time.in_result).at(time.measure));
  if (!json.contains("statements")) return served;
  for (const auto& statement : json.at("statements").items())
    served.statements.push_back(served_of(statement.key(), statement.value()));
  return served;
}

// JSON has no infinity: a miss without a figure stands for it.
TargetFigures target_of(const Json& json) {
  TargetFigures target{.target = json.at("target"),
                       .actual = maybe<double>(json.at("actual")),
                       .limit = maybe<double>(json.value("limit", Json())),
                       .met = maybe<bool>(json.at("met"))};
  if (!target.actual && target.met == false) target.actual = std::numeric_limits<double>::infinity();
  return target;
}

Json served_json(const Served& served) {
  Json json{{"name", served.name},
            {"completed", std::llround(served.completed)},
            {"lost", std::llround(served.lost)},
            {"unfinished", std::llround(served.unfinished)}};
  for (const TimeKey& time : time_keys) json[time.key] = or_null(served.*time.figure);
  for (const Served& statement : served.statements) json["statements"].push_back(served_json(statement));
  return json;
}

Served read_served(const Json& json) {
  Served served{.name = json.at("name"),
                .completed = json.at("completed"),
                .unfinished = json.at("unfinished"),
                .lost = json.at("lost")};
  for (const TimeKey& time : time_keys) served.*time.figure = maybe<double>(json.at(time.key));
  if (!json.contains("statements")) return served;
  for (const Json& statement : json.at("statements")) served.statements.push_back(read_served(statement));
  return served;
}

}  // namespace

// A job counts as one failure however many of its steps failed, and as none if it may go on after them.
double Served::lost_pct() const {
  Served all;
  for (const Served& statement : statements) {
    all.completed += statement.completed;
    all.lost += statement.lost;
    all.unfinished += statement.unfinished;
  }
  const double own = pct_of_arrivals(lost, *this);
  return own > 0 ? own : pct_of_arrivals(all.lost, all);
}

double Served::unfinished_pct() const {
  return pct_of_arrivals(unfinished, *this);
}

const Served* Figures::find(const std::string& workload, const std::string& statement) const {
  const Served* found = named(workloads, workload);
  return found == nullptr || statement.empty() ? found : named(found->statements, statement);
}

double Figures::lost_pct() const {
  double most = 0;
  for (const Served& workload : workloads) most = std::max(most, workload.lost_pct());
  return most;
}

double Figures::unfinished_pct() const {
  double most = 0;
  for (const Served& workload : workloads) most = std::max(most, workload.unfinished_pct());
  return most;
}

std::optional<double> Figures::time_s() const {
  double logarithms = 0, count = 0;
  for (const Served& workload : workloads) {
    if (workload.mean_s.value_or(0) <= 0) continue;
    logarithms += std::log(*workload.mean_s);
    ++count;
  }
  return count > 0 ? std::optional(std::exp(logarithms / count)) : std::nullopt;
}

Figures figures_of(const Json& result) {
  Figures figures{.seed = natural(result.at("seed")),
                  .cost_usd_per_month = result.at("pool").at("cost_usd_per_month"),
                  .skipped = static_cast<double>(result.at("skipped").size())};
  if (!result.at("pool").contains("simulated_s")) return figures;
  for (const auto& workload : result.at("workloads").items())
    figures.workloads.push_back(served_of(workload.key(), workload.value()));
  for (const Json& target : result.at("targets")) figures.targets.push_back(target_of(target));
  return figures;
}

Json sample_json(const Figures& figures) {
  Json json{{"seed", figures.seed},
            {"cost_usd_per_month", figures.cost_usd_per_month},
            {"skipped", std::llround(figures.skipped)},
            {"workloads", list_json(figures.workloads, served_json)},
            {"targets", Json::array()}};
  for (const auto& [target, actual, limit, met] : figures.targets) {
    json["targets"].push_back(
        {{"target", target}, {"actual", or_null(actual)}, {"limit", or_null(limit)}, {"met", or_null(met)}});
  }
  return json;
}

Figures read_sample(const Json& sample) {
  Figures figures{.seed = natural(sample.at("seed")),
                  .cost_usd_per_month = sample.at("cost_usd_per_month"),
                  .skipped = sample.at("skipped")};
  for (const Json& workload : sample.at("workloads")) figures.workloads.push_back(read_served(workload));
  for (const Json& target : sample.at("targets")) figures.targets.push_back(target_of(target));
  return figures;
}

}  // namespace poolsim::trials
