#pragma once

#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <string_view>

#include "models/core/source.hpp"

struct UConverter;

namespace poolsim::sheet {

inline constexpr std::string_view encoding_advice = "save it as UTF-8, or as UTF-16 with a byte-order mark";
inline constexpr std::string_view replaced_byte = "\uFFFD";

// From the encoding that the byte-order mark names, or from UTF-8 without one. Bad bytes become U+FFFD.
std::string to_utf8(std::string_view bytes);

// How messages and results name a file: never made absolute, so that they are the same on any machine.
std::string display_name(const std::filesystem::path& file);

// The lines of a file of any size, decoded as `to_utf8` does.
class Lines {
 public:
  static constexpr std::size_t longest = 8'000'000;  // bytes; command2 holds up to a million characters

  Lines(const std::filesystem::path& file, Position named_at);  // throws InputError if it cannot be read

  // The next line with its ending (LF, CRLF or CR), valid until the next call. Empty at the end of the file.
  // Throws InputError for control bytes, as in binary files, and for a line that is too long.
  std::string_view next();

  const Position& where() const { return where_; }  // of the line last given

 private:
  bool decode_more();

  using Converter = std::unique_ptr<UConverter, void (*)(UConverter*)>;
  std::ifstream in_;
  Position named_at_, where_;
  Converter from_, to_;
  std::string text_;
  std::size_t next_ = 0;
};

}  // namespace poolsim::sheet
