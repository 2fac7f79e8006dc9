#pragma once

#include <cstddef>
#include <iosfwd>

namespace poolsim::calibration {

// The two jobs of scripts/fit. Both work in the repository's root, and throw InputError.

// Fits the default profile, and writes it with its accuracy.
void record_fit(std::size_t jobs, std::ostream& out, std::ostream& progress);

// Whether the built-in profile still has the recorded accuracy, and the page still says so. If not, says why.
bool is_record_current(std::size_t jobs, std::ostream& complaints);

}  // namespace poolsim::calibration
