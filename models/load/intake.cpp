#include "models/load/intake.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "models/catalog/projection.hpp"
#include "models/core/service_error.hpp"
#include "models/core/text.hpp"
#include "models/load/load_steps.hpp"
#include "models/load/locations.hpp"
#include "models/load/matches.hpp"
#include "models/load/new_contents.hpp"

namespace poolsim {
namespace {

// Files have no index, distribution or partitions: their rows are dealt out as they are read.
TableDesign as_files(const TableDesign& design) {
  return {
      .name = design.name, .columns = design.columns, .index = IndexKind::heap, .external = design.external};
}

std::string identity_of(const TableDesign& design) {
  std::string text = fmt::format("{} {} {}", design.name, design.external->location.value,
                                 static_cast<int>(format_of(design)));
  for (const Column& column : design.columns)
    text += fmt::format(" {} {}", column.name, to_string(column.type));
  return text;
}

}  // namespace

Intake::Intake(const Definitions& defined, const std::vector<StoredTable>& tables, std::vector<FileSet> files,
               Instant start, double years_projected)
    : outside_(std::make_shared<const Outside>(Outside{{defined, tables}, start, years_projected})),
      files_(std::make_shared<const std::vector<FileSet>>(std::move(files))) {}

NewRows Intake::files_at(const std::vector<Word>& locations) const {
  std::vector<const FileSet*> sets;
  for (const Word& location : locations) {
    const std::vector<const FileSet*> found = sets_at(*files_, location.value);
    if (found.empty()) {
      throw InputError(location.where, fmt::format("`files` does not say what lies at '{}'", location.value),
                       fmt::format("add files: {{\"{}\": {{rows: 1M}}}}", location.value));
    }
    for (const FileSet* set : found) {
      if (std::ranges::count(sets, set) == 0) sets.push_back(set);
    }
  }
  if (sets.empty()) throw InputError({}, "a load names no location", "say where its files lie");
  return sum_of(sets);
}

void Intake::list_parts(const std::vector<Word>& locations, Notes& notes) const {
  std::map<const FileSet*, int> times;
  for (const Word& location : locations) {
    for (const FileSet* set : sets_at(*files_, location.value)) {
      if (++times[set] == 1 && !is_one_of_many(location.value, *set)) continue;
      notes.assume(
          {"files", set->pattern.value, "all of its rows, once",
           "a COPY names single files or several places under it; give those patterns of their own"});
    }
  }
}

const StoredTable* Intake::export_of(const FileSet& set) const {
  const auto found = exports_.find(set.pattern.value);
  const bool is_described = &set < files_->data() + (files_->size() - exports_.size());
  return found == exports_.end() || is_described ? nullptr : found->second.get();
}

void Intake::remember_export(const StoredTable& table) {
  const External& place = *table.design.external;
  FileSet made{{pattern_for(place.location.value), place.location.where},
               {.where = place.location.where, .rows = table.contents.rows}};
  if (place.format) made.rows.format = {*place.format, place.location.where};
  for (const Column& column : table.design.columns)
    made.rows.columns.push_back({.name = {column.name}, .type = {{column.type}}});
  std::vector<FileSet> files;
  std::ranges::copy_if(*files_, std::back_inserter(files), [&](const FileSet& set) {
    return set.pattern.value != made.pattern.value || export_of(set) == nullptr;
  });
  exports_[made.pattern.value] =
      std::make_shared<const StoredTable>(StoredTable{.design = table.design, .contents = table.contents});
  files.push_back(std::move(made));
  files_ = std::make_shared<const std::vector<FileSet>>(std::move(files));
}

bool Intake::holds_export(const std::vector<Word>& locations) const {
  return std::ranges::any_of(locations, [&](const Word& location) {
    return std::ranges::any_of(sets_at(*files_, location.value),
                               [&](const FileSet* set) { return export_of(*set) != nullptr; });
  });
}

TableDesign Intake::design_for(const std::string& name, const NewRows& rows) {
  if (rows.columns.empty()) {
    throw InputError(rows.where,
                     fmt::format("AUTO_CREATE_TABLE needs the columns of the files to make {}", name),
                     "list them, with their types, under `columns`");
  }
  TableDesign design{.name = name};
  for (const ColumnDescription& column : rows.columns) {
    if (!column.type)
      throw InputError(column.name.where, fmt::format("the column {} has no type", column.name.value),
                       "add its `type`");
    design.columns.push_back(
        {column.name.value, column.type->value, !column.nullable || column.nullable->value});
    // A columnstore cannot hold it.
    if (column.type->value.size == DataType::max_size) design.index = IndexKind::heap;
  }
  return design;
}

void Intake::check(const NewRows& rows, const TableDesign& target, const Schema& schema, Notes& notes) const {
  // What is guessed now may be known by the time of the load.
  Notes unheard;
  const ColumnList all;
  const std::vector<StoredTable> none;
  const LoadContext load{rows,
                         all,
                         target,
                         nullptr,
                         schema,
                         none,
                         outside_->origins,
                         *maker_,
                         outside_->start,
                         outside_->start,
                         unheard};
  std::vector<NewColumn> columns;
  if (!notes.attempt([&] { columns = usual_columns(load); })) return;
  notes.attempt([&] { apply_values(load, columns); });
  notes.attempt([&] { find_matched(load, columns); });
  if (rows.sorted_by) notes.attempt([&] { load.column_named(*rows.sorted_by); });
}

// By whole days, so that a day's loads are alike. The files grow larger, not more.
NewRows Intake::grown(NewRows rows, const TableDesign& target, Instant now, Notes& notes) const {
  const Origin* pace = outside_->origins.pace_for(target);
  const double years =
      outside_->years_projected + std::floor((now - outside_->start) / one_day) * (one_day / growth_year);
  if (pace == nullptr || years <= 0 || rows.rows == 0) return rows;
  const Located<double>& rate = *pace->description.growth;
  const double factor = growth_factor(rate.value, years);
  if (static_cast<double>(rows.rows) * factor > most_grown_rows) {
    throw InputError(rate.where, fmt::format("a load of {} would grow to more than 1e15 rows", target.name),
                     "lower 'growth', 'project' or 'duration'");
  }
  rows.rows = std::llround(static_cast<double>(rows.rows) * factor);
  if (rows.total_size) rows.total_size->value = rows.total_size->value * factor;
  notes.assume({target.name, "rows of loads", fmt::format("{} more each year", format_share(rate.value)),
                fmt::format("they grow as {} does, in as many files as before", pace->design.name)});
  return rows;
}

Evaluation Intake::load(const Delivery& delivery, TableId target, const Schema& schema,
                        const Setting& setting, Notes& notes) {
  const StoredTable& before = setting.tables[target];
  if (before.design.external)
    throw ServiceError(46519, "DML Operations are not supported with external tables.");
  Append append{
      .rows = new_contents({delivery.rows, delivery.columns, before.design, &before.contents, schema,
                            setting.tables, outside_->origins, *maker_, outside_->start, setting.now, notes},
                           keys_),
      .memory = setting.grant,
      .bulk = delivery.method != LoadMethod::insert,
      .batches = batches_of(delivery),
      .luck = setting.luck};
  Effect effect{.table = target, .after = before};
  const Change& change = effect.changes.emplace_back(std::move(append));
  const Written written = apply(change, effect.after, setting.now, setting.placement_seed);
  Request request =
      load_request(delivery, std::get<Append>(change).rows, written, effect.after, setting, notes);
  return {
      .request = std::move(request), .rows = static_cast<double>(written.added), .effect = std::move(effect)};
}

StoredTable Intake::external_table(const TableDesign& design, const Schema& schema, const Setting& setting,
                                   Notes& notes) {
  const Word& location = design.external->location;
  NewRows rows = files_at({location});
  if (!holds_export({location})) rows = grown(std::move(rows), design, setting.now, notes);
  const std::vector<const FileSet*> sets = sets_at(*files_, location.value);
  const StoredTable* exported = sets.size() == 1 ? export_of(*sets.front()) : nullptr;
  const bool is_as_written =
      exported != nullptr &&
      std::ranges::equal(design.columns, exported->design.columns, {}, &Column::type, &Column::type);
  Reading& last = readings_[identity_of(design)];
  const Instant today = start_of(Period::day, setting.now);
  if (last.table && last.day == today && last.table->contents.rows == rows.rows && !is_as_written)
    return *last.table;

  if (design.external->format) rows.format = {*design.external->format, location.where};
  TableDesign files = as_files(design);
  const ColumnList all;
  TableContents contents =
      is_as_written ? exported->contents
                    : new_contents({rows, all, files, nullptr, schema, setting.tables, outside_->origins,
                                    *maker_, outside_->start, setting.now, notes},
                                   keys_);
  const FileInput input = files_holding(rows, files, contents, all, notes);
  files.external = {location, input.row.format, input.files, input.rows * input.row.stored};
  if (last.table && last.day != today && !is_as_written)
    notes.assume({design.name, "files", "new each day", "an external table is read on several days"});
  last = {today, std::make_shared<const StoredTable>(
                     store(std::move(files), std::move(contents), setting.placement_seed))};
  return *last.table;
}

}  // namespace poolsim
