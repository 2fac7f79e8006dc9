#include "sim/sheet/padding.hpp"

#include <algorithm>

#include "models/core/text.hpp"

namespace poolsim::sheet {
namespace {

std::string_view take_characters(std::string_view& text, std::size_t count) {
  std::size_t size = 0;
  for (; size < text.size(); ++size) {
    const bool starts_character = (static_cast<unsigned char>(text[size]) & 0xC0U) != 0x80U;
    if (starts_character && count-- == 0) break;
  }
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(size);
  return taken;
}

}  // namespace

std::optional<Padding> Padding::of_rule(std::string_view line) {
  line = line.substr(0, line.find_last_not_of(" \r\n") + 1);
  const std::size_t first_gap = line.find_first_not_of('-', line.find('-'));
  if (first_gap == std::string_view::npos) return std::nullopt;
  Padding padding;
  padding.gap_ = line[first_gap];
  while (!line.empty()) {
    const std::size_t gaps = std::min(line.find_first_not_of(padding.gap_), line.size());
    const std::size_t end = std::min(line.find_first_not_of('-', gaps), line.size());
    if (end == gaps) return std::nullopt;
    padding.spans_.push_back({gaps, end - gaps});
    line.remove_prefix(end);
  }
  return padding;
}

bool Padding::split(std::string_view line, Row& row) const {
  line = line.substr(0, line.find_last_not_of("\r\n") + 1);
  std::vector<std::string> fields;
  fields.reserve(spans_.size());
  for (const Span& span : spans_) {
    const std::string_view gaps = take_characters(line, span.gaps_before);
    // Editors strip the blanks at the end of a line, but no other separator.
    const bool is_missing = gap_ != ' ' && gaps.size() < span.gaps_before;
    if (is_missing || gaps.find_first_not_of(gap_) != std::string_view::npos) return false;
    fields.emplace_back(trim(&span == &spans_.back() ? line : take_characters(line, span.width)));
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  row.fields = std::move(fields);
  return true;
}

}  // namespace poolsim::sheet
