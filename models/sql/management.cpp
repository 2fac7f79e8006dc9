// Statements on workload groups, classifiers, roles and the database.
#include <set>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/sql/statements.hpp"

namespace poolsim::sql {
namespace {

// WITH (name = value, ...). The service's own syntax makes the commas optional.
template <class Read>
void for_each_setting(Cursor& in, Keys names, Read read) {
  in.expect("WITH");
  in.expect("(");
  std::set<std::string_view> seen;
  do {
    const Position where = in.where();
    const std::string_view name = in.expect_one_of(names);
    if (!seen.insert(name).second)
      throw InputError(where, fmt::format("{} is stated twice", name), "keep one");
    in.expect("=");
    read(name);
  } while (in.accept(",") || !in.accept(")"));
}

Located<double> parse_setting_number(Cursor& in) {
  const Position where = in.where();
  const double sign = in.accept("-") ? -1 : 1;
  const std::optional<double> number = parse_number(in.peek().text);
  if (!number || !in.peek().is_literal()) in.fail_expecting("a number", "write it without quotes");
  in.take();
  return {sign * *number, where};
}

Importance parse_importance(Cursor& in) {
  const Identifier word = parse_name_or_string(in);
  for (const Importance importance : {Importance::low, Importance::below_normal, Importance::normal,
                                      Importance::above_normal, Importance::high}) {
    if (same_name(word.value, to_string(importance))) return importance;
  }
  throw InputError(word.where, "this is no importance",
                   "write LOW, BELOW_NORMAL, NORMAL, ABOVE_NORMAL or HIGH");
}

GroupDefinition parse_group(Cursor& in, bool alters) {
  GroupDefinition group{.name = parse_identifier(in), .alters = alters};
  for_each_setting(
      in,
      {"MIN_PERCENTAGE_RESOURCE", "CAP_PERCENTAGE_RESOURCE", "REQUEST_MIN_RESOURCE_GRANT_PERCENT",
       "REQUEST_MAX_RESOURCE_GRANT_PERCENT", "IMPORTANCE", "QUERY_EXECUTION_TIMEOUT_SEC"},
      [&](std::string_view name) {
        if (name == "IMPORTANCE") {
          group.importance = parse_importance(in);
          return;
        }
        (name.starts_with("MIN")           ? group.min_pct
         : name.starts_with("CAP")         ? group.cap_pct
         : name.starts_with("REQUEST_MIN") ? group.min_grant_pct
         : name.starts_with("REQUEST_MAX") ? group.max_grant_pct
                                           : group.timeout_s) = parse_setting_number(in);
      });
  return group;
}

Seconds parse_window_edge(Cursor& in) {
  const Identifier text = parse_name_or_string(in);
  if (const auto time = parse_time_of_day(text.value); time && *time < one_day) return *time;
  throw InputError(text.where, "this is no time of day", "write it as 'HH:MM', in UTC");
}

Classifier parse_classifier(Cursor& in) {
  Classifier classifier{.name = parse_identifier(in)};
  std::optional<Seconds> start, end;
  for_each_setting(
      in,
      {"WORKLOAD_GROUP", "MEMBERNAME", "WLM_LABEL", "WLM_CONTEXT", "START_TIME", "END_TIME", "IMPORTANCE"},
      [&](std::string_view name) {
        if (name == "IMPORTANCE") {
          classifier.importance = parse_importance(in);
        } else if (name.ends_with("TIME")) {
          (name == "START_TIME" ? start : end) = parse_window_edge(in);
        } else if (name.starts_with("WLM")) {
          (name == "WLM_LABEL" ? classifier.label : classifier.context) = parse_name_or_string(in).value;
        } else if (name == "MEMBERNAME") {
          classifier.member = parse_name_or_string(in).value;
        } else {
          classifier.group = parse_name_or_string(in);
        }
      });
  if (start.has_value() != end.has_value())
    throw InputError(classifier.name.where, "START_TIME and END_TIME go together", "state both, or neither");
  if (start && end) classifier.window = {*start, *end};
  return classifier;
}

std::optional<StatementBody> parse_role_change(Cursor& in) {
  Membership change{.role = parse_identifier(in)};
  change.adds = in.accept({"ADD", "MEMBER"});
  if (!change.adds && !in.accept({"DROP", "MEMBER"})) return std::nullopt;
  change.member = parse_identifier(in);
  return Manage{std::move(change)};
}

std::optional<StatementBody> parse_database_change(Cursor& in) {
  in.take();  // a scenario has one database, whatever its name
  if (in.accept({"SET", "RESULT_SET_CACHING"}))
    return AlterDatabase{.result_cache = in.expect_one_of({"ON", "OFF"}) == "ON"};
  if (!in.accept({"MODIFY", "("})) return std::nullopt;
  AlterDatabase alter;
  do {
    const bool is_level = in.accept({"SERVICE_OBJECTIVE", "="});
    const Identifier value = is_level ? parse_name_or_string(in) : parse_hint(in);
    if (is_level) alter.level = parse_service_level(value.value, value.where);
  } while (in.accept(","));
  in.expect(")");
  return alter.level ? std::optional<StatementBody>(alter) : std::nullopt;
}

}  // namespace

std::optional<StatementBody> parse_management(Cursor& in) {
  if (in.accept({"CREATE", "WORKLOAD", "GROUP"})) return Manage{parse_group(in, false)};
  if (in.accept({"ALTER", "WORKLOAD", "GROUP"})) return Manage{parse_group(in, true)};
  if (in.accept({"DROP", "WORKLOAD", "GROUP"})) return Manage{DropGroup{parse_identifier(in)}};
  if (in.accept({"CREATE", "WORKLOAD", "CLASSIFIER"})) return Manage{parse_classifier(in)};
  if (in.accept({"DROP", "WORKLOAD", "CLASSIFIER"})) return Manage{DropClassifier{parse_identifier(in)}};
  if (in.accept({"ALTER", "ROLE"})) return parse_role_change(in);
  if (in.accept({"ALTER", "DATABASE"})) return parse_database_change(in);
  return std::nullopt;
}

std::optional<Manage> membership_of(const Execute& call) {
  const auto* name = std::get_if<Name>(&call.procedure);
  const std::string procedure = name != nullptr ? lower(name->parts.back()) : "";
  if (procedure != "sp_addrolemember" && procedure != "sp_droprolemember") return std::nullopt;
  const auto constant = [&](std::size_t position, std::string_view parameter) -> Identifier {
    if (auto value = constant_argument(call, position, parameter); value && call.arguments.size() == 2)
      return std::move(*value);
    throw InputError(name->where, procedure + " needs a role and a member, both as constants",
                     "write EXEC " + procedure + " 'largerc', 'loader'");
  };
  return Manage{
      Membership{constant(0, "@rolename"), constant(1, "@membername"), procedure == "sp_addrolemember"}};
}

}  // namespace poolsim::sql
