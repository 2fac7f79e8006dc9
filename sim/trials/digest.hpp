#pragma once

#include <filesystem>
#include <set>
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

struct Fingerprint {
  std::string digest;
  std::set<std::string> files;  // that it was read from
};

// Of the merged YAML and of all that it names: SQL, logs and the profile. `scenario` was read from `input`.
// The folder that they lie in does not count, nor do the YAML's comments.
Fingerprint fingerprint_of(const ScenarioInput& input, const Scenario& scenario);

// Changes when one of the files is written to.
std::string stamp_of(const std::set<std::string>& files);

}  // namespace poolsim::trials
