#include "models/pool/group_options.hpp"

#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "models/pool/workload_management.hpp"

// Every rule here is documented: "CREATE WORKLOAD GROUP".
namespace poolsim {
namespace {

using StatedOption = std::optional<Located<double>>;

struct OptionRule {
  const char* name;
  double least, most, step;
  bool is_required;
};

constexpr OptionRule min_rule{"MIN_PERCENTAGE_RESOURCE", 0, 100, 1, true};
constexpr OptionRule cap_rule{"CAP_PERCENTAGE_RESOURCE", 1, 100, 1, true};
constexpr OptionRule min_grant_rule{"REQUEST_MIN_RESOURCE_GRANT_PERCENT", 0.75, 100, 0.25, true};
constexpr OptionRule max_grant_rule{"REQUEST_MAX_RESOURCE_GRANT_PERCENT", 0.75, 100, 0, false};
constexpr OptionRule timeout_rule{"QUERY_EXECUTION_TIMEOUT_SEC", 0, std::numeric_limits<int>::max(), 1,
                                  false};

// Of two options that clash, the first that the statement has is at fault.
[[noreturn]] void reject_option(const GroupDefinition& definition, const StatedOption& first,
                                const StatedOption& second, const std::string& cause,
                                std::string suggestion) {
  const Position& where = first ? first->where : second ? second->where : definition.name.where;
  throw ManagementError(where, fmt::format("workload group '{}': {}", definition.name.value, cause),
                        std::move(suggestion));
}

void take_option(const GroupDefinition& definition, const StatedOption& option, const OptionRule& rule,
                 double& value) {
  if (!option && (definition.alters || !rule.is_required)) return;
  if (option && option->value >= rule.least && option->value <= rule.most &&
      (rule.step == 0 || std::fmod(option->value, rule.step) == 0)) {
    value = option->value;
    return;
  }
  const std::string kind = rule.step == 1   ? "a whole number"
                           : rule.step == 0 ? "a number"
                                            : fmt::format("a multiple of {}", rule.step);
  reject_option(definition, option, {},
                option ? fmt::format("{} cannot be {}", rule.name, option->value)
                       : fmt::format("{} is required", rule.name),
                fmt::format("give it {} from {} to {}", kind, rule.least, rule.most));
}

void check_together(const WorkloadGroup& group, const GroupDefinition& definition, double others_pct) {
  const auto at_most = [&](const OptionRule& lower_rule, const StatedOption& lower_option, double lower_value,
                           const OptionRule& upper_rule, const StatedOption& upper_option,
                           double upper_value) {
    if (lower_value <= upper_value) return;
    reject_option(
        definition, lower_option, upper_option,
        fmt::format("{} = {} is above {} = {}", lower_rule.name, lower_value, upper_rule.name, upper_value),
        "lower the first or raise the second");
  };
  at_most(min_rule, definition.min_pct, group.min_pct, cap_rule, definition.cap_pct, group.cap_pct);
  at_most(min_grant_rule, definition.min_grant_pct, group.min_grant_pct, cap_rule, definition.cap_pct,
          group.cap_pct);
  at_most(min_grant_rule, definition.min_grant_pct, group.min_grant_pct, max_grant_rule,
          definition.max_grant_pct, group.max_grant_pct);
  if (std::fmod(group.min_pct, group.min_grant_pct) != 0) {
    reject_option(definition, definition.min_grant_pct, definition.min_pct,
                  fmt::format("{} = {} is not a factor of {} = {}", min_grant_rule.name, group.min_grant_pct,
                              min_rule.name, group.min_pct),
                  "reserve a whole number of grants");
  }
  if (group.min_pct + others_pct > 100) {
    reject_option(definition, definition.min_pct, {},
                  fmt::format("{} = {} brings the sum over all groups to {}, above 100", min_rule.name,
                              group.min_pct, group.min_pct + others_pct),
                  fmt::format("reserve at most {}, or less for the other groups", 100 - others_pct));
  }
}

}  // namespace

WorkloadGroup with_options(WorkloadGroup group, const GroupDefinition& definition, double others_pct) {
  const bool was_fixed = group.max_grant_pct == group.min_grant_pct;
  take_option(definition, definition.min_pct, min_rule, group.min_pct);
  take_option(definition, definition.cap_pct, cap_rule, group.cap_pct);
  take_option(definition, definition.min_grant_pct, min_grant_rule, group.min_grant_pct);
  if (was_fixed) group.max_grant_pct = group.min_grant_pct;
  take_option(definition, definition.max_grant_pct, max_grant_rule, group.max_grant_pct);
  take_option(definition, definition.timeout_s, timeout_rule, group.timeout.value);
  group.importance = definition.importance.value_or(group.importance);
  check_together(group, definition, others_pct);
  return group;
}

}  // namespace poolsim
