#include "sim/scenario/sqlcmd.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/sql/placeholders.hpp"
#include "sim/scenario/colon_commands.hpp"
#include "sim/scenario/members.hpp"
#include "sim/scenario/spliced_text.hpp"
#include "sim/scenario/sqlproj.hpp"
#include "sim/scenario/text_file.hpp"

namespace poolsim::reader {
namespace {

constexpr std::size_t most_inclusions = 20'000, deepest_inclusion = 32;  // assumed, far above real use

using VariableValues = std::map<std::string, std::string>;  // by name in lower case

class Sqlcmd {
 public:
  Sqlcmd(const VariableValues& given, SqlFiles& files, Notes& notes)
      : given_(given), files_(files), notes_(notes) {}

  void learn_from(const SourceText& source) {
    if (!may_have_colon_command(source.text)) return;
    const std::vector<sql::Token> tokens = sql::tokenize(source.text);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const auto command = colon_command_at(std::span(tokens).subspan(i));
      if (command && command->kind == ColonCommand::Kind::set_variable)
        set_anywhere_[lower(command->name)].insert(command->argument);
    }
  }

  // The files that it includes go to `apart`; or into its own text, if that is null.
  SourceText expand(SourceText source, std::vector<SourceText>* apart) {
    set_here_.clear();
    open_files_ = {file_of({source.file})};
    apart_ = apart;
    return expanded(std::move(source));
  }

  bool has_included(const SourceText& source) const {
    return !included_.empty() && !source.typed && included_.contains(identity_of(*source.file));
  }

 private:
  const std::string* value_of(const sql::Placeholder& placeholder) {
    const std::string name = lower(placeholder.name);
    if (const auto found = given_.find(name); found != given_.end()) return &found->second;
    if (!placeholder.text.starts_with("$(")) return nullptr;
    if (const auto found = set_here_.find(name); found != set_here_.end()) return &found->second;
    const auto elsewhere = set_anywhere_.find(name);
    if (elsewhere == set_anywhere_.end() || elsewhere->second.size() > 1) return project_default(placeholder);
    notes_.assume({"variables", std::string(placeholder.text), "as another script sets it",
                   "the script that uses it has no :setvar for it"});
    return &*elsewhere->second.begin();
  }

  const std::string* project_default(const sql::Placeholder& placeholder) {
    const std::string* value =
        open_files_.back().empty() ? nullptr : projects_.find(open_files_.back(), lower(placeholder.name));
    if (value != nullptr)
      notes_.assume({"variables", std::string(placeholder.text), "its default in the .sqlproj",
                     "a deployment may give it another value; state that under `variables`"});
    return value;
  }

  std::string with_values(std::string text, const Position& where) {
    const SourceText source{std::move(text), where.file, {{0, where.line, where.column}}};
    SplicedText splice(source);
    substitute({.text = source.text}, source, splice);
    return splice.finish().text;
  }

  void substitute(const sql::Token& token, const SourceText& source, SplicedText& splice) {
    std::size_t end = 0;
    while (const auto found = sql::find_placeholder(token.text, end)) {
      const auto start = static_cast<std::size_t>(found->text.data() - token.text.data());
      end = start + found->text.size();
      if (const std::string* value = value_of(*found)) {
        splice.replace(token.offset + start, token.offset + end, *value);
      } else if (!token.is_string() || found->text.starts_with('$')) {  // other marks may be a string's own
        notes_.assume({"variables", std::string(found->text), "left as written",
                       fmt::format("it has no value; first used at {}",
                                   to_string(source.position_of(token.offset + start)))});
      }
    }
  }

  // What takes the place of the line. Nothing leaves it for the parser, which lists it as skipped.
  std::optional<std::string> include(const std::string& written, const Position& where) {
    const auto path = find_included(std::filesystem::path(file_of(where)).parent_path(), written);
    if (!path || std::ranges::count(open_files_, display_name(*path)) > 0) return std::nullopt;
    if (++inclusions_ > most_inclusions || open_files_.size() > deepest_inclusion)
      throw InputError(where, "the scripts include one another too often or too deeply",
                       "name the files under `sql` instead");
    std::optional<SourceText> text = files_.read(*path, where);
    if (!text) return std::nullopt;
    open_files_.push_back(display_name(*path));
    SourceText inner = expanded(std::move(*text));
    open_files_.pop_back();
    if (apart_ == nullptr) return inner.text + "\n";
    included_.insert(identity_of(*path));
    apart_->push_back(std::move(inner));
    return "";
  }

  std::optional<std::string> obey(const ColonCommand& command, const Position& where) {
    const std::string argument = with_values(command.argument, where), name = lower(command.name);
    if (command.kind == ColonCommand::Kind::include) return include(argument, where);
    if (given_.contains(name) && given_.at(name) != argument)
      notes_.assume({"variables", command.name, "as the scenario gives it",
                     "that overrides the :setvar at " + to_string(where)});
    set_here_[name] = argument;
    return "";
  }

  SourceText expanded(SourceText source) {
    if (!may_have_colon_command(source.text) && !sql::find_placeholder(source.text)) return source;
    const std::vector<sql::Token> tokens = sql::tokenize(source.text);
    SplicedText splice(source);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (const auto command = colon_command_at(std::span(tokens).subspan(i))) {
        if (const auto text = obey(*command, source.position_of(tokens[i].offset)))
          splice.replace(tokens[i].offset, command->end, *text);
        i += command->tokens - 1;
      } else if (tokens[i].text.starts_with('@') && tokens[i].kind == sql::TokenKind::word) {
        // The dot that marks @schema.table is the next token.
        substitute({.text = std::string_view(source.text).substr(tokens[i].offset, tokens[i].text.size() + 1),
                    .offset = tokens[i].offset},
                   source, splice);
      } else {
        substitute(tokens[i], source, splice);
      }
    }
    return splice.finish();
  }

  const VariableValues& given_;
  SqlFiles& files_;
  Notes& notes_;
  std::map<std::string, std::set<std::string>> set_anywhere_;
  VariableValues set_here_;
  ProjectDefaults projects_;
  std::vector<std::string> open_files_;
  std::vector<SourceText>* apart_ = nullptr;
  std::set<std::filesystem::path> included_;
  std::size_t inclusions_ = 0;
};

// An included file counts where it is included, once for each text that its variables give it.
std::vector<SourceText> expand_definitions(std::vector<SourceText> sources, Sqlcmd& sqlcmd) {
  std::vector<std::vector<SourceText>> results(sources.size());
  std::vector<std::size_t> order(sources.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(),
                        [&](std::size_t i) { return may_have_colon_command(sources[i].text); });
  for (const std::size_t i : order) {
    if (sqlcmd.has_included(sources[i])) continue;
    SourceText own = sqlcmd.expand(std::move(sources[i]), &results[i]);
    results[i].push_back(std::move(own));
  }
  std::vector<SourceText> expanded;
  std::set<std::pair<std::string, std::size_t>> seen;
  for (std::vector<SourceText>& result : results) {
    for (SourceText& source : result) {
      if (source.typed || seen.emplace(file_of({source.file}), std::hash<std::string>()(source.text)).second)
        expanded.push_back(std::move(source));
    }
  }
  return expanded;
}

VariableValues read_variable_values(const Node* map, Notes& notes) {
  VariableValues values;
  for (const Node* variable : named_members(map, notes)) {
    const std::string& key = variable->key.value;
    const auto marked = sql::placeholder_at(key, 0);
    const std::string_view name =
        marked ? marked->name : std::string_view(key).substr(key.starts_with('@') ? 1 : 0);
    if (expect_scalar(*variable, key, notes)) values[lower(name)] = variable->text;
  }
  return values;
}

}  // namespace

void expand_scripts(const Node* variables, Scenario& scenario, SqlFiles& files, Notes& notes) {
  const VariableValues given = read_variable_values(variables, notes);
  Sqlcmd sqlcmd(given, files, notes);
  for (const SourceText& source : scenario.definitions) sqlcmd.learn_from(source);
  scenario.definitions = expand_definitions(std::move(scenario.definitions), sqlcmd);
  const auto expand = [&](std::vector<Entry>& entries) {
    for (Entry& entry : entries) entry.sql = sqlcmd.expand(std::move(entry.sql), nullptr);
  };
  for (Workload& workload : scenario.workloads) expand(workload.entries);
  for (StandIn& procedure : scenario.procedures) expand(procedure.steps);
}

}  // namespace poolsim::reader
