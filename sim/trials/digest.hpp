#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "sim/scenario/scenario.hpp"

namespace poolsim::trials {

// A 128-bit hash of a sequence of texts.
class Digest {
 public:
  Digest& add(std::string_view text);
  Digest& add_file(const std::filesystem::path& file);
  const std::string& hex() const { return hex_; }

 private:
  std::string hex_;
};

// Of the merged YAML and of all that it names: SQL, logs and the profile. `scenario` was read from `input`.
// The folder that they lie in does not count, nor do the YAML's comments.
std::string scenario_digest(const ScenarioInput& input, const Scenario& scenario);

}  // namespace poolsim::trials
