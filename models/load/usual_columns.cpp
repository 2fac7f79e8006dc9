#include <algorithm>

#include <fmt/core.h>

#include "models/catalog/guesses.hpp"
#include "models/load/new_column.hpp"

namespace poolsim {
namespace {

// A table that holds only first days is taken to hold months.
Grain grain_seen(const Values& values) {
  const bool monthly = values.axis.holds_dates() && values.bands.size() > 1 &&
                       std::ranges::all_of(values.bands, [&](const Band& band) {
                         if (!band.is_point() || band.is_unnamed()) return false;
                         const Instant at = values.axis.date_at(band.low);
                         return values.axis.step <= one_day.value && band.low * values.axis.step > -2e9 &&
                                start_of(Period::month, at) == at;
                       });
  return monthly ? Grain{Period::month} : Grain{};
}

bool says_only_order(ColumnDescription said) {
  said.follows.reset();
  return says_nothing(said);
}

class UsualColumns {
 public:
  explicit UsualColumns(const LoadContext& load)
      : load_(load), design_(load.design), own_(load.origins.named(design_.name)) {
    if (own_ == nullptr || !own_->has_given_rows()) model_ = load.origins.model_for(design_);
  }

  std::vector<NewColumn> all() const {
    std::vector<NewColumn> columns;
    columns.reserve(design_.columns.size());
    for (std::size_t c = 0; c < design_.columns.size(); ++c) {
      NewColumn& column = columns.emplace_back(usual(c));
      column.usual = column.contents.values;
      column.contents.leader = c;
      column.grain = column.said.grain ? Grain{column.said.grain->value} : grain_seen(*column.usual);
      column.is_key = column.is_key || design_.columns[c].identity;
    }
    if (load_.present != nullptr) copy_leaders(design_, *load_.present, columns);
    if (own_ != nullptr) copy_leaders(own_->design, own_->contents, columns);
    if (model_ != nullptr) copy_leaders(model_->design, model_->contents, columns);
    return columns;
  }

 private:
  void copy_leaders(const TableDesign& design, const TableContents& contents,
                    std::vector<NewColumn>& columns) const {
    for (std::size_t c = 0; c < contents.columns.size(); ++c) {
      if (contents.columns[c].leader == c) continue;
      const auto follower = design_.find_column(design.columns[c].name);
      const auto followed = design_.find_column(design.columns[contents.columns[c].leader].name);
      if (follower && followed) rise_with(columns, *follower, *followed);
    }
  }

  // The column of the same name, if its values are of the same kind.
  std::optional<std::size_t> counterpart(const Origin* origin, std::size_t c) const {
    const Column& column = design_.columns[c];
    const auto found = origin != nullptr ? origin->design.find_column(column.name) : std::nullopt;
    if (!found) return found;
    const DataType& type = origin->design.columns[*found].type;
    const bool fits = type == column.type ||
                      (axis_of(type) == axis_of(column.type) && is_string(type) == is_string(column.type) &&
                       declared_bytes(type) <= declared_bytes(column.type));
    return fits ? found : std::nullopt;
  }

  NewColumn copied(const Origin& origin, std::size_t theirs, std::size_t c) const {
    NewColumn column{.said = origin.description.columns[theirs],
                     .contents = origin.contents.columns[theirs],
                     .is_key = origin.is_key(theirs)};
    const DataType& type = design_.columns[c].type;
    if (!is_variable_length(type)) column.contents.bytes = declared_bytes(type);
    return column;
  }

  NewColumn usual(std::size_t c) const {
    const auto own = counterpart(own_, c);
    if (own && own_->has_given_rows()) return copied(*own_, *own, c);
    const auto modelled = counterpart(model_, c);
    if (own) {
      const ColumnDescription& said = own_->description.columns[*own];
      const bool as_model =
          modelled &&
          (says_nothing(said) || fingerprint(said) == fingerprint(model_->description.columns[*modelled]));
      if (!as_model) return described(c, own_, *own);
    } else if (load_.has_rows()) {
      const bool is_described = own_ != nullptr;
      load_.assume(is_described ? design_.columns[c].name : "values", "like the rows that it holds",
                   is_described ? "the column was added or changed after the table was described"
                                : "the table has no description");
      const bool is_key = acts_as_key(design_, *load_.present, c) || (modelled && model_->is_key(*modelled));
      return {.said = modelled ? model_->description.columns[*modelled] : ColumnDescription{},
              .contents = load_.present->columns[c],
              .is_key = is_key};
    }
    if (!modelled) return described(c, nullptr, 0);
    if (own_ == nullptr || !own_->description.like) {
      load_.assume("values", "like " + model_->design.name,
                   "columns that are not described have the same names there");
    }
    return model_->has_given_rows() ? copied(*model_, *modelled, c) : described(c, model_, *modelled);
  }

  // An empty table keeps the kind and the range of its dates, which queries may have helped to find.
  static void recall_dates(ColumnDescription& said, const Values& at_start, const DataType& type) {
    if (at_start.axis == yyyymmdd_axis && !said.grain) said.grain = {Period::day, said.name.where};
    const auto dates = dates_of(at_start);
    if (!dates || type.kind == TypeKind::time || said.from || said.to || said.references ||
        dates->last - dates->first < one_day)
      return;
    said.from = {format_date(dates->first), said.name.where};
    said.to = {format_date(dates->last), said.name.where};
  }

  // From what `origin` says of its column `theirs`; from nothing, if it is null.
  NewColumn described(std::size_t c, const Origin* origin, std::size_t theirs) const {
    ColumnDescription said = origin != nullptr ? origin->description.columns[theirs] : ColumnDescription{};
    const Column& defined = design_.columns[c];
    if (says_only_order(said) && !is_date(defined.type))
      guess_role(defined, c, origin != nullptr ? origin->design : design_, said);
    if (origin != nullptr) recall_dates(said, *origin->contents.columns[theirs].values, defined.type);
    const bool is_key = said.unique && said.unique->value && !said.references;
    ColumnOrder order{design_, c, said, load_.count(), load_.referenced_by(said), load_.start};
    if (!order.drawn_from && said.follows && !said.from && !said.to)
      order.drawn_from = dates_followed(*origin, said, defined);
    // The key book numbers the keys, and the load may say more: their guesses would not hold.
    Notes unheard;
    return {.said = std::move(said),
            .contents = load_.maker.make(order, is_key || is_given(c) ? unheard : load_.notes),
            .is_key = is_key};
  }

  static ValuesPtr dates_followed(const Origin& origin, const ColumnDescription& said,
                                  const Column& defined) {
    const auto followed = origin.design.find_column(said.follows->value);
    const auto dates = followed ? dates_of(*origin.contents.columns[*followed].values) : std::nullopt;
    if (!dates || (!said.grain && !is_date(defined.type))) return nullptr;
    return std::make_shared<const Values>(
        dates_on(is_date(defined.type) ? axis_of(defined.type) : yyyymmdd_axis, {}, *dates));
  }

  bool is_given(std::size_t c) const {
    return std::ranges::any_of(load_.rows.values, [&](const NewValues& given) {
      return (given.only || given.column.from) && design_.find_column(given.column.name.value) == c;
    });
  }

  void guess_role(const Column& defined, std::size_t c, const TableDesign& model,
                  ColumnDescription& said) const {
    if (defined.identity || design_.primary_key == ColumnList{c}) {
      said.unique = {true, {}};
    } else if ((names_own_key(design_.name, defined.name) || names_own_key(model.name, defined.name)) &&
               !names_a_date(defined.name)) {
      said.unique = {true, {}};
      load_.assume(defined.name, "unique", "it is named like the table's key");
    } else if (const Origin* owner = load_.origins.owner_of(defined.name);
               owner != nullptr && owner != own_) {
      said.references = {fmt::format("{}.[{}]", owner->design.name, defined.name), {}};
      load_.assume(defined.name, "references " + owner->design.name, "it is named like that table's key");
    }
  }

  const LoadContext& load_;
  const TableDesign& design_;
  const Origin* own_;
  const Origin* model_ = nullptr;
};

}  // namespace

std::vector<NewColumn> usual_columns(const LoadContext& load) {
  return UsualColumns(load).all();
}

}  // namespace poolsim
