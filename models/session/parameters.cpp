#include "models/session/parameters.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "models/catalog/unnamed.hpp"
#include "models/core/clock_words.hpp"
#include "models/core/credentials.hpp"
#include "models/core/text.hpp"
#include "models/session/context.hpp"
#include "models/session/strata.hpp"

namespace poolsim {
namespace {

std::string variable_for(const Parameter& parameter) {
  return "@" + lower(parameter.name.value);
}

// Digits after a leading zero are a code, as in 007.
std::optional<double> listed_number(std::string_view text) {
  const bool is_code = text.size() > 1 && text[0] == '0' && text[1] != '.';
  return is_code ? std::nullopt : parse_number(text);
}

// As the same literal in SQL would be typed.
Variable listed_value(const Word& word, Instant now) {
  const auto typed = [](DataType type, Value value) {
    return Variable{.type = type, .value = std::move(value), .is_parameter = true};
  };
  if (const auto clock = read_clock(word, now))
    return typed({clock->is_day ? TypeKind::date : TypeKind::datetime}, clock->at);
  if (same_name(word.value, "null")) return typed({}, {});
  if (const auto number = listed_number(word.value)) {
    for (const TypeKind kind : {TypeKind::integer, TypeKind::bigint}) {
      if (convert(*number, {kind}) == Value(*number)) return typed({kind}, *number);
    }
    return typed({TypeKind::floating}, *number);
  }
  return typed({TypeKind::varchar, std::max(1, static_cast<int>(word.value.size()))}, word.value);
}

TableColumn source_column(const Word& written, const Schema& schema) {
  std::vector<std::string> parts = split_name(written.value);
  if (parts.size() < 2) {
    throw InputError(written.where, fmt::format("'{}' does not name a table and a column", written.value),
                     "write it like Sales.Customer.CustomerID");
  }
  const std::string column = parts.back();
  parts.pop_back();
  const std::string key = object_key(parts);
  const std::string table = join(parts, ".");
  const auto found = schema.table_index.find(key);
  if (found == schema.table_index.end()) {
    if (schema.broken.contains(key)) throw InputError(std::vector<Diagnostic>());
    if (schema.views.contains(key))
      throw InputError(written.where, table + " is a view, not a table", "name the table's column behind it");
    std::vector<std::string> known;
    for (const TableDesign& design : schema.tables) known.push_back(design.name);
    throw InputError(written.where, fmt::format("unknown table '{}'", table), suggest(table, known));
  }
  const TableDesign& design = schema.tables[found->second];
  if (const auto place = design.find_column(column)) return {found->second, *place};
  throw InputError(written.where, fmt::format("{} has no column '{}'", design.name, column),
                   suggest(column, design.column_names()));
}

// The value of a random row that is not NULL; nothing if all are.
std::optional<double> drawn_tick(const Values& values, double rows, Key key) {
  const double filled = values.total_share() - values.nulls;
  double left = key.uniform() * filled;
  const Band* drawn = nullptr;
  for (const Band& band : values.bands) {
    if (band.share <= 0) continue;
    drawn = &band;
    left -= band.share;
    if (left < 0) break;
  }
  if (drawn == nullptr) return std::nullopt;
  // Few rows hold only some of the values that they could.
  const double possible = std::max(1.0, std::round(drawn->distinct));
  const double present = rows > 0 ? std::clamp(std::round(rows * drawn->share), 1.0, possible) : possible;
  return drawn->tick_of_key(
      std::floor(std::floor(key.with("within").uniform() * present) * possible / present));
}

// Nothing if the values are about equally common.
std::optional<double> hottest_tick(const Values& values) {
  constexpr double least_excess = 1.1;  // assumed: over the mean value's share
  const auto share_of_one = [](const Band& band) { return band.share / std::max(1.0, band.distinct); };
  const auto hottest = std::ranges::max_element(values.bands, {}, share_of_one);
  if (hottest == values.bands.end() ||
      share_of_one(*hottest) * values.distinct() <= least_excess * (values.total_share() - values.nulls))
    return std::nullopt;
  return hottest->tick_of_key(0);
}

Value value_for_tick(const Values& values, double tick) {
  if (auto value = values.value_at(tick)) return *value;
  const double index = std::max(0.0, tick - first_unnamed);
  return values.axis.kind == Axis::Kind::text ? unnamed_text(index) : values.axis.value_at(index + 1);
}

Variable drawn_from_column(const Parameter& parameter, Key key, const Context& context) {
  const Warehouse& warehouse = context.warehouse();
  const Word& written = *parameter.from_column;
  std::vector<std::string> parts = split_name(written.value);
  parts.pop_back();
  if (!warehouse.catalog.schema.table_index.contains(object_key(parts))) refuse_missing({parts});
  const TableColumn at = source_column(written, warehouse.catalog.schema);
  const StoredTable& table = warehouse.tables[at.table];
  const Values& values = *table.contents.columns[at.column].values;
  const auto rows = static_cast<double>(table.contents.rows);
  const bool draws_once = context.shared.settings.draws_once;
  const auto hottest = draws_once ? hottest_tick(values) : std::nullopt;
  const auto tick = hottest ? hottest : drawn_tick(values, rows, key);
  if (rows <= 0) {
    context.assume("params." + parameter.name.value, tick ? "the values that the column is to hold" : "NULL",
                   table.design.name + " was empty when the value was drawn");
  }
  Variable variable{.type = table.design.columns[at.column].type, .value = Value(), .is_parameter = true};
  if (!tick) return variable;
  variable.value = value_for_tick(values, *tick);
  if (draws_once) {
    const bool is_secret =
        is_secret_name(parameter.name.value) || is_secret_name(table.design.columns[at.column].name);
    context.assume("params." + parameter.name.value,
                   is_secret ? "***" : mask_credentials(to_string(*variable.value)),
                   fmt::format("{} value of {}; a run draws one for each arrival",
                               hottest ? "the most common" : "a random", written.value));
  }
  variable.stratum = with_rank_class(with_weight_class(Key(0), values, rows, *tick), values, *tick).bits();
  return variable;
}

}  // namespace

Variables declare_parameters(std::span<const Parameter> params, const Schema& schema, Instant start,
                             std::vector<Diagnostic>& faults) {
  Variables variables;
  for (const Parameter& parameter : params) {
    Variable& variable = variables[variable_for(parameter)] = {.value = Value()};
    try {
      std::optional<DataType> type;
      if (parameter.from_column) {
        const TableColumn at = source_column(*parameter.from_column, schema);
        type = schema.tables[at.table].columns[at.column].type;
      } else if (parameter.values.empty()) {
        throw InputError(parameter.name.where, fmt::format("'{}' has no value", parameter.name.value),
                         "give a value, a list of them, or from_column");
      }
      for (const Word& word : parameter.values) {
        const Variable one = listed_value(word, start);
        if (!is_null(*one.value)) type = type ? common_type(*type, one.type) : one.type;
      }
      if (type) variable = {.type = *type, .is_parameter = true};
    } catch (const InputError& error) {
      faults.insert(faults.end(), error.diagnostics().begin(), error.diagnostics().end());
    }
  }
  return variables;
}

std::vector<Variables> with_listed_values(std::span<const Parameter> params, const Variables& variables,
                                          Instant start) {
  // Of a longer list, the rest are met in the run, where a bad one fails its request.
  constexpr std::size_t most_tried = 100;
  std::vector<Variables> trials;
  for (const Parameter& parameter : params) {
    const auto declared = variables.find(variable_for(parameter));
    if (declared == variables.end() || !declared->second.is_parameter) continue;
    for (std::size_t i = 0; i < std::min(parameter.values.size(), most_tried); ++i)
      trials.emplace_back(variables)[declared->first] = listed_value(parameter.values[i], start);
  }
  return trials;
}

Variables draw_parameters(std::span<const Parameter> params, const Context& context) {
  // Assumed: up to so many listed values are each costed as itself.
  constexpr std::size_t most_exact = 16;
  Variables variables;
  for (const Parameter& parameter : params) {
    const std::string name = variable_for(parameter);
    const Key key = context.arrival.with(name);
    Variable& variable = variables[name];
    if (parameter.from_column) {
      variable = drawn_from_column(parameter, key, context);
      continue;
    }
    const auto pick = static_cast<std::size_t>(key.uniform() * static_cast<double>(parameter.values.size()));
    variable = listed_value(parameter.values.at(pick), context.now);
    // By its place, since a value that the scenario lists may be a credential.
    if (context.shared.settings.draws_once && parameter.values.size() > 1) {
      context.assume("params." + parameter.name.value,
                     fmt::format("value {} of its {}", pick + 1, parameter.values.size()),
                     "a run draws one for each arrival");
    }
    if (parameter.values.size() > most_exact) variable.stratum = pick;
  }
  return variables;
}

}  // namespace poolsim
