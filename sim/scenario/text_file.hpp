#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "models/core/source.hpp"
#include "models/core/units.hpp"
#include "sim/sheet/decoding.hpp"

namespace poolsim::reader {

using sheet::display_name;
using sheet::encoding_advice;
using sheet::to_utf8;

// The same for every name of one file.
std::filesystem::path identity_of(const std::filesystem::path& file);

// Throws InputError, at `named_at`, if the file cannot be read or is larger than `limit`.
SourceText read_text_file(const std::filesystem::path& file, const Position& named_at, Bytes limit);

std::optional<Position> first_control_byte(const SourceText& source);  // as in binary files
std::optional<Position> first_replaced_byte(const SourceText& source);

}  // namespace poolsim::reader
