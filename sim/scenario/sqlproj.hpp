#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace poolsim::reader {

// The defaults that SSDT projects give their SQLCMD variables.
class ProjectDefaults {
 public:
  // From the nearest .sqlproj in the script's folder or above it. Null if that gives none.
  const std::string* find(const std::filesystem::path& script, const std::string& lower_case_name);

 private:
  using Values = std::map<std::string, std::string>;

  const Values& of_folder(const std::filesystem::path& folder);

  std::map<std::filesystem::path, Values> by_folder_;
};

}  // namespace poolsim::reader
