#include "sim/scenario/spliced_text.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "models/core/diagnostics.hpp"
#include "sim/scenario/sql_files.hpp"

namespace poolsim::reader {

void SplicedText::replace(std::size_t start, std::size_t end, std::string_view text) {
  copy_to(start);
  const Position where = from_.position_of(start);
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (i == 0 || text[i - 1] == '\n')
      result_.anchors.push_back({result_.text.size() + i, where.line, where.column});
  }
  result_.text += text;
  done_ = end;
  if (static_cast<double>(result_.text.size()) > largest_sql_file.value) {
    throw InputError(where,
                     fmt::format("with its variables and included files, this script is larger than {}",
                                 format_bytes(largest_sql_file)),
                     "split it");
  }
}

SourceText SplicedText::finish() {
  copy_to(from_.text.size());
  return std::move(result_);
}

void SplicedText::copy_to(std::size_t end) {
  const Position where = from_.position_of(done_);
  const std::size_t start = result_.text.size();
  result_.anchors.push_back({start, where.line, where.column});
  for (auto anchor = std::ranges::upper_bound(from_.anchors, done_, {}, &SourceText::Anchor::offset);
       anchor != from_.anchors.end() && anchor->offset < end; ++anchor)
    result_.anchors.push_back({start + anchor->offset - done_, anchor->line, anchor->column});
  result_.text.append(from_.text, done_, end - done_);
}

}  // namespace poolsim::reader
