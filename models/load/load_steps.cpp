#include "models/load/load_steps.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "models/core/service_error.hpp"
#include "models/core/text.hpp"
#include "models/cost/work.hpp"
#include "models/cost/write_cost.hpp"
#include "models/load/column_maker.hpp"

namespace poolsim {
namespace {

// Microsoft Learn, "Best practices for loading data into a dedicated SQL pool".
constexpr std::int64_t most_polybase_files = 1'000'000;

class LoadSteps {
 public:
  LoadSteps(const Delivery& delivery, FileInput input, const Written& written, const StoredTable& table,
            const Setting& setting)
      : delivery_(delivery),
        input_(std::move(input)),
        written_(written),
        table_(table),
        setting_(setting),
        p_(setting.profile) {
    received_ = plus(written.compressed_rows, written.page_rows);
    if (total(received_) > 0) received_ = scaled(received_, input_.rows / total(received_));
    request_.compile = {p_.compile_s + p_.compile_table_s};
  }

  Request build() && {
    switch (delivery_.method) {
      case LoadMethod::copy:
        copy();
        break;
      case LoadMethod::polybase:
        polybase();
        break;
      case LoadMethod::bcp:
        bcp();
        break;
      case LoadMethod::insert:
        insert();
        break;
    }
    Observations::Input& input = request_.observed.inputs.back();
    const Seconds reading = input.time;
    input.time = request_.compile;
    for (const Step& step : request_.steps)
      input.time += step.work.fixed + busy_time(step.work, setting_.hardware);
    input.ideal_time = input.statements > 0 ? ideal_copy() : input.time - reading + input.ideal_time;
    if (input.time > longest_request) throw ServiceError(0, too_long_error);
    return std::move(request_);
  }

 private:
  Step writing(Step step) {
    add_writing(step, written_, table_, setting_, request_.observed);
    step.max_over_mean = max_over_mean(received_);
    return step;
  }

  std::string placing() const {
    const TableDesign& design = table_.design;
    return input_.hashed ? fmt::format("shuffle the rows on {} into {}",
                                       join(design.names_of(design.hash_columns), ", "), design.name)
                         : "deal the rows out to " + design.name;
  }

  void copy() {
    Step step = writing(file_step(input_));
    step.reason = "read the files and " + placing();
    request_.observed.inputs.push_back(add_readers(step, input_, received_, setting_));
    request_.steps.push_back(std::move(step));
  }

  void polybase() {
    if (input_.files > most_polybase_files)
      throw ServiceError(0, "PolyBase reads at most 1,000,000 files in one load");
    Step insert = writing({.kind = StepKind::on,
                           .reason = "insert the rows into " + table_.design.name,
                           .work = {.fixed = {p_.dispatch_s}},
                           .rows = input_.rows,
                           .believed_rows = input_.rows});
    add_ns(insert.work, received_, p_.page_row_ns + input_.width.value * p_.page_byte_ns);
    add_disk(insert.work, received_, input_.width.value);
    const Seconds starting = insert.work.fixed;
    take_turns(insert.work, {}, writers_time(insert.work, setting_.hardware), setting_.hardware);
    insert.marks.yielding += insert.work.fixed - starting;
    request_.steps = {naming_step(), temporary_table_step("create", false, p_),
                      pull_step(input_, received_, setting_, request_.observed), std::move(insert),
                      temporary_table_step("drop", false, p_)};
  }

  // The rows pass the control node on one of its cores, which waits for each batch to be written.
  void through_control(Step step, Seconds control_cpu) {
    const std::size_t nodes = setting_.hardware.nodes;
    Work& work = step.work;
    add_ns(work, received_, input_.passing_ns(p_));
    work.sent_bytes = work.received_bytes = std::vector<double>(nodes + 1);
    work.sent_bytes[nodes] = step.bytes.value;
    for (std::size_t d = 0; d < distribution_count; ++d)
      work.received_bytes[d * nodes / distribution_count] += received_[d] * input_.width.value;
    const Seconds writing_time = busy_time(work, setting_.hardware);
    work.control_cpu = control_cpu;
    take_turns(work, control_cpu, writing_time, setting_.hardware);
    request_.observed.inputs.push_back({.table = input_.table,
                                        .rows = input_.rows,
                                        .bytes = step.bytes,
                                        .statements = batches_of(delivery_)});
    request_.steps.push_back(std::move(step));
  }

  Step from_control(StepKind kind, const std::string& what) {
    return writing(
        {.kind = kind,
         .reason = fmt::format("pass {} {} through the control node and {}",
                               format_count(static_cast<double>(batches_of(delivery_))), what, placing()),
         .rows = input_.rows,
         .believed_rows = input_.rows,
         .bytes = input_.rows * input_.width});
  }

  // Assumed: the control node reads a client's row as a reader does a row of CSV, and then sends it on.
  void bcp() {
    Step step = from_control(StepKind::control_move, "batches");
    step.work.fixed = Seconds{p_.load_start_s} +
                      static_cast<double>(batches_of(delivery_)) * (step.work.fixed + Seconds{p_.dispatch_s});
    through_control(std::move(step),
                    {input_.rows * (input_.row.coding_ns(p_) + 2 * input_.passing_ns(p_)) * 1e-9});
  }

  void insert() {
    const auto statements = static_cast<double>(batches_of(delivery_));
    Step step = from_control(StepKind::on, "INSERT statements");
    // The measured time of a statement covers its compiling and its commit.
    request_.compile = {};
    request_.governed = false;
    step.work.fixed = {statements * p_.insert_s};
    through_control(std::move(step),
                    {std::max(0.0, input_.rows - statements) * input_.row.values * p_.literal_us * 1e-6});
  }

  // The same writing, less its log, fed by all the readers of a COPY.
  Seconds ideal_copy() const {
    Step step = file_step(input_);
    Written bulk = written_;
    if (table_.design.index == IndexKind::heap) bulk.logged_bytes = {};
    Observations unseen;
    add_writing(step, bulk, table_, setting_, unseen);
    return Seconds{p_.compile_s + p_.compile_table_s} +
           add_readers(step, input_, received_, setting_).ideal_time;
  }

  const Delivery& delivery_;
  FileInput input_;
  const Written& written_;
  const StoredTable& table_;
  const Setting& setting_;
  const Profile& p_;
  PerDistribution received_{};
  Request request_;
};

FileInput client_rows(const Delivery& delivery, const TableDesign& design, const TableContents& rows,
                      Notes& notes) {
  const NewRows& said = delivery.rows;
  if (said.format || said.files || said.total_size)
    notes.assume(
        {new_rows_of(design), "format, files, total_size", "not used", "a client sends rows, not files"});
  if (delivery.method == LoadMethod::bcp && !delivery.batch)
    notes.assume({new_rows_of(design), "batch", "all the rows", "that is the default of bcp"});
  return {.table = design.name,
          .rows = static_cast<double>(rows.rows),
          .row = file_row(design, rows, FileFormat::csv, delivery.columns),
          .width = row_bytes(rows)};
}

}  // namespace

FileInput files_holding(const NewRows& rows, const TableDesign& design, const TableContents& contents,
                        const ColumnList& filled, Notes& notes) {
  const auto assume = [&](const char* field, const std::string& value, const char* reason) {
    notes.assume({new_rows_of(design), field, value, reason});
  };
  FileInput input{
      .table = design.name,
      .rows = static_cast<double>(rows.rows),
      .row = file_row(design, contents, rows.format ? rows.format->value : FileFormat::parquet, filled),
      .width = row_bytes(contents)};
  if (!rows.format) assume("format", "parquet", "no format is given");
  if (rows.total_size) {
    input.row = input.row.sized(rows.total_size->value / std::max(1.0, input.rows));
  } else {
    assume("total_size", "from the columns' widths",
           "no size is given; gzip is taken as 23 % of the CSV text, Parquet and ORC as 30 %");
  }
  input.files = rows.files ? std::max<std::int64_t>(1, rows.files->value)
                           : usual_file_count(input.rows * input.row.stored);
  if (!rows.files)
    assume("files", "60, or as many as keep each from 4 MB to 256 MB", "no number of files is given");
  return input;
}

std::int64_t batches_of(const Delivery& delivery) {
  const bool is_insert = delivery.method == LoadMethod::insert;
  if (!is_insert && (delivery.method != LoadMethod::bcp || !delivery.batch)) return 1;
  const std::int64_t batch = delivery.batch ? std::max<std::int64_t>(1, delivery.batch->value) : 1;
  return std::max<std::int64_t>(1, (delivery.rows.rows + batch - 1) / batch);
}

Request load_request(const Delivery& delivery, const TableContents& rows, const Written& written,
                     const StoredTable& table, const Setting& setting, Notes& notes) {
  const TableDesign& design = table.design;
  const bool from_client = delivery.method == LoadMethod::bcp || delivery.method == LoadMethod::insert;
  FileInput input = from_client ? client_rows(delivery, design, rows, notes)
                                : files_holding(delivery.rows, design, rows, delivery.columns, notes);
  if (!from_client && delivery.batch)
    notes.assume({new_rows_of(design), "batch", "not used", "only bcp and insert send rows in batches"});
  input.hashed = design.distribution == DistributionKind::hash;
  if (!from_client && delivery.rows.sorted_by && design.hash_columns == ColumnList{*rows.sorted_by})
    input.sorted_on_hash_key = design.columns[*rows.sorted_by].name;
  return LoadSteps(delivery, std::move(input), written, table, setting).build();
}

}  // namespace poolsim
