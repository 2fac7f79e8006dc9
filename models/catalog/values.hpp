#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "models/catalog/axis.hpp"

namespace poolsim {

// `distinct` equally common values, evenly spaced over the ticks `low` to `high`. A heavy value is a band
// of its own; a band with no values marks one that is known to be absent.
struct Band {
  double low = 0, high = 0;
  double share = 0;  // of all rows
  double distinct = 0;

  double width() const { return high - low + 1; }
  bool is_point() const { return low == high; }
  bool is_unnamed() const { return low >= first_unnamed; }
  double tick_of_key(double index) const;
  Band part(double from, double to) const;  // the ticks `from` to `to`, which must lie inside
};

// Stretches of the rows in the order of their values, as fractions from 0 to 1, with NULLs first.
struct Stretch {
  double from = 0, to = 0;
};
using Stretches = std::vector<Stretch>;  // rising, apart

struct Landing;

// The chance that a row holds each value of one column. It describes the values that a row could hold:
// after a filter on another column fewer of them are present, which the estimator tracks apart.
struct Values {
  Axis axis;
  double nulls = 0;
  std::vector<Band> bands;                 // rising, apart
  std::map<double, std::string> names;     // of text ticks
  bool numbered = false;                   // nobody gave the range: keys are taken to count from 1
  std::shared_ptr<const Landing> landing;  // where a real pool was seen to hash them; usually null

  double total_share() const;
  double distinct() const;
  double distinct_among(double rows) const;  // the most that so many rows can hold
  bool has_unnamed() const { return !bands.empty() && bands.back().is_unnamed(); }
  std::optional<Value> value_at(double tick) const;  // nothing for an unnamed value
  std::optional<Value> quantile(double fraction) const;
  const Band* band_at(double tick) const;
  const Band* heaviest() const;        // whose values are the commonest; null if there are none
  std::optional<Band> extent() const;  // one band from the first value that occurs to the last

  // Scales the shares to sum to 1, and returns what they summed to.
  double normalise();

  // Gives this value a band of its own, out of the band around it, or else out of the unnamed values.
  // Returns false, and changes nothing, if the column cannot hold it.
  bool single_out(const Value& value);
};

using ValuesPtr = std::shared_ptr<const Values>;

// Assumed: domains up to this size are handled value by value.
inline constexpr double small_domain = 4096;

Values constant_values(const Value& value, const Axis& axis);
Values unnamed_values(double distinct, const Axis& axis);

// The same shares, with the values' names forgotten.
Values without_names(const Values& values, const Axis& axis);

// The values of the rows that are not NULL; one unnamed value if there are none.
ValuesPtr without_nulls(const ValuesPtr& values);

ValuesPtr with_landing(const ValuesPtr& values, std::shared_ptr<const Landing> landing);

// The same values on another axis, if they fit there.
std::optional<Values> on_axis(const Values& values, const Axis& axis);

// Sorts bands that may overlap, and adds up the parts that do. Where two overlap, the one with fewer values
// is taken to hold some of the other's.
std::vector<Band> merge_bands(std::vector<Band> bands);

// Rows drawn from several columns in proportion to `weight`.
struct Ingredient {
  double weight = 0;
  ValuesPtr values;
};
Values mixture(const std::vector<Ingredient>& ingredients, const DataType& type);

// The rows in these stretches; shares are left as they were.
Values within(const Values& values, const Stretches& stretches);

// The share of rows that are NULL or come before each tick; `ticks` must rise.
std::vector<double> shares_before(const Values& values, const std::vector<double>& ticks);

// For each band, the chance that one of its values occurs, when only `distinct` of all of them do.
std::vector<double> presence(const Values& values, double distinct);

// Only the values that occur, with the same shares.
Values present_only(const Values& values, double distinct);

}  // namespace poolsim
