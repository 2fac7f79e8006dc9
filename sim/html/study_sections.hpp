#pragma once

#include <string>
#include <vector>

#include "sim/html/datum.hpp"
#include "sim/html/page.hpp"

// The parts of the page of sweep, compare, size and advise. Each has no panels if it has nothing to say.
namespace poolsim::html {

Section tradeoffs_section(const Datum& study);
Section runs_section(const Datum& study);
Section sizing_section(const Datum& study);
Section changes_section(const Datum& study);
Section differences_section(const Datum& study);

// +12 %, worse. `standing` is better, worse or tie.
Datatable::Field change_field(const Datum& pct, const Datum& standing);

// The workloads that targets name, and then the others.
std::vector<std::string> telling_workloads(const Datum& study, std::size_t most);

// "3 % lost, 85 % unfinished", of the workloads that fare worst; empty if its times cover nearly all the
// work.
std::string shortfall_text(const Datum& run);

// The time that a study ranks its runs by, in words and as a figure of one run.
struct Yardstick {
  std::string name, title, meaning;
  Datum (*of)(const Datum& run);
};
Yardstick yardstick_of(const Datum& study);

std::vector<Tile> advice_tiles(const Datum& study);

}  // namespace poolsim::html
