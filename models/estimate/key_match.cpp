#include "models/estimate/key_match.hpp"

namespace poolsim {
namespace {

using BandOfPart = std::size_t ValueOverlap::Part::*;

// What is left of a band, with this share of the rows, once the stretches that matched in full are cut out.
std::vector<Band> around(const Band& band, const std::vector<Band>& matched) {
  std::vector<Band> pieces;
  double from = band.low;
  for (const Band& cut : matched) {
    if (cut.low > from) pieces.push_back(band.part(from, cut.low - 1));
    from = cut.high + 1;
  }
  if (from <= band.high) pieces.push_back(band.part(from, band.high));
  double share = 0;
  for (const Band& piece : pieces) share += piece.share;
  if (share <= 0) return {band};
  for (Band& piece : pieces) piece.share *= band.share / share;
  return pieces;
}

KeyMatch::Side side_of(const ValueOverlap& overlap, const Values& own, BandOfPart own_band,
                       const std::vector<double>& partner_presence, BandOfPart partner_band) {
  KeyMatch::Side side{
      .matched = {.axis = own.axis, .names = own.names, .numbered = own.numbered, .landing = own.landing},
      .unmatched = own};
  std::map<std::size_t, std::vector<Band>, std::greater<>> used_up;  // the last first, so that places hold
  for (const ValueOverlap::Part& part : overlap.parts) {
    const Band& band = own.bands[part.*own_band];
    const double found = part.keys * partner_presence[part.*partner_band];
    const double share = band.share * found / band.distinct;
    side.matched.bands.push_back({part.low, part.high, share, part.keys});
    Band& rest = side.unmatched.bands[part.*own_band];
    rest.share = rest.share - share > 1e-9 * band.share ? rest.share - share : 0;
    rest.distinct = rest.share > 0 ? band.distinct : 0;
    if (part.high > part.low && found >= band.part(part.low, part.high).distinct * (1 - 1e-6))
      used_up[part.*own_band].push_back(side.matched.bands.back());
  }
  std::vector<Band>& rest = side.unmatched.bands;
  for (const auto& [place, cuts] : used_up) {
    const std::vector<Band> pieces = around(rest[place], cuts);
    rest.insert(rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(place)), pieces.begin(), pieces.end());
  }
  if (!overlap.parts.empty()) {
    const auto edges = shares_before(own, {overlap.parts.front().low, overlap.parts.back().high + 1});
    side.range = {{edges[0], edges[1]}};
  }
  return side;
}

}  // namespace

KeyMatch match_keys(const ColumnEstimate& left, const ColumnEstimate& right) {
  const ValueOverlap overlap = overlap_of(*left.values, *right.values);
  const std::vector<double> left_presence = presence(overlap.left, left.distinct);
  const std::vector<double> right_presence = presence(overlap.right, right.distinct);
  KeyMatch match{.pairs = overlap.pairs(),
                 .left = side_of(overlap, overlap.left, &ValueOverlap::Part::left, right_presence,
                                 &ValueOverlap::Part::right),
                 .right = side_of(overlap, overlap.right, &ValueOverlap::Part::right, left_presence,
                                  &ValueOverlap::Part::left)};
  for (const ValueOverlap::Part& part : overlap.parts) {
    match.distinct += part.keys * left_presence[part.left] * right_presence[part.right];
  }
  return match;
}

}  // namespace poolsim
