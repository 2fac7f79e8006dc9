#include "models/cost/nodes.hpp"

#include <algorithm>

namespace poolsim {
namespace {

std::vector<double> by_node(const PerDistribution& amounts, std::size_t nodes) {
  std::vector<double> sums(nodes);
  for (std::size_t d = 0; d < distribution_count; ++d) sums[d * nodes / distribution_count] += amounts[d];
  return sums;
}

}  // namespace

Seconds time_alone(const Streams& streams, const Hardware& hardware) {
  const double on_node = static_cast<double>(distribution_count) / static_cast<double>(hardware.nodes);
  return {streams.cpu_s * std::max(1.0 / hardware.parallelism, on_node / hardware.cores)};
}

Seconds time_alone(const Work& work, const Hardware& hardware) {
  const auto busiest_node = [&](const PerDistribution& amounts) {
    return std::ranges::max(by_node(amounts, hardware.nodes));
  };
  return time_alone(work.streams, hardware) +
         std::max({Seconds{largest(work.cpu_s) / hardware.parallelism},
                   Seconds{busiest_node(work.cpu_s) / hardware.cores},
                   Bytes{busiest_node(work.disk_bytes)} / hardware.disk, work.control_cpu});
}

PerDistribution first_of_each_node(std::size_t nodes) {
  PerDistribution firsts{};
  for (std::size_t node = 0; node < nodes; ++node) firsts[node * distribution_count / nodes] = 1;
  return firsts;
}

// Rows that stay on their node cross no link.
void route(Step& step, const PerDistribution& written, std::size_t nodes) {
  const double bytes = step.bytes.value;
  if (bytes <= 0 || step.on_control || step.kind == StepKind::trim) return;
  const bool all_to_all = step.kind == StepKind::shuffle || step.kind == StepKind::round_robin_move ||
                          step.kind == StepKind::hadoop_shuffle || step.kind == StepKind::hadoop_round_robin;
  const std::vector<double> held = by_node(scaled(step.source_rows, bytes / step.rows), nodes);
  const std::vector<double> wanted = by_node(written, nodes);
  std::vector<double> sent(nodes + 1), received(nodes + 1);
  for (std::size_t n = 0; n < nodes; ++n) {
    if (all_to_all && total(step.source_rows) <= 0) {
      sent[nodes] += received[n] = wanted[n];
    } else if (all_to_all) {
      const double staying = held[n] * wanted[n] / bytes;
      sent[n] = std::max(0.0, held[n] - staying);
      received[n] = std::max(0.0, wanted[n] - staying);
    } else if (step.kind == StepKind::broadcast) {
      sent[n] = held[n] * static_cast<double>(nodes - 1);
      received[n] = std::max(0.0, bytes - held[n]);
    } else if (step.kind == StepKind::control_move) {
      sent[nodes] += received[n] = bytes;
    } else {
      received[nodes] += sent[n] = held[n];
    }
  }
  if (nodes == 1 && sent[nodes] + received[nodes] == 0) return;
  step.work.sent_bytes = std::move(sent);
  step.work.received_bytes = std::move(received);
}

}  // namespace poolsim
