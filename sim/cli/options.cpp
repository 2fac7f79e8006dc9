#include "sim/cli/options.hpp"

#include <ostream>

#include <boost/program_options.hpp>
#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/report/terminal.hpp"
#include "sim/runtime/simulation.hpp"
#include "sim/scenario/quantities.hpp"

namespace poolsim {
namespace {

namespace po = boost::program_options;
using Words = std::vector<std::string>;

po::options_description options_of(const Command& command) {
  po::options_description options("Options", page_width);
  const auto once = [](const char* name) { return po::value<std::string>()->value_name(name); };
  const auto many = [](const char* name) { return po::value<Words>()->value_name(name); };
  auto add = options.add_options();
  for (const auto& [name, value_name, help, is_repeatable] : command.options) {
    if (value_name == nullptr) {
      add(name, help);
    } else if (is_repeatable) {
      add(name, many(value_name), help);
    } else {
      add(name, once(value_name), help);
    }
  }
  if (command.runs_many) {
    add("jobs", once("N"), "simulations to run at once (default: one for each core)");
  } else if (command.takes_scenario) {
    add("jobs", once("N"), "the most simulations to run at once; this command never needs more than one");
  }
  if (command.takes_scenario) {
    add("set", many("PATH=VALUE"), "change one key of the scenario; VALUE is YAML (repeatable)");
    add("with", many("FILE"), "merge an overlay over the scenario (repeatable)");
    add("seed", once("N"), "replace the scenario's seed");
    add("format", once("FORMAT"), "text (the default), json or csv");
    add("out", once("DIR"), "also write report.html, result.json and CSV files into this folder");
    add("strict", "make anything skipped an error");
  }
  add("help,h", "print this help");
  return options;
}

[[noreturn]] void refuse_option(const Command& command, const po::options_description& options,
                                const std::string& word) {
  const std::string name = word.substr(0, word.find('='));
  Words known;
  for (const auto& option : options.options()) known.push_back("--" + option->long_name());
  throw InputError({}, fmt::format("unknown option '{}' for '{}'", name, command.name), suggest(name, known));
}

struct ParsedWords {
  po::variables_map options;
  Words operands;
};

// Boost takes whatever follows an option as its value, so "--out --strict" would make a folder of that name.
void require_values(const po::parsed_options& parsed) {
  for (const po::option& option : parsed.options) {
    const bool takes_any_text = option.string_key.empty() || option.string_key == "sql";
    if (takes_any_text || option.value.empty() || !option.value.front().starts_with("--")) continue;
    throw InputError({}, fmt::format("the option '--{}' has no value", option.string_key),
                     fmt::format("give one before '{}'", option.value.front()));
  }
}

ParsedWords parse_words(const Command& command, const Words& words) {
  const po::options_description options = options_of(command);
  // An abbreviation that works today would break when an option is added.
  constexpr int style = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
  try {
    const po::parsed_options parsed = po::command_line_parser(words).options(options).style(style).run();
    require_values(parsed);
    ParsedWords result{.operands = po::collect_unrecognized(parsed.options, po::include_positional)};
    po::store(parsed, result.options);
    return result;
  } catch (const po::unknown_option& error) {
    refuse_option(command, options, error.get_option_name());
  } catch (const po::error& error) {
    throw InputError({}, error.what(), fmt::format("see 'poolsim {} --help'", command.name));
  }
}

std::uint64_t seed_option(const std::string& text) {
  try {
    return reader::parse_seed({text});
  } catch (const InputError&) {
    throw InputError({}, fmt::format("--seed cannot be '{}'", text),
                     "give a whole number from 0 to 2^64 - 1");
  }
}

Format parse_format(const std::string& text) {
  if (same_name(text, "text")) return Format::text;
  if (same_name(text, "json")) return Format::json;
  if (same_name(text, "csv")) return Format::csv;
  throw InputError({}, fmt::format("unknown --format '{}'", text), suggest(text, {"text", "json", "csv"}));
}

Backend backend_named(const std::string& name) {
  if (same_name(name, "folded")) return Backend::folded;
  if (same_name(name, "exact")) return Backend::sharing;
  if (same_name(name, "native")) return Backend::native;
  throw InputError({}, fmt::format("unknown --backend '{}'", name),
                   suggest(name, {"folded", "exact", "native"}));
}

template <class T>
std::optional<T> value_of(const po::variables_map& options, const char* name) {
  if (options.count(name) == 0) return std::nullopt;
  return options[name].as<T>();
}

void read_options(const po::variables_map& options, Arguments& arguments) {
  ScenarioInput& scenario = arguments.input.scenario;
  scenario.settings = value_of<Words>(options, "set").value_or(Words{});
  for (const std::string& file : value_of<Words>(options, "with").value_or(Words{})) {
    scenario.overlays.emplace_back(file);
  }
  if (const auto seed = value_of<std::string>(options, "seed")) scenario.seed = seed_option(*seed);
  if (const auto format = value_of<std::string>(options, "format")) arguments.format = parse_format(*format);
  if (const auto out = value_of<std::string>(options, "out")) {
    if (out->empty()) throw InputError({}, "--out is empty", "give it a folder");
    arguments.out = *out;
  }
  constexpr std::size_t most_jobs = 512;  // each holds a pipe open
  if (const auto jobs = value_of<std::string>(options, "jobs")) arguments.own["jobs"] = {*jobs};
  arguments.jobs = arguments.count("jobs", 1, most_jobs).value_or(0);
  if (const auto name = value_of<std::string>(options, backend_option.name))
    arguments.input.backend = backend_named(*name);
  arguments.input.strict = options.count("strict") > 0;
}

void read_own_options(const Command& command, const po::variables_map& options, Arguments& arguments) {
  for (const Option& option : command.options) {
    if (options.count(option.name) == 0) continue;
    const po::variable_value& given = options[option.name];
    arguments.own[option.name] = option.is_repeatable ? given.as<Words>() : Words{given.as<std::string>()};
  }
}

}  // namespace

Arguments parse_arguments(const Command& command, const Words& words) {
  const ParsedWords parsed = parse_words(command, words);
  if (parsed.options.count("help") > 0) return {.wants_help = true};
  Arguments arguments{.operands = parsed.operands};
  if (command.takes_scenario) {
    if (arguments.operands.empty()) refuse_usage(command, "the scenario file is missing");
    arguments.input.scenario.file = arguments.operands.front();
    arguments.operands.erase(arguments.operands.begin());
  }
  if (arguments.operands.size() > command.most_operands) {
    refuse_usage(command, fmt::format("unexpected argument '{}'", arguments.operands[command.most_operands]));
  }
  read_options(parsed.options, arguments);
  read_own_options(command, parsed.options, arguments);
  return arguments;
}

void write_options(std::ostream& out, const Command& command) {
  out << options_of(command);
}

}  // namespace poolsim
