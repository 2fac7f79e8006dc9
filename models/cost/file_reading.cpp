#include "models/cost/file_reading.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/cost/nodes.hpp"
#include "models/cost/work.hpp"

namespace poolsim {
namespace {

// Assumed: the usual size of a Parquet row group or of an ORC file's block.
constexpr Bytes columnar_split = 128 * mebibyte;

double possible_readers(const Setting& setting) {
  const double cores = setting.hardware.cores;
  const double each = std::round(setting.profile.node_readers * cores / setting.profile.node_cores);
  return std::clamp(each, 1.0, cores) * static_cast<double>(setting.hardware.nodes);
}

double pieces_of(const FileInput& input, const Profile& profile) {
  const auto files = static_cast<double>(input.files);
  if (input.row.format == FileFormat::gzip) return files;
  const Bytes split = input.row.is_text() ? Bytes{profile.csv_split_bytes} : columnar_split;
  return files * std::max(1.0, std::round(input.rows * input.row.stored / files / split));
}

// With sorted input each reader feeds one distribution at a time, so only these many are writing.
double distributions_fed(double readers) {
  constexpr double all = distribution_count;
  return all * (1 - std::pow(1 - 1 / all, readers));
}

}  // namespace

Seconds busy_time(const Work& work, const Hardware& hardware) {
  Seconds time = time_alone(work, hardware);
  for (const auto* side : {&work.sent_bytes, &work.received_bytes}) {
    for (const double bytes : *side) time = std::max(time, Bytes{bytes} / hardware.link);
  }
  return time;
}

// A distribution has one writer up to DW2000c, where the WWI loads gained far less than their four nodes.
// Assumed: beyond that, a node keeps its 15 writers.
Seconds writers_time(const Work& work, const Hardware& hardware) {
  const double writers = std::max(1.0, hardware.parallelism / 4.0);
  return std::max(busy_time(work, hardware), Seconds{largest(work.cpu_s) / writers});
}

void take_turns(Work& work, Seconds producing, Seconds writing, const Hardware& hardware) {
  work.fixed += std::max(Seconds{}, producing + writing - busy_time(work, hardware));
}

Step file_step(const FileInput& input) {
  return {.kind = input.hashed ? StepKind::hadoop_shuffle : StepKind::hadoop_round_robin,
          .rows = input.rows,
          .believed_rows = input.rows,
          .bytes = input.rows * input.width,
          .source_rows = filled(input.rows / distribution_count),
          .scanned = input.rows * input.row.stored};
}

Observations::Input add_readers(Step& step, const FileInput& input, const PerDistribution& received,
                                const Setting& setting) {
  const Profile& p = setting.profile;
  const Hardware& hardware = setting.hardware;
  Work& work = step.work;
  work.fixed += {p.dispatch_s + p.load_start_s};
  add_ns(work, received, input.passing_ns(p));
  route(step, scaled(received, input.width.value), hardware.nodes);
  step.max_over_mean = max_over_mean(received);

  const double possible = possible_readers(setting);
  const double pieces = pieces_of(input, p);
  const double readers = std::min(pieces, possible);
  // Round-robin deals out whole buffers; hashing first copies each row into its distribution's.
  const double row_ns = input.row.coding_ns(p) + input.passing_ns(p) * (input.hashed ? 2 : 1);
  const Seconds parsing{input.rows * row_ns * 1e-9};
  const Seconds reading = std::ceil(pieces / possible) * (parsing / pieces + Seconds{p.file_open_s});
  Seconds writing = writers_time(work, hardware);
  const Seconds ideal = work.fixed + parsing / possible + Seconds{p.file_open_s} + writing;
  if (!input.sorted_on_hash_key.empty())
    writing = std::max(writing, Seconds{total(work.cpu_s) / distributions_fed(readers)});
  const Work writers_work{.cpu_s = work.cpu_s};
  const Hardware highest = hardware_of(service_levels().back(), p);
  step.marks.indivisible = parsing / pieces + Seconds{p.file_open_s} + writers_time(writers_work, highest) -
                           time_alone(writers_work, highest);
  add_ns(work, step.source_rows, row_ns);
  const Seconds starting = work.fixed;
  take_turns(work, reading, writing, hardware);
  step.marks.yielding += work.fixed - starting;

  step.reason +=
      fmt::format("; {} {} of {} in all, on {} of {} readers", input.files,
                  input.files == 1 ? "file" : "files", format_bytes(step.scanned), readers, possible);
  return {.table = input.table,
          .rows = input.rows,
          .bytes = step.scanned,
          .files = input.files,
          .readers = static_cast<std::int64_t>(readers),
          .possible_readers = static_cast<std::int64_t>(possible),
          .is_gzip = input.row.format == FileFormat::gzip,
          .sorted_on_hash_key = input.sorted_on_hash_key,
          .time = work.fixed + busy_time(work, hardware),
          .ideal_time = ideal};
}

Step pull_step(const FileInput& input, const PerDistribution& received, const Setting& setting,
               Observations& observed) {
  Step step = file_step(input);
  step.reason = fmt::format("pull all the files of {} into tempdb", input.table);
  step.tempdb_bytes = scaled(received, input.width.value);
  add_disk(step.work, received, input.width.value);
  observed.inputs.push_back(add_readers(step, input, received, setting));
  return step;
}

}  // namespace poolsim
