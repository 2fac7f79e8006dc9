#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace poolsim::trials {

// A folder of finished simulations, one file for each. A key names all of a simulation's input; the program
// itself is added to it here.
class SavedRuns {
 public:
  explicit SavedRuns(std::filesystem::path folder);  // throws InputError if it cannot be made

  std::optional<std::string> find(const std::string& key) const;  // nothing if it is damaged
  void save(const std::string& key, const std::string& answer) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace poolsim::trials
