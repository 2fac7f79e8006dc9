#include "sim/trials/variant.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "models/catalog/design.hpp"
#include "models/core/credentials.hpp"
#include "models/core/text.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim::trials {
namespace {

// The offset of the quote that closes the one at `open`; the text's size if there is none.
std::size_t closing_quote(std::string_view text, std::size_t open) {
  std::size_t at = open + 1;
  for (; at < text.size() && text[at] != text[open]; ++at) {
    if (text[at] == '\\' && text[open] == '"') ++at;
  }
  return std::min(at, text.size());
}

// An apostrophe after a letter is part of a word, unless it opens one of T-SQL's N'strings'.
bool opens_quote(std::string_view text, std::size_t at) {
  const auto follows_word = [&](std::size_t i) {
    return i > 0 && std::isalnum(static_cast<unsigned char>(text[i - 1])) != 0;
  };
  if (text[at] != '"' && text[at] != '\'') return false;
  return !follows_word(at) || (text[at - 1] == 'N' && !follows_word(at - 1));
}

std::vector<std::string> split_outside_brackets(std::string_view text, char separator,
                                                const Position& where) {
  constexpr std::string_view opening = "([{", closing = ")]}";
  const auto refuse = [&](char mark) {
    throw InputError(where, fmt::format("the {} has no partner", mark),
                     "close it, or put the value in quotes");
  };
  std::vector<std::string> parts;
  std::string open;
  std::size_t start = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char mark = text[at];
    if (opens_quote(text, at)) {
      at = closing_quote(text, at);
      if (at == text.size()) refuse(mark);
    } else if (opening.find(mark) != std::string_view::npos) {
      open.push_back(mark);
    } else if (const std::size_t kind = closing.find(mark); kind != std::string_view::npos) {
      if (!open.ends_with(opening[kind])) refuse(mark);
      open.pop_back();
    } else if (mark == separator && open.empty()) {
      parts.emplace_back(trim(text.substr(start, at - start)));
      start = at + 1;
    }
  }
  if (!open.empty()) refuse(open.back());
  parts.emplace_back(trim(text.substr(start)));
  return parts;
}

// As --set reads it: a name in double quotes may hold an equals sign.
std::optional<Setting> split_setting(std::string_view text) {
  bool is_quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    is_quoted = is_quoted != (text[at] == '"');
    if (text[at] == '=' && !is_quoted)
      return Setting{std::string(trim(text.substr(0, at))), std::string(trim(text.substr(at + 1)))};
  }
  return std::nullopt;
}

std::string path_identity(const std::string& path) {
  return lower(join(split_name(path), "."));
}

Position place_of_axis(const std::string& path) {
  return in_file("--vary " + mask_credentials(path));
}

Axis parse_axis(const std::string& text) {
  const std::optional<Setting> written = split_setting(text);
  const Position where = place_of_axis(written ? written->path : text);
  if (!written || written->path.empty())
    throw InputError(where, "this is not PATH=A,B,C", "write it like --vary pool.level=DW500c,DW1000c");
  Axis axis{written->path, split_outside_brackets(written->value, ',', where)};
  std::set<std::string> seen;
  for (const std::string& value : axis.values) {
    if (value.empty()) {
      throw InputError(where, fmt::format("value {} is empty", seen.size() + 1),
                       "give one or drop the comma; null removes the key");
    }
    if (!seen.insert(lower(value)).second)
      throw InputError(where, fmt::format("'{}' is given twice", mask_credentials(value)), "give it once");
  }
  return axis;
}

void check_size(const std::vector<Axis>& axes) {
  double count = 1;
  std::vector<std::string> sizes;
  sizes.reserve(axes.size());
  for (const Axis& axis : axes) {
    count *= static_cast<double>(axis.values.size());
    sizes.push_back(std::to_string(axis.values.size()));
  }
  if (count <= most_variants) return;
  throw InputError(in_file("--vary"),
                   fmt::format("too many combinations: {} values make {:.12g}, and the limit is {}",
                               join(sizes, " x "), count, most_variants),
                   "vary fewer values, and then refine around the best");
}

bool has_value(const Variant& variant, const std::string& wanted) {
  const std::optional<Setting> named = split_setting(wanted);
  return std::ranges::any_of(variant.settings, [&](const Setting& setting) {
    return same_name(setting.value, wanted) ||
           (named && same_name(setting.value, named->value) &&
            ("." + path_identity(setting.path)).ends_with("." + path_identity(named->path)));
  });
}

std::string last_parts(const std::string& path, std::size_t count) {
  const std::vector<std::string> parts = split_name(path);
  return join({parts.end() - static_cast<std::ptrdiff_t>(std::min(count, parts.size())), parts.end()}, ".");
}

}  // namespace

StudyInput input_of(const StudyInput& base, const Variant& variant) {
  StudyInput input{.scenario = base.scenario, .strict = base.strict, .backend = base.backend};
  ScenarioInput& scenario = input.scenario;
  if (variant.file) scenario.file = *variant.file;
  scenario.overlays.insert(scenario.overlays.end(), variant.overlays.begin(), variant.overlays.end());
  for (const auto& [path, value] : variant.settings)
    scenario.settings.push_back(fmt::format("{}={}", path, value));
  return input;
}

std::vector<Axis> parse_axes(const std::vector<std::string>& varied, const std::vector<std::string>& fixed) {
  std::set<std::string> set_paths, varied_paths;
  for (const std::string& text : fixed) {
    if (const auto setting = split_setting(text)) set_paths.insert(path_identity(setting->path));
  }
  std::vector<Axis> axes;
  for (const std::string& text : varied) {
    const std::string& path = axes.emplace_back(parse_axis(text)).path;
    if (set_paths.contains(path_identity(path)))
      throw InputError(place_of_axis(path), "--set or --seed also gives this path", "drop one of the two");
    if (!varied_paths.insert(path_identity(path)).second)
      throw InputError(place_of_axis(path), "this path is varied twice", "list all its values in one --vary");
  }
  check_size(axes);
  return axes;
}

std::vector<std::string> short_paths(const std::vector<std::string>& paths) {
  std::vector<std::string> names;
  names.reserve(paths.size());
  for (const std::string& path : paths) {
    // A list's number, `by`, `at` or `to` says little alone.
    std::size_t count = last_parts(path, 1).size() <= 2 ? 2 : 1;
    const auto is_alike = [&](const std::string& other) {
      return &other != &path && same_name(last_parts(other, count), last_parts(path, count));
    };
    while (count < split_name(path).size() && std::ranges::any_of(paths, is_alike)) ++count;
    names.push_back(last_parts(path, count));
  }
  return names;
}

std::vector<Variant> combinations(const std::vector<Axis>& axes) {
  if (axes.empty()) return {{.label = "unchanged"}};
  std::vector<std::string> paths(axes.size());
  std::ranges::transform(axes, paths.begin(), &Axis::path);
  const std::vector<std::string> names = short_paths(paths);
  std::vector<Variant> variants(1);
  for (std::size_t a = 0; a < axes.size(); ++a) {
    std::vector<Variant> longer;
    for (const Variant& shorter : variants) {
      for (const std::string& value : axes[a].values) {
        Variant& variant = longer.emplace_back(shorter);
        variant.settings.push_back({axes[a].path, value});
        variant.label += (a == 0 ? "" : ", ") + mask_credentials(fmt::format("{}={}", names[a], value));
      }
    }
    variants = std::move(longer);
  }
  return variants;
}

std::size_t find_baseline(const std::vector<Variant>& variants, const std::string& text) {
  const Position where = in_file("--baseline");
  auto found = std::ranges::find_if(variants, [&](const Variant& one) { return same_name(one.label, text); });
  if (found == variants.end()) {
    const std::vector<std::string> wanted = split_outside_brackets(text, ',', where);
    found = std::ranges::find_if(variants, [&](const Variant& one) {
      return std::ranges::all_of(wanted, [&](const std::string& value) { return has_value(one, value); });
    });
  }
  if (found != variants.end()) return static_cast<std::size_t>(found - variants.begin());
  const double number = parse_number(text).value_or(0);
  if (number >= 1 && number <= static_cast<double>(variants.size()) && number == std::floor(number))
    return static_cast<std::size_t>(number) - 1;
  throw InputError(where, fmt::format("no variant is '{}'", mask_credentials(text)),
                   fmt::format("name one by its values, as in '{}', or by its number from 1 to {}",
                               clipped(variants.back().label, page_width), variants.size()));
}

}  // namespace poolsim::trials
