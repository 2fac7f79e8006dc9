#pragma once

#include "sim/advisor/survey.hpp"

// What a table is for, as far as the scenario shows. The rules of thumb go by it.
namespace poolsim::advisor {

// A larger table joins it, another refers to it, or its name says so.
bool is_dimension(const Survey& survey, TableId table);

// One arrival of a workload is one write, in however many steps.
double writes_a_day(const Survey& survey, TableId table);

}  // namespace poolsim::advisor
