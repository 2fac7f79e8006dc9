#pragma once

#include <string>

#include "sim/calibration/accuracy.hpp"
#include "sim/calibration/default_fit.hpp"

namespace poolsim::calibration {

std::string score_table(const std::string& heading, const std::vector<Score>& scores);  // in Markdown

// `page`, with what lies between each <!-- fit: NAME --> and the next <!-- end --> written afresh.
std::string with_figures(const SourceText& page, const Cases& cases, const DefaultFit& fit);

std::string accuracy_plot(const Cases& cases);  // SVG

}  // namespace poolsim::calibration
