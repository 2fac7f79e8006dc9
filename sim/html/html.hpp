#pragma once

#include <vector>

#include "sim/report/report.hpp"

namespace poolsim::html {

// report.html, drawn from the report's JSON. It refers to its arguments, which must outlive it.
OutputFile page_of(const Report& report, const std::vector<Skipped>& skipped);

}  // namespace poolsim::html
