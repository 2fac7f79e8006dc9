#include "sim/sheet/decoding.hpp"

#include <cerrno>
#include <cstring>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>
#include <unicode/ucnv.h>

#include "models/core/diagnostics.hpp"
#include "models/core/text.hpp"

namespace poolsim::sheet {
namespace {

constexpr std::size_t chunk_bytes = 1 << 16;

// The encoding that the mark names, which is then taken off `bytes`.
const char* take_mark(std::string_view& bytes, UErrorCode& status) {
  int32_t mark = 0;
  const char* encoding =
      ucnv_detectUnicodeSignature(bytes.data(), static_cast<int32_t>(bytes.size()), &mark, &status);
  bytes.remove_prefix(static_cast<std::size_t>(mark));
  return encoding != nullptr ? encoding : "UTF-8";
}

void check_icu(UErrorCode status) {
  if (U_FAILURE(status)) throw std::runtime_error(fmt::format("ICU: {}", u_errorName(status)));
}

}  // namespace

std::string to_utf8(std::string_view bytes) {
  if (bytes.empty()) return {};
  UErrorCode status = U_ZERO_ERROR;
  std::string text(4 * bytes.size(), '\0');
  const char* encoding = take_mark(bytes, status);
  const int32_t length = ucnv_convert("UTF-8", encoding, text.data(), static_cast<int32_t>(text.size()),
                                      bytes.data(), static_cast<int32_t>(bytes.size()), &status);
  check_icu(status);
  return text.substr(0, static_cast<std::size_t>(length));
}

std::string display_name(const std::filesystem::path& file) {
  return to_utf8(file.lexically_normal().generic_string());
}

Lines::Lines(const std::filesystem::path& file, Position named_at)
    : in_(file, std::ios::binary),
      named_at_(std::move(named_at)),
      where_{in_file(display_name(file)).file, 0, 1},
      from_(nullptr, ucnv_close),
      to_(nullptr, ucnv_close) {
  decode_more();
}

bool Lines::decode_more() {
  if (in_.eof()) return false;
  std::string chunk(chunk_bytes, '\0');
  in_.read(chunk.data(), chunk_bytes);
  if (!in_ && !in_.eof()) {
    throw InputError(
        named_at_,
        fmt::format("cannot read '{}': {}", file_of(where_), lower(std::generic_category().message(errno))),
        "check the path; one written in a YAML file starts from that file's folder");
  }
  std::string_view bytes(chunk.data(), static_cast<std::size_t>(in_.gcount()));
  UErrorCode status = U_ZERO_ERROR;
  if (!from_) {
    from_.reset(ucnv_open(take_mark(bytes, status), &status));
    to_.reset(ucnv_open("UTF-8", &status));
  }
  text_.erase(0, std::exchange(next_, 0));
  const std::size_t kept = text_.size();
  text_.resize(kept + 4 * (bytes.size() + 4));
  char* out = text_.data() + kept;
  const char* source = bytes.data();
  // With room for all the output, the pivot is empty between calls; the converters keep a split character.
  std::u16string pivot(1024, u'\0');
  char16_t *pivot_from = pivot.data(), *pivot_to = pivot.data();
  ucnv_convertEx(to_.get(), from_.get(), &out, text_.data() + text_.size(), &source, source + bytes.size(),
                 pivot.data(), &pivot_from, &pivot_to, pivot.data() + pivot.size(), 0,
                 static_cast<UBool>(in_.eof()), &status);
  check_icu(status);
  text_.resize(static_cast<std::size_t>(out - text_.data()));
  return true;
}

std::string_view Lines::next() {
  ++where_.line;
  constexpr const char* ends_and_controls = "\n\r\1\2\3\4\5\6\7\b";  // and the zero byte
  std::size_t size = 0;
  do {
    size += std::strcspn(text_.c_str() + next_ + size, ends_and_controls);
    if (size > longest) {
      throw InputError(where_, fmt::format("this line is longer than {}", format_bytes({longest})),
                       "export text with one row to a line");
    }
  } while (next_ + size + 1 >= text_.size() && decode_more());  // a CR may have its LF in the next chunk

  const std::string_view rest = std::string_view(text_).substr(next_);
  if (size < rest.size() && rest[size] < '\t')
    throw InputError(where_, "this is not a text file", fmt::format("export CSV, and {}", encoding_advice));
  const std::string_view line = rest.substr(0, size + (rest.substr(size).starts_with("\r\n") ? 2 : 1));
  next_ += line.size();
  return line;
}

}  // namespace poolsim::sheet
