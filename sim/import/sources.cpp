#include "sim/import/sources.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <sstream>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/import/yaml_text.hpp"

namespace poolsim::importing {
namespace {

namespace fs = std::filesystem;

fs::path without_slash(const fs::path& folder) {
  return folder == "." ? fs::path() : folder.has_filename() ? folder : folder.parent_path();
}

std::string seen_from(const fs::path& home, const std::string& path) {
  if (home.empty() || fs::path(path).is_absolute()) return path;
  const std::string way = (fs::current_path() / path).lexically_normal().lexically_relative(home).string();
  return path.ends_with('/') && !way.ends_with('/') ? way + "/" : way;
}

// Names a set of files briefly: by a folder or a glob wherever that stands for no other SQL.
class Abbreviator {
 public:
  Abbreviator(const Inputs& inputs, const std::set<fs::path>& files) {
    for (const fs::path& folder : inputs.folders) searched_.insert(without_slash(folder));
    for (const SqlFile& file : inputs.sql) {
      if (!files.contains(file.path)) mark_mixed(file.path);
    }
    for (const auto* others : {&inputs.unused_sql, &inputs.exports, &inputs.histories}) {
      for (const fs::path& file : *others) mark_mixed(file);
    }
  }

  std::string name_for(const fs::path& file, bool may_nest) const {
    if (!same_name(file.extension().string(), ".sql")) return file.string();
    std::optional<fs::path> whole, clean;
    bool is_searched = false;
    for (fs::path folder = file.parent_path();; folder = folder.parent_path()) {
      if (!mixed_trees_.contains(folder)) clean = folder;
      if (searched_.contains(folder)) whole = clean;
      is_searched = is_searched || searched_.contains(folder);
      if (folder == folder.parent_path() || folder.filename() == "..") break;
    }
    if (whole && may_nest) return (whole->empty() ? "." : whole->string()) + "/";
    return is_searched && !mixed_folders_.contains(file.parent_path())
               ? (file.parent_path() / "*.sql").string()
               : file.string();
  }

 private:
  void mark_mixed(const fs::path& file) {
    if (!same_name(file.extension().string(), ".sql")) return;
    fs::path folder = file.parent_path();
    mixed_folders_.insert(folder);
    while (mixed_trees_.insert(folder).second) folder = folder.parent_path();
  }

  std::set<fs::path> searched_, mixed_folders_, mixed_trees_;
};

std::vector<std::string> names_for(const std::vector<fs::path>& files, const Abbreviator& brief,
                                   bool may_nest) {
  std::vector<std::string> names;
  std::set<std::string> seen;
  for (const fs::path& file : files) {
    if (std::string name = brief.name_for(file, may_nest); seen.insert(name).second)
      names.push_back(std::move(name));
  }
  return names;
}

// Letters and digits only, since --set and targets name a workload in a dotted path.
std::string unique_name(std::string name, const std::string& fallback, std::set<std::string>& taken) {
  std::ranges::replace_if(
      name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  if (name.find_first_not_of('_') == std::string::npos) name = fallback;
  std::string unique = name;
  for (int n = 2; !taken.insert(lower(unique)).second; ++n) unique = fmt::format("{}_{}", name, n);
  return yaml_scalar(unique);
}

// Entries are named after their files, so a folder gives one workload unless two of them share a stem.
std::vector<std::vector<fs::path>> by_folder(const Inputs& inputs, SqlRole role) {
  std::map<std::pair<fs::path, int>, std::vector<fs::path>> groups;
  std::map<std::string, int> stems;
  for (const SqlFile& file : inputs.sql) {
    if (file.role != role) continue;
    const fs::path folder = file.path.parent_path();
    groups[{folder, stems[folder.string() + "/" + lower(file.path.stem().string())]++}].push_back(file.path);
  }
  std::vector<std::vector<fs::path>> lists;
  lists.reserve(groups.size());
  for (auto& group : groups) lists.push_back(std::move(group.second));
  return lists;
}

class WorkloadWriter {
 public:
  WorkloadWriter(const Inputs& inputs, const std::vector<fs::path>& timeless, const fs::path& home)
      : inputs_(inputs), timeless_(timeless), home_(home) {}

  std::string write() {
    for (const fs::path& file : inputs_.histories) write_history(file);
    write_scripts(SqlRole::writes, write_scripts(SqlRole::queries, {}));
    return out_.view().empty() ? "" : "workloads:\n" + out_.str();
  }

 private:
  void write_history(const fs::path& file) {
    write_comment(
        out_, 2,
        "TODO: this replays the history's statements in their proportions, at its mean rate. Add the rate "
        "of your busiest hour, such as rate: 600/h, or use replay: timed. Targets are judged only if all of "
        "it is understood, or its min_coverage.");
    out_ << "  " << unique_name(file.stem().string(), "history", taken_) << ":\n";
    out_ << "    log: {file: " << yaml_scalar(seen_from(home_, file.string())) << ", replay: mix";
    if (inputs_.dialect != Dialect::synapse) out_ << ", dialect: " << name_of(inputs_.dialect);
    out_ << "}\n";
    if (std::ranges::count(timeless_, file) > 0)
      out_ << "    repeat: 1000  # TODO: its times cannot be read, so one client sends this many\n    "
              "clients: 1\n";
  }

  std::vector<std::string> write_scripts(SqlRole role, const std::vector<std::string>& after) {
    const std::vector<std::vector<fs::path>> groups = by_folder(inputs_, role);
    std::set<fs::path> files;
    std::map<fs::path, int> groups_in;
    for (const auto& group : groups) {
      files.insert(group.begin(), group.end());
      ++groups_in[group.front().parent_path()];
    }
    const Abbreviator brief(inputs_, files);
    if (!groups.empty()) {
      write_comment(
          out_, 2,
          role == SqlRole::queries
              ? "TODO: each query runs once, in order. For traffic, replace file: with mix: [{file: ...}], "
                "and add rate: 600/h or clients: 8."
              : "TODO: these scripts change data, and run once. Say when they run, as in at: \"02:00\" and "
                "every: 1d, or remove them.");
    }
    std::vector<std::string> names;
    for (const std::vector<fs::path>& group : groups) {
      const std::string fallback = role == SqlRole::queries ? "queries" : "scripts";
      const std::string folder = group.front().parent_path().filename().string();
      out_ << "  " << names.emplace_back(unique_name(folder, fallback, taken_)) << ":\n";
      if (!after.empty()) write_list(out_, 4, "after:", after);
      out_ << "    on_failure: continue\n";
      const bool shares_folder = groups_in[group.front().parent_path()] > 1;
      std::vector<std::string> paths = shares_folder ? std::vector<std::string>(group.begin(), group.end())
                                                     : names_for(group, brief, false);
      for (std::string& path : paths) path = yaml_scalar(seen_from(home_, path));
      write_list(out_, 4, "file:", paths);
    }
    return names;
  }

  const Inputs& inputs_;
  const std::vector<fs::path>& timeless_;
  const fs::path& home_;
  std::ostringstream out_;
  std::set<std::string> taken_;
};

}  // namespace

std::string sql_section(const Inputs& inputs, const fs::path& home) {
  std::vector<fs::path> files;
  for (const SqlFile& file : inputs.sql) {
    if (file.role == SqlRole::definitions) files.push_back(file.path);
  }
  std::string section = files.empty() ? "" : "sql:\n";
  for (const std::string& name : names_for(files, Abbreviator(inputs, {files.begin(), files.end()}), true)) {
    const std::string seen = seen_from(home, name), path = yaml_scalar(seen);
    if (inputs.dialect != Dialect::synapse) {
      section += fmt::format("  - {{path: {}, dialect: {}}}\n", path, name_of(inputs.dialect));
    } else {
      // Alone, a name with blanks might be taken for SQL.
      section += seen.find_first_of(" \t\n") == std::string::npos ? fmt::format("  - {}\n", path)
                                                                  : fmt::format("  - {{path: {}}}\n", path);
    }
  }
  return section;
}

std::string workloads_section(const Inputs& inputs, const std::vector<fs::path>& timeless_histories,
                              const fs::path& home) {
  return WorkloadWriter(inputs, timeless_histories, home).write();
}

}  // namespace poolsim::importing
