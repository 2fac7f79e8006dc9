#include "models/storage/thinning.hpp"

#include <algorithm>
#include <cmath>

namespace poolsim {
namespace {

constexpr double nearly_all = 1 - 1e-9;

struct Found {
  std::vector<Thinning::Part> parts;
  double most_rows = 0;
};

Found find_values(const Values& held, double held_rows, const Values& wanted, double wanted_rows) {
  Found found;
  const double whole = wanted.total_share();
  const auto add = [&](double from, double share, double wanted_share) {
    if (share <= 0 || wanted_share <= 0) return;
    const double ratio = wanted_share / whole / (share * held_rows);
    // The count was rounded to whole rows.
    const double gone = (wanted_rows + 0.5) * ratio >= nearly_all ? 1 : wanted_rows * ratio;
    found.parts.push_back({{from, from + share}, gone});
    found.most_rows += share * held_rows;
  };
  add(0, held.nulls, wanted.nulls);
  double start = held.nulls;
  for (const Band& band : held.bands) {
    for (auto other = std::ranges::lower_bound(wanted.bands, band.low, {}, &Band::high);
         other != wanted.bands.end() && other->low <= band.high; ++other) {
      const double low = std::max(band.low, other->low);
      const double high = std::min(band.high, other->high);
      add(start + band.part(band.low, low - 1).share, band.part(low, high).share,
          other->part(low, high).share);
      // Where values are sparse, a named one has more rows than its tick's share.
      if (other->is_point() && other->share > 0 && band.distinct < band.width()) {
        found.most_rows += held_rows * band.share / std::max(1.0, band.distinct);
      }
    }
    start += band.share;
  }
  return found;
}

}  // namespace

Thinning::Thinning(std::vector<Part> parts) : parts_(std::move(parts)), sums_{0} {
  for (const Part& part : parts_)
    sums_.push_back(sums_.back() + part.gone * (part.stretch.to - part.stretch.from));
}

double Thinning::gone_before(double place) const {
  const auto part =
      std::ranges::partition_point(parts_, [&](const Part& p) { return p.stretch.to <= place; });
  const double inside = part == parts_.end() ? 0 : part->gone * std::max(0.0, place - part->stretch.from);
  return sums_[static_cast<std::size_t>(part - parts_.begin())] + inside;
}

double Thinning::gone_in(Stretch stretch) const {
  return gone_before(stretch.to) - gone_before(stretch.from);
}

double Thinning::share_gone(Stretch stretch) const {
  const double length = stretch.to - stretch.from;
  if (length <= 0) return 0;
  const double gone = gone_in(stretch);
  const double margin = std::min(share_rounding, length / 4);
  return gone >= length * nearly_all - margin ? 1 : gone <= margin / 100 ? 0 : gone / length;
}

Stretch Thinning::hull() const {
  return parts_.empty() ? Stretch{} : Stretch{parts_.front().stretch.from, parts_.back().stretch.to};
}

Values Thinning::scaled(const Values& values, bool taken) const {
  const auto kept = [&](Stretch stretch) { return taken ? share_gone(stretch) : 1 - share_gone(stretch); };
  Values result{.axis = values.axis,
                .nulls = values.nulls * kept({0, values.nulls}),
                .names = values.names,
                .numbered = values.numbered,
                .landing = values.landing};
  double start = values.nulls;
  auto part = parts_.begin();
  std::vector<double> cuts;  // in ticks from the band's first
  for (const Band& band : values.bands) {
    cuts = {0, band.width()};
    while (part != parts_.end() && part->stretch.to <= start) ++part;
    for (auto p = part; band.share > 0 && p != parts_.end() && p->stretch.from < start + band.share; ++p) {
      for (const double place : {p->stretch.from, p->stretch.to}) {
        const double ticks = std::clamp((place - start) / band.share, 0.0, 1.0) * band.width();
        // A tick that the place falls inside becomes a band of its own.
        const double slack = std::min(0.5, share_rounding / band.share * band.width());
        cuts.insert(cuts.end(), {std::floor(ticks + slack), std::ceil(ticks - slack)});
      }
    }
    std::ranges::sort(cuts);
    cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
    for (std::size_t i = 0; i + 1 < cuts.size(); ++i) {
      Band piece = band.part(band.low + cuts[i], band.low + cuts[i + 1] - 1);
      const double from = start + band.share * cuts[i] / band.width();
      piece.share *= kept({from, from + piece.share});
      if (piece.share > 0) {
        result.bands.push_back(piece);
      } else if (piece.is_point() && !piece.is_unnamed() && (band.share <= 0 || values.has_unnamed())) {
        result.bands.push_back({piece.low, piece.high});  // known to be absent
      }
    }
    start += band.share;
  }
  std::erase_if(result.names, [&](const auto& name) { return result.band_at(name.first) == nullptr; });
  return result;
}

const Thinning* Selection::of(const TableContents& contents, std::optional<std::size_t> column) const {
  const auto found = column ? thinnings.find(contents.columns[*column].leader) : thinnings.end();
  return found == thinnings.end() ? nullptr : &found->second;
}

Selection find_rows(const TableContents& table, const TableContents& rows, const ColumnList& chosen_by) {
  Selection selection{std::clamp<std::int64_t>(rows.rows, 0, table.rows)};
  std::map<std::size_t, double> narrowest;
  for (const std::size_t c : chosen_by) {
    const Values& held = *table.columns[c].values;
    const auto wanted = on_axis(*rows.columns[c].values, held.axis);
    if (!wanted || wanted->total_share() <= 0 || table.rows == 0) continue;
    Found found = find_values(held, static_cast<double>(table.rows), *wanted, static_cast<double>(rows.rows));
    // An unnamed value may be any other, so it rules nothing out.
    const bool comparable = !held.has_unnamed() && !wanted->has_unnamed();
    if (!comparable && found.most_rows + 0.5 < static_cast<double>(selection.rows)) continue;
    selection.rows =
        std::min(selection.rows, static_cast<std::int64_t>(std::ceil(found.most_rows * nearly_all)));
    const auto [known, is_first] = narrowest.emplace(table.columns[c].leader, found.most_rows);
    if (!is_first && known->second <= found.most_rows) continue;
    known->second = found.most_rows;
    selection.thinnings.insert_or_assign(known->first, Thinning(std::move(found.parts)));
  }
  return selection;
}

}  // namespace poolsim
