#include "sim/trials/saved_study.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/report/json_values.hpp"
#include "sim/report/terminal.hpp"
#include "sim/scenario/text_file.hpp"
#include "sim/trials/json_skimming.hpp"
#include "sim/trials/study_parts.hpp"

namespace poolsim::trials {
namespace {

namespace fs = std::filesystem;

constexpr Bytes largest_saved_result = 1 * gigabyte;
constexpr const char* saving_advice = "give the --out folder, or the JSON, of a run or a sweep";

// Copying and printing JSON recurse, and the parser copies an object's members as it grows.
bool is_too_deep(std::string_view json) {
  constexpr std::ptrdiff_t deepest = 100;  // ours: a scenario may nest 64 deep, and a study holds it 4 down
  std::ptrdiff_t depth = 0;
  for (std::size_t at = 0; at < json.size() && depth <= deepest; at = after_token(json, at))
    depth += depth_change(json[at]);
  return depth > deepest;
}

// JSON is YAML too, so a scenario may be written in it. None has these keys.
bool is_scenario(const Json& json) {
  return !json.contains("version") && !json.contains("scenario") && !json.contains("runs");
}

Trial read_trial(const Json& run) {
  Trial trial{.variant = {.label = run.at("label")}, .name = run.at("name")};
  for (const auto& setting : run.at("settings").items()) {
    const Json& value = setting.value();
    trial.variant.settings.push_back(
        {setting.key(), value.is_string() ? value.get<std::string>() : one_line(value)});
  }
  if (run.at("state") != state_name(Finished::State::done)) {
    trial.state = run.at("state") == state_name(Finished::State::refused) ? Finished::State::refused
                                                                          : Finished::State::crashed;
    trial.error = run.at("error");
    return trial;
  }
  if (!run.at("result").is_null()) trial.result = one_line(run.at("result"));
  for (const Json& sample : run.at("samples")) trial.samples.push_back(read_sample(sample));
  for (const Json& sample : run.value("fresh_samples", Json::array()))
    trial.fresh.push_back(read_sample(sample));
  return trial;
}

Study read_study(const Json& json) {
  const auto index = [&](const char* key) {
    return json.at(key).is_null() ? std::nullopt : std::optional<std::size_t>(natural(json.at(key)));
  };
  Study study{.command = json.at("command"),
              .name = json.at("name"),
              .verdict = json.at("verdict"),
              .baseline = index("baseline"),
              .best = index("best")};
  for (const Json& run : json.at("runs")) study.runs.push_back(read_trial(run));
  if (json.contains("shard")) {
    const Json& shard = json.at("shard");
    study.shard = {natural(shard.at("number")), natural(shard.at("count")), natural(shard.at("variants")),
                   natural(shard.at("baseline")), shard.at("sweep")};
  }
  return study;
}

bool is_consistent(const Study& study) {
  const std::size_t runs = study.runs.size();
  for (const Trial& run : study.runs) {
    const auto is_odd = [&](const Figures& one) {
      return one.targets.size() != run.samples.front().targets.size();
    };
    if (run.is_done() && (run.samples.empty() || std::ranges::any_of(run.samples, is_odd) ||
                          std::ranges::any_of(run.fresh, is_odd)))
      return false;
  }
  if ((study.baseline && *study.baseline >= runs) || (study.best && *study.best >= runs)) return false;
  if (!study.shard) return true;
  const Shard& shard = *study.shard;
  return shard.number >= 1 && shard.number <= shard.count && shard.count <= most_variants &&
         shard.baseline < shard.variants && shard.variants <= most_variants &&
         runs == (shard.variants + shard.count - shard.number) / shard.count;
}

Study study_of(const Json& json, const std::string& label, const Position& where) {
  if (!json.is_object() || !(json.contains("runs") || json.contains("pool")))
    throw InputError(where, "this is not the result of a run or a study", saving_advice);
  if (json.at("format") != result_format) {
    throw InputError(
        where,
        fmt::format("its format is {}, not {}", clipped(one_line(json.at("format")), 20), result_format),
        "run it again with this version of poolsim");
  }
  if (json.contains("runs")) return read_study(json);

  Trial trial = trial_of_result(label, json);
  return {.command = "run", .name = trial.name, .runs = {std::move(trial)}};
}

}  // namespace

std::optional<Study> load_study(const fs::path& path) {
  std::error_code ignored;
  const bool is_folder = fs::is_directory(path, ignored);
  const fs::path file = is_folder ? path / "result.json" : path;
  if (is_folder && !fs::exists(file, ignored)) {
    throw InputError(in_file(path.string()), "the folder has no result.json",
                     fs::exists(path / "runs", ignored)
                         ? "its study has not ended; run the same command to resume it"
                         : saving_advice);
  }
  const Position where = in_file(file.string());
  try {
    const std::string text = reader::read_text_file(file, {}, largest_saved_result).text;
    const bool must_be_json = same_name(file.extension().string(), ".json");
    if (is_too_deep(text)) {
      if (!is_folder && !must_be_json) return std::nullopt;
      throw InputError(where, "this is nested too deeply to be a result or a scenario", saving_advice);
    }
    const Json json = Json::parse(text, nullptr, must_be_json);
    if (!is_folder && (json.is_object() ? is_scenario(json) : !must_be_json)) return std::nullopt;
    Study study = study_of(json, path.string(), where);
    if (!is_consistent(study))
      throw InputError(where, "the result is damaged: its parts do not agree", "run it again");
    // Whatever a report will read is read now, while a fault can still be traced to this file.
    std::ostringstream unseen;
    const Report report = report_of(study);
    report.text(unseen);
    write_tables_csv(unseen, study);
    for (const Trial& run : study.runs) {
      if (!run.result.empty()) figures_of(run.result_json());
    }
    return study;
  } catch (const Json::parse_error& error) {
    throw InputError(where, fmt::format("this is not JSON, or is cut short (at byte {})", error.byte),
                     saving_advice);
  } catch (const Json::exception& error) {
    throw InputError(where, "the result is damaged: " + cause_of(error), "run it again");
  }
}

}  // namespace poolsim::trials
