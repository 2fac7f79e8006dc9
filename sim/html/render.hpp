#pragma once

#include <iosfwd>

#include "sim/html/page.hpp"

namespace poolsim::html {

void render(std::ostream& out, const Page& page);

}  // namespace poolsim::html
