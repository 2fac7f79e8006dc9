#include "models/cost/step_builder.hpp"

#include <algorithm>

#include "models/core/text.hpp"
#include "models/cost/nodes.hpp"
#include "models/cost/work.hpp"

namespace poolsim {
namespace {

using Kind = Layout::Kind;

StepKind step_kind(MoveKind kind) {
  switch (kind) {
    case MoveKind::shuffle:
      return StepKind::shuffle;
    case MoveKind::broadcast:
      return StepKind::broadcast;
    case MoveKind::partition:
      return StepKind::partition_move;
    case MoveKind::control:
      return StepKind::control_move;
    case MoveKind::trim:
      break;
  }
  return StepKind::trim;
}

PerDistribution product(PerDistribution a, const PerDistribution& b) {
  for (std::size_t d = 0; d < distribution_count; ++d) a[d] *= b[d];
  return a;
}

// 1 for each distribution that does a step's work on rows in this layout; the first stands for the control
// node.
PerDistribution workers(const Layout& layout, StepKind kind, std::size_t nodes) {
  if (layout.is_distributed()) return filled(1);
  return kind == StepKind::trim ? first_of_each_node(nodes) : PerDistribution{1};
}

}  // namespace

// The published listings show no RandomIDOperation before a table on the control node.
void StepBuilder::create_table(bool on_control) {
  if (!on_control) request_.steps.push_back(naming_step());
  request_.steps.push_back(temporary_table_step("create", on_control, setting_.profile));
  tables_on_control_.push_back(on_control);
}

Step StepBuilder::start_step(StepKind kind, const PhysicalNode& node, const Layout& from, Flow& input) {
  Step step{.kind = kind,
            .on_control = from.kind == Kind::single && kind == StepKind::return_rows,
            .rows = input.relation.rows,
            .believed_rows = node.believed_rows,
            .bytes = input.relation.rows * real_width(input.relation, node.carried),
            .source_rows = from.kind == Kind::single
                               ? PerDistribution{}
                               : product(input.rows, workers(from, kind, setting_.hardware.nodes)),
            .scanned = input.load.scanned};
  step.work.fixed = {step.on_control ? setting_.profile.control_step_s : setting_.profile.dispatch_s};
  spill(step, from, input.load, setting_.grant);
  return step;
}

// A step's hash tables and sorts share `room`. What does not fit goes to tempdb and comes back.
void StepBuilder::spill(Step& step, const Layout& from, Load& load, Bytes room) {
  const PerDistribution working = workers(from, step.kind, setting_.hardware.nodes);
  PerDistribution needed{};
  for (const MemoryUse& use : load.memory) add_to(needed, product(use.bytes, working));
  const Bytes whole_step = Bytes{largest(needed)} + (setting_.grant - room);
  request_.observed.memory_needed = std::max(request_.observed.memory_needed, whole_step);
  if (largest(needed) <= room.value) return;
  PerDistribution over{};
  for (std::size_t d = 0; d < distribution_count; ++d) {
    over[d] = needed[d] > room.value ? 1 - room.value / needed[d] : 0;
  }
  for (const MemoryUse& use : load.memory) {
    const PerDistribution bytes = product(use.rows_bytes, over);
    load.add_cpu(product(use.rows, over), setting_.profile.spill_row_ns);
    load.add_cpu(bytes, 2 * setting_.profile.page_byte_ns);
    add_to(load.disk_bytes, bytes, 2);
    add_to(step.spilled_bytes, bytes);
    step.spilled += {total(bytes)};
    step.marks.core_s[Unmeasured::spills] +=
        total(product(use.rows, over)) * setting_.profile.spill_row_ns * 1e-9;
  }
  const auto hungriest =
      std::ranges::max_element(load.memory, {}, [](const MemoryUse& use) { return largest(use.bytes); });
  request_.observed.spills.push_back({hungriest->operation, whole_step, setting_.grant, step.spilled});
}

// Among operators that handle a fair part of the step's rows, the most uneven one.
void StepBuilder::note_imbalance(Step& step, const Load& load) {
  constexpr double fair_part = 0.1;
  double busiest = 0;
  for (const Pressure& pressure : load.pressures) busiest = std::max(busiest, largest(pressure.rows));
  const Pressure* worst = nullptr;
  for (const Pressure& pressure : load.pressures) {
    const double ratio = max_over_mean(pressure.rows);
    if (largest(pressure.rows) < fair_part * busiest || ratio <= step.max_over_mean * (1 + 1e-9)) continue;
    step.max_over_mean = ratio;
    worst = &pressure;
  }
  if (worst == nullptr) return;
  const Seconds even =
      time_alone(Work{.cpu_s = filled(total(step.work.cpu_s) / distribution_count)}, setting_.hardware);
  request_.observed.imbalances.push_back(
      {worst->operation, worst->cause, worst->stored_in, step.max_over_mean, largest(worst->rows),
       total(worst->rows), time_alone(Work{.cpu_s = step.work.cpu_s}, setting_.hardware) - even});
}

// `step.work` holds the receiving side's work; `load` is that of the sending side.
void StepBuilder::finish_step(Step step, const Layout& from, Load load) {
  const double working_share = total(workers(from, step.kind, setting_.hardware.nodes)) / distribution_count;
  step.marks.core_s.add(load.core_s, working_share);
  if (from.kind == Kind::single) {
    step.work.control_cpu += {load.cpu_s[0]};
  } else {
    const PerDistribution working = workers(from, step.kind, setting_.hardware.nodes);
    add_to(step.work.cpu_s, product(load.cpu_s, working));
    add_to(step.work.disk_bytes, product(load.disk_bytes, working));
  }
  add_streams(step, from);
  step.segment_reads = std::move(load.segment_reads);
  note_imbalance(step, load);
  if (!load.reads.empty()) step.reason += "; " + join(load.reads, ", ");
  request_.steps.push_back(std::move(step));
}

// Loads into nvarchar(4000) columns pass the same buffers at under 0.1 ns for each declared byte, so room
// that is reserved and not filled costs little.
double StepBuilder::move_ns(Bytes width, Bytes reserved_width) const {
  constexpr double unfilled_share = 0.02;
  const double bytes = width.value + unfilled_share * std::max(0.0, (reserved_width - width).value);
  return setting_.profile.move_row_ns + bytes * setting_.profile.move_byte_ns;
}

// Each distribution has a stream to every other. Assumed: a fraction of a node takes no longer than a whole
// one.
void StepBuilder::add_streams(Step& step, const Layout& from) const {
  if (step.kind != StepKind::shuffle || !from.is_distributed()) return;
  const Profile& profile = setting_.profile;
  const double node_share = std::min(1.0, setting_.hardware.cores / profile.node_cores);
  step.work.streams = {distribution_count * profile.stream_us * 1e-6 * node_share, profile.stream_weight};
}

Flow StepBuilder::move(const PhysicalNode& node, Flow input) {
  const Move& move = std::get<Move>(node.op);
  const Profile& profile = setting_.profile;
  const std::size_t nodes = setting_.hardware.nodes;
  const Layout& from = node.inputs[0]->layout;
  const Layout& to = node.layout;
  const bool on_control = to.kind == Kind::single;
  create_table(on_control);

  Step step = start_step(step_kind(move.kind), node, from, input);
  step.reason = wording_.reason(node, input);
  const double width = real_width(input.relation, node.carried).value;
  const double row_ns = move_ns({width}, reserved_width(input.relation, node.carried));
  Load sending = std::move(input.load);
  sending.add_cpu(input.rows, row_ns + string_bytes(input.relation, to.columns) * profile.string_byte_ns);

  Flow output = std::move(input);
  output.load = {};
  output.rows = place(output.relation, to, setting_.placement_seed);
  output.stored_in.clear();
  const PerDistribution written = to.kind == Kind::replicated
                                      ? product(output.rows, first_of_each_node(nodes))
                                  : on_control ? PerDistribution{}
                                               : output.rows;
  step.work.cpu_s = scaled(written, row_ns * 1e-9);
  step.work.disk_bytes = scaled(written, width);
  if (on_control) step.work.control_cpu = {step.rows * row_ns * 1e-9};
  step.tempdb_bytes = scaled(written, width);
  route(step, scaled(written, width), nodes);
  if (to.kind == Kind::hashed) {
    sending.pressures.push_back({"the shuffle on " + wording_.columns(to.columns),
                                 wording_.cause_of_skew(output, to), "", output.rows});
    output.load.pressures.push_back(sending.pressures.back());
  }
  finish_step(std::move(step), from, std::move(sending));

  output.load.add_cpu(output.rows, profile.page_row_ns + width * profile.page_byte_ns);
  output.load.disk_bytes = to.kind == Kind::replicated ? filled(total(written) * width / distribution_count)
                                                       : scaled(written, width);
  return output;
}

void StepBuilder::return_rows(const PhysicalNode& root, Flow output) {
  Step step = start_step(StepKind::return_rows, root, root.layout, output);
  step.reason = "return the result";
  step.work.control_cpu = step.bytes / Bandwidth{setting_.profile.result_bytes_per_s};
  route(step, {}, setting_.hardware.nodes);
  request_.observed.result_rows = step.rows;
  request_.observed.result_bytes = step.bytes;
  request_.observed.result_time = step.work.control_cpu;
  finish_step(std::move(step), root.layout, std::move(output.load));
  drop_tables();
}

void StepBuilder::write_rows(const PhysicalNode& root, Flow output, Step step, const Inlet& inlet) {
  const Layout& from = root.layout;
  const PerDistribution sent = from.is_distributed() && total(output.rows) > 0
                                   ? scaled(output.rows, step.rows / total(output.rows))
                                   : place({.rows = step.rows}, from.is_distributed() ? Layout() : from, 0);
  step.believed_rows = root.believed_rows;
  step.scanned += output.load.scanned;
  step.work.fixed += {setting_.profile.dispatch_s};
  if (from.kind != Kind::single)
    step.source_rows = product(sent, workers(from, step.kind, setting_.hardware.nodes));
  spill(step, from, output.load, setting_.grant - inlet.memory);
  if (is_move(step.kind) && step.rows > 0) {
    const double row_ns = move_ns(step.bytes / step.rows, inlet.reserved_width);
    output.load.add_cpu(sent, row_ns);
    add_ns(step.work, inlet.arriving, row_ns);
    route(step, scaled(inlet.arriving, step.bytes.value / step.rows), setting_.hardware.nodes);
  }
  finish_step(std::move(step), from, std::move(output.load));
  drop_tables();
}

void StepBuilder::drop_tables() {
  for (; !tables_on_control_.empty(); tables_on_control_.pop_back())
    request_.steps.push_back(temporary_table_step("drop", tables_on_control_.back(), setting_.profile));
}

}  // namespace poolsim
