#pragma once

#include <cstddef>
#include <string_view>

#include "models/core/source.hpp"

namespace poolsim::reader {

// Text that is put together from pieces, each of which keeps its place in `from`.
class SplicedText {
 public:
  explicit SplicedText(const SourceText& from)
      : from_(from), result_{.file = from.file, .typed = from.typed} {}

  void replace(std::size_t start, std::size_t end, std::string_view text);  // by rising `start`
  SourceText finish();

 private:
  void copy_to(std::size_t end);

  const SourceText& from_;
  SourceText result_;
  std::size_t done_ = 0;
};

}  // namespace poolsim::reader
