#include "sim/trials/trial.hpp"

#include <sstream>

#include "sim/report/json_values.hpp"
#include "sim/trials/json_skimming.hpp"

namespace poolsim::trials {

Json Trial::result_json() const {
  return result.empty() ? Json() : Json::parse(result);
}

// Steps over the other members without building them, since a report asks this of every run.
Json Trial::member_of_result(const std::string& key) const {
  const std::string wanted = one_line(key) + ':';
  int depth = 0;
  for (std::size_t at = 0; at < result.size(); at = after_token(result, at)) {
    depth += depth_change(result[at]);
    if (depth != 1 || result[at] != '"' || result.compare(at, wanted.size(), wanted) != 0) continue;
    Json member;
    std::istringstream(result.substr(at + wanted.size())) >> member;
    return member;
  }
  return {};
}

Trial trial_of_result(const std::string& label, const Json& result) {
  const Json name = result.at("scenario").value("name", Json());
  return {.variant = {.label = label},
          .name = name.is_string() ? name.get<std::string>() : label,
          .result = one_line(result),
          .samples = {figures_of(result)}};
}

}  // namespace poolsim::trials
