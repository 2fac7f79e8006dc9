#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/study/study.hpp"

namespace poolsim::trials {

struct Setting {
  std::string path, value;  // as in --set PATH=VALUE
  bool operator==(const Setting&) const = default;
};

// One form of a scenario. Its overlays and settings come after those of the study's input.
struct Variant {
  std::string label;
  std::vector<Setting> settings;
  std::vector<std::filesystem::path> overlays;
  std::optional<std::filesystem::path> file;  // another scenario, in place of the study's
};

StudyInput input_of(const StudyInput& base, const Variant& variant);

// One --vary PATH=A,B,C.
struct Axis {
  std::string path;
  std::vector<std::string> values;
};

// A study keeps the whole result of each variant.
inline constexpr std::size_t most_variants = 5'000;

// Commas inside (), [], {} and quotes do not split. Throws InputError for an empty or repeated value, a path
// given twice, a path that one of `fixed` (the --set options) also sets, or too many combinations.
std::vector<Axis> parse_axes(const std::vector<std::string>& varied, const std::vector<std::string>& fixed);

// Every combination; the last axis changes fastest. Without axes, the unchanged scenario.
std::vector<Variant> combinations(const std::vector<Axis>& axes);

// For each path, the shortest end of it that tells it from the others: level, partition.by.
std::vector<std::string> short_paths(const std::vector<std::string>& paths);

// The index that --baseline names: a label; or values (VALUE or PATH=VALUE, with commas between), whose
// first match is taken; or else a number from 1. Throws InputError.
std::size_t find_baseline(const std::vector<Variant>& variants, const std::string& text);

}  // namespace poolsim::trials
