#pragma once

#include <string>

#include "sim/html/page.hpp"

namespace poolsim::html {

// The signal `chart` of assets/chart.vg.json.
std::string chart_json(const Chart& chart);

}  // namespace poolsim::html
