#pragma once

#include <array>
#include <string>
#include <vector>

#include "sim/import/exports.hpp"
#include "sim/sheet/moments.hpp"

namespace poolsim::importing {

// Respells a profile's values as a scenario does, however the export spelt them.
class ProfileValues {
 public:
  // What one value leaves open, such as day against month, the others in `profiles` settle.
  explicit ProfileValues(const std::vector<ColumnProfile>& profiles);

  // Throws InputError.
  std::string respelt(const Word& written, const Column& column) const;

 private:
  void learn_from(const std::string& text);
  std::string number(const Word& written, const Column& column) const;
  std::string moment(const Word& written, const Column& column) const;

  std::array<bool, 3> may_be_{true, true, true};  // by DateOrder
  char decimal_mark_ = 0;
};

bool is_profiled_by_range(const DataType& type);  // its least and greatest values are asked for, and used

// For a column without a definition.
DataType likely_type(const ColumnProfile& profile);

}  // namespace poolsim::importing
