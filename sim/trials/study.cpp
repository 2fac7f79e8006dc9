#include "sim/trials/study.hpp"

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "models/core/credentials.hpp"
#include "sim/trials/study_parts.hpp"

namespace poolsim::trials {

std::string state_name(Finished::State state) {
  using enum Finished::State;
  return state == done ? "done" : state == refused ? "refused" : "crashed";
}

std::vector<std::string> varied_paths(const Study& study) {
  std::vector<std::string> paths;
  for (const Trial& run : study.runs) {
    for (const Setting& setting : run.variant.settings) {
      if (std::ranges::find(paths, setting.path) == paths.end()) paths.push_back(setting.path);
    }
  }
  return paths;
}

std::string value_of(const Trial& run, const std::string& path) {
  const auto found = std::ranges::find(run.variant.settings, path, &Setting::path);
  if (found == run.variant.settings.end()) return "";
  return is_secret_name(path.substr(path.rfind('.') + 1)) ? "***" : mask_credentials(found->value);
}

std::size_t number_of(const Study& study, std::size_t run) {
  return study.shard ? study.shard->number + run * study.shard->count : run + 1;
}

const Trial* baseline_for(const Study& study, std::size_t run) {
  const bool has_one = study.baseline && *study.baseline != run && study.runs[*study.baseline].is_done();
  return has_one ? &study.runs[*study.baseline] : nullptr;
}

std::vector<Assumption> assumptions_of(const Study& study) {
  std::vector<Assumption> all = study.assumptions;
  std::set<Json> seen;
  for (const Trial& run : study.runs) {
    for (const Json& one : run.member_of_result("assumptions")) {
      if (seen.insert(one).second)
        all.push_back({one.at("object"), one.at("field"), one.at("value"), one.at("reason")});
    }
  }
  return all;
}

std::vector<Skipped> skipped_of(const Study& study) {
  std::vector<Skipped> all;
  std::set<Json> seen;
  for (const Trial& run : study.runs) {
    for (const Json& one : run.member_of_result("skipped")) {
      if (!seen.insert(one).second) continue;
      Position where = one.at("file").is_string() ? in_file(one.at("file")) : Position{};
      where.line = one.at("line").is_number_integer() ? one.at("line").get<int>() : 0;
      all.push_back({where, one.at("kind"), one.at("reason")});
    }
  }
  return all;
}

Report report_of(const Study& study, const Additions& additions) {
  Report report{.text = [&study, additions](std::ostream& out) { write_study_text(out, study, additions); },
                .json = [&study, additions](std::ostream& out) { write_study_json(out, study, additions); },
                .csv = [&study](std::ostream& out) { write_runs_csv(out, study); },
                .files = csv_files(study)};
  for (const OutputFile& file : additions.files) {
    std::erase_if(report.files, [&](const OutputFile& own) { return own.name == file.name; });
    report.files.push_back(file);
  }
  report.files.push_back({"result.json", report.json});
  return report;
}

}  // namespace poolsim::trials
