#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <utility>

namespace poolsim::trials {

// A folder of finished simulations, one file for each. A key names all of a simulation's input; the program
// itself is added to it here.
class SavedRuns {
 public:
  explicit SavedRuns(std::filesystem::path folder) : folder_(std::move(folder)) {}

  void create_folder() const;  // throws InputError

  std::optional<std::string> find(const std::string& key);  // nothing if it is damaged
  void save(const std::string& key, const std::string& answer) const;

  // Those that `find` was never asked for. For when a study has ended, and needs no others.
  void remove_unused() const;

 private:
  std::filesystem::path folder_;
  std::set<std::string> used_;  // names of files
};

}  // namespace poolsim::trials
