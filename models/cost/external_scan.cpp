#include "models/cost/expression_cost.hpp"
#include "models/cost/file_reading.hpp"
#include "models/cost/step_builder.hpp"

namespace poolsim {
namespace {

FileInput files_of(const StoredTable& table) {
  const External& external = *table.design.external;
  FileInput input{.table = table.design.name,
                  .rows = static_cast<double>(table.contents.rows),
                  .row = file_row(table.design, table.contents, format_of(table.design)),
                  .width = row_bytes(table.contents)};
  if (external.size.value > 0 && input.rows > 0) input.row = input.row.sized(external.size / input.rows);
  input.files = external.files > 0 ? external.files : usual_file_count(input.rows * input.row.stored);
  return input;
}

}  // namespace

// Neither a filter nor a choice of columns spares any of the files: Microsoft Learn, "Best practices for
// dedicated SQL pools".
void StepBuilder::pull_files(const Scan& scan, Flow& flow) {
  const Profile& profile = setting_.profile;
  const FileInput input = files_of(setting_.tables[scan.table]);
  const PerDistribution dealt = filled(input.rows / distribution_count);
  create_table(false);
  request_.steps.push_back(pull_step(input, dealt, setting_, request_.observed));
  request_.observed.inputs.back().is_query = true;

  flow.load = {.disk_bytes = scaled(dealt, input.width.value),
               .reads = {"scan of the copy of " + input.table}};
  flow.load.add_cpu(dealt, profile.page_row_ns + input.width.value * profile.page_byte_ns +
                               expression_ns(scan.predicates, profile) * profile.row_mode_factor);
  flow.batch_mode = false;
  flow.skips.clear();
}

}  // namespace poolsim
