#include "sim/scenario/text_file.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <fstream>

#include <fmt/core.h>

#include "models/core/diagnostics.hpp"
#include "models/core/text.hpp"

namespace poolsim::reader {
namespace {

std::string read_bytes(const std::filesystem::path& file, const Position& named_at, Bytes limit) {
  const auto check_size = [&](std::uintmax_t size) {
    if (static_cast<double>(size) <= limit.value) return;
    throw InputError(named_at, fmt::format("'{}' is larger than {}", display_name(file), format_bytes(limit)),
                     "that is the limit for such a file; shorten it, or split SQL and YAML into several");
  };
  std::error_code has_no_size;  // as a pipe has not
  if (const auto size = std::filesystem::file_size(file, has_no_size); !has_no_size) check_size(size);
  std::ifstream in(file, std::ios::binary);
  std::string bytes;
  std::array<char, 1 << 16> chunk{};
  while (in) {
    in.read(chunk.data(), chunk.size());
    bytes.append(chunk.data(), static_cast<std::size_t>(in.gcount()));
    check_size(bytes.size());
  }
  if (!in.eof()) {
    const std::string reason = lower(std::generic_category().message(errno));
    throw InputError(named_at, fmt::format("cannot read '{}': {}", display_name(file), reason),
                     "check the path; one written in a YAML file starts from that file's folder");
  }
  return bytes;
}

}  // namespace

std::filesystem::path identity_of(const std::filesystem::path& file) {
  std::error_code error;
  const std::filesystem::path real = std::filesystem::canonical(file, error);
  return error ? file : real;
}

SourceText read_text_file(const std::filesystem::path& file, const Position& named_at, Bytes limit) {
  return SourceText::whole(display_name(file), to_utf8(read_bytes(file, named_at, limit)));
}

std::optional<Position> first_control_byte(const SourceText& source) {
  const auto found = std::ranges::find_if(source.text, [](unsigned char byte) { return byte < '\t'; });
  if (found == source.text.end()) return std::nullopt;
  return source.position_of(static_cast<std::size_t>(found - source.text.begin()));
}

std::optional<Position> first_replaced_byte(const SourceText& source) {
  const std::size_t found = source.text.find(sheet::replaced_byte);
  return found == std::string::npos ? std::nullopt : std::optional(source.position_of(found));
}

}  // namespace poolsim::reader
