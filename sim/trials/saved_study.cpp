#include "sim/trials/saved_study.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/report/terminal.hpp"
#include "sim/scenario/text_file.hpp"
#include "sim/trials/json_values.hpp"
#include "sim/trials/study_parts.hpp"
#include "sim/trials/sweep.hpp"

namespace poolsim::trials {
namespace {

namespace fs = std::filesystem;

constexpr Bytes largest_saved_result = 1 * gigabyte;
constexpr const char* saving_advice = "give the --out folder, or the JSON, of a run or a sweep";

// Copying and printing JSON recurse.
bool is_too_deep(const Json& json, int room = 100) {
  return json.is_structured() && (room == 0 || std::any_of(json.begin(), json.end(), [&](const Json& inner) {
                                    return is_too_deep(inner, room - 1);
                                  }));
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
  return trial;
}

Study read_study(const Json& json) {
  Study study{.command = json.at("command"),
              .name = json.at("name"),
              .verdict = json.at("verdict"),
              .baseline = maybe<std::size_t>(json.at("baseline")),
              .best = maybe<std::size_t>(json.at("best"))};
  for (const Json& run : json.at("runs")) study.runs.push_back(read_trial(run));
  if (json.contains("shard")) {
    const Json& shard = json.at("shard");
    study.shard = {shard.at("number"), shard.at("count"), shard.at("variants"), shard.at("baseline"),
                   shard.at("sweep")};
  }
  return study;
}

bool is_consistent(const Study& study) {
  const std::size_t runs = study.runs.size();
  for (const Trial& run : study.runs) {
    const auto is_odd = [&](const Figures& one) {
      return one.targets.size() != run.samples.front().targets.size();
    };
    if (run.is_done() && (run.samples.empty() || std::ranges::any_of(run.samples, is_odd))) return false;
  }
  if ((study.baseline && *study.baseline >= runs) || (study.best && *study.best >= runs)) return false;
  if (!study.shard) return true;
  const Shard& shard = *study.shard;
  return shard.number >= 1 && shard.number <= shard.count && shard.count <= most_variants &&
         shard.baseline < shard.variants && shard.variants <= most_variants &&
         runs == (shard.variants + shard.count - shard.number) / shard.count;
}

Study study_of(const Json& json, const std::string& label, const Position& where) {
  if (!json.is_object() || is_too_deep(json) || !(json.contains("runs") || json.contains("pool")))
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

void check_belongs(const Study& part, const Shard& first, const fs::path& path, const fs::path& first_path) {
  if (part.shard->sweep == first.sweep && part.shard->count == first.count &&
      part.shard->variants == first.variants)
    return;
  throw InputError(in_file(path.string()),
                   fmt::format("this shard ({}/{}) is of another sweep than {} ({}/{})", part.shard->number,
                               part.shard->count, first_path.string(), first.number, first.count),
                   "give all shards the same scenario, files, options, N and version of poolsim");
}

void check_none_missing(const std::map<std::size_t, Study>& parts, std::size_t count) {
  constexpr std::size_t most_named = 20;
  std::vector<std::string> missing;
  for (std::size_t number = 1; number <= count && missing.size() < most_named; ++number) {
    if (!parts.contains(number)) missing.push_back(fmt::format("{}/{}", number, count));
  }
  if (missing.empty()) return;
  const std::size_t unnamed = count - parts.size() - missing.size();
  throw InputError({},
                   fmt::format("missing shard{} {}{}", missing.size() == 1 ? "" : "s", join(missing, ", "),
                               unnamed > 0 ? fmt::format(" and {} more", unnamed) : ""),
                   "run each with an --out folder of its own, and give them all");
}

}  // namespace

bool is_saved_result(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored) || same_name(path.extension().string(), ".json");
}

Study load_study(const fs::path& path) {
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
    Study study = study_of(Json::parse(reader::read_text_file(file, {}, largest_saved_result).text),
                           path.string(), where);
    if (!is_consistent(study))
      throw InputError(where, "the result is damaged: its parts do not agree", "run it again");
    // Whatever a report will read is read now, while a fault can still be traced to this file.
    std::ostringstream unseen;
    const Report report = report_of(study);
    report.text(unseen);
    for (const Trial& run : study.runs) {
      if (!run.result.empty()) figures_of(run.result_json());
    }
    return study;
  } catch (const Json::parse_error& error) {
    throw InputError(where, fmt::format("this is not JSON, or is cut short (at byte {})", error.byte),
                     saving_advice);
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw InputError(where, fmt::format("the result is damaged: {}", cause.substr(cause.find(' ') + 1)),
                     "run it again");
  }
}

Study merge_shards(const std::vector<fs::path>& paths) {
  std::map<std::size_t, Study> parts;
  std::optional<Shard> first;
  for (const fs::path& path : paths) {
    Study part = load_study(path);
    if (!part.shard)
      throw InputError(in_file(path.string()), "this is not a shard",
                       "merge the shards first, and compare their result");
    if (!first) first = part.shard;
    check_belongs(part, *first, path, paths.front());
    const std::size_t number = part.shard->number;
    if (!parts.emplace(number, std::move(part)).second)
      throw InputError(in_file(path.string()),
                       fmt::format("shard {}/{} is given twice", number, first->count), "give it once");
  }
  const Shard whole = first.value_or(Shard{});
  check_none_missing(parts, whole.count);
  Study study{.command = "sweep", .name = parts.at(1).name, .baseline = whole.baseline};
  study.runs.reserve(whole.variants);
  for (std::size_t v = 0; v < whole.variants; ++v)
    study.runs.push_back(std::move(parts.at(v % whole.count + 1).runs[v / whole.count]));
  conclude_sweep(study);
  return study;
}

}  // namespace poolsim::trials
