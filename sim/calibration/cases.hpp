#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/calibration/errors.hpp"
#include "sim/calibration/experiment.hpp"

namespace poolsim::calibration {

// A published measurement: a row of scenarios/measured/cases.csv, whose README explains the columns.
struct Case {
  Position where;
  std::string source, name;
  std::string origin;  // the source whose runs it comes from
  std::filesystem::path scenario;
  std::string settings, quantity, subject;
  double measured = 0;
  Bound bound = Bound::value;
  char grade = 'C';
  std::optional<WorkKind> work;  // only times have one
  std::string rivals;
  double predicted = 0;
  double left_out = 0;  // predicted by a fit without its origin

  bool is_fitted() const { return work && grade != 'C'; }
  std::string full_name() const { return source + "." + name; }
};

using Cases = std::vector<Case>;

Cases read_cases(const std::filesystem::path& file);  // throws InputError

// Their rows index `cases`. They throw InputError for a case that its scenario does not predict.
std::vector<Experiment> experiments_for(const Cases& cases);

}  // namespace poolsim::calibration
