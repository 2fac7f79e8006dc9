#include "sim/scenario/sqlproj.hpp"

#include <optional>
#include <set>
#include <string_view>

#include "models/core/text.hpp"
#include "sim/scenario/sql_files.hpp"
#include "sim/scenario/text_file.hpp"

namespace poolsim::reader {
namespace {

std::string_view text_between(std::string_view text, std::string_view before, std::string_view after) {
  const std::size_t start = text.find(before);
  if (start == std::string_view::npos) return {};
  text.remove_prefix(start + before.size());
  return text.substr(0, text.find(after));
}

// <SqlCmdVariable Include="Stage"> <DefaultValue>stg</DefaultValue> </SqlCmdVariable>
std::map<std::string, std::string> defaults_in(std::string_view project) {
  constexpr std::string_view tag = "<SqlCmdVariable ";
  std::map<std::string, std::string> values;
  for (std::size_t at = project.find(tag); at != std::string_view::npos; at = project.find(tag, at + 1)) {
    const std::string_view element = text_between(project.substr(at), tag, "SqlCmdVariable");
    const std::string_view value = trim(text_between(element, "<DefaultValue>", "<"));
    if (!value.empty()) values.emplace(lower(text_between(element, "Include=\"", "\"")), value);
  }
  return values;
}

std::optional<std::filesystem::path> project_in(const std::filesystem::path& folder) {
  std::set<std::filesystem::path> projects;
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
    if (same_name(entry.path().extension().string(), ".sqlproj") && entry.is_regular_file(unreadable))
      projects.insert(entry.path());
  }
  return projects.empty() ? std::nullopt : std::optional(*projects.begin());
}

}  // namespace

const std::string* ProjectDefaults::find(const std::filesystem::path& script,
                                         const std::string& lower_case_name) {
  const Values& values = of_folder(std::filesystem::absolute(script).lexically_normal().parent_path());
  const auto found = values.find(lower_case_name);
  return found == values.end() ? nullptr : &found->second;
}

const ProjectDefaults::Values& ProjectDefaults::of_folder(const std::filesystem::path& folder) {
  if (const auto known = by_folder_.find(folder); known != by_folder_.end()) return known->second;
  Values values;
  if (const auto project = project_in(folder)) {
    values = defaults_in(read_text_file(*project, {}, largest_sql_file).text);
  } else if (folder.has_relative_path()) {
    values = of_folder(folder.parent_path());
  }
  return by_folder_[folder] = std::move(values);
}

}  // namespace poolsim::reader
