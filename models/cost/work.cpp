#include "models/cost/work.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace poolsim {

Step naming_step() {
  return {.kind = StepKind::random_id, .on_control = true, .reason = "name a temporary table"};
}

Step temporary_table_step(std::string_view verb, bool on_control, const Profile& profile) {
  return {.kind = StepKind::on,
          .on_control = on_control,
          .reason = fmt::format("{} a temporary table on the {}", verb,
                                on_control ? "control node" : "distributions"),
          .work = {.fixed = {on_control ? profile.control_step_s : profile.temp_table_s}}};
}

void add_ns(Work& work, const PerDistribution& amounts, double nanoseconds_each) {
  for (std::size_t d = 0; d < distribution_count; ++d) work.cpu_s[d] += amounts[d] * nanoseconds_each * 1e-9;
}

void add_disk(Work& work, const PerDistribution& amounts, double bytes_each) {
  add_to(work.disk_bytes, amounts, bytes_each);
}

double remote_write_weight(const Profile& profile) {
  return profile.disk_bytes_per_s / profile.storage_write_bytes_per_s;
}

double remote_read_weight(const Profile& profile) {
  return profile.disk_bytes_per_s / profile.storage_bytes_per_s;
}

void add_reading_back(Work& work, const PerDistribution& rows, const PerDistribution& bytes,
                      const TableDesign& design, std::size_t columns, const Profile& profile) {
  const bool compressed = design.is_columnstore();
  add_ns(work, rows,
         compressed ? static_cast<double>(columns) * profile.column_value_ns : profile.page_row_ns);
  add_ns(work, bytes, compressed ? profile.column_byte_ns : profile.page_byte_ns);
  add_disk(work, bytes, compressed || is_temporary(design.name) ? 1 : remote_read_weight(profile));
}

void add_comparisons(Work& work, const PerDistribution& rows, const Profile& profile) {
  PerDistribution comparisons;
  std::ranges::transform(rows, comparisons.begin(), [](double n) { return n * std::log2(1 + n); });
  add_ns(work, comparisons, profile.sort_ns * profile.row_mode_factor);
}

void add_sort_runs(Step& step, const PerDistribution& rows, Bytes width, Bytes memory,
                   const Profile& profile) {
  const double held = memory.value / (width.value + profile.hash_entry_bytes);
  PerDistribution over;
  std::ranges::transform(rows, over.begin(), [&](double n) { return std::max(0.0, n - held); });
  add_ns(step.work, over, profile.spill_row_ns + 2 * width.value * profile.page_byte_ns);
  add_disk(step.work, over, 2 * width.value);
  step.spilled += total(over) * width;
  add_to(step.spilled_bytes, over, width.value);
}

}  // namespace poolsim
