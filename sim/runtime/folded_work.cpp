#include "sim/runtime/folded_work.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace poolsim {
namespace {

// A short run has little to gain, and a long one has by then shown which nodes are the busy ones.
constexpr std::size_t exact_steps = 2000;
constexpr int slot_bits = 10;

// A cached request brings the same object again; the amount tells apart what is made anew in one place.
std::size_t slot_of(const Work& work) {
  constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  return (std::bit_cast<std::uintptr_t>(&work) ^ std::bit_cast<std::uint64_t>(work.cpu_s.front())) *
             golden_ratio >>
         (64 - slot_bits);
}

bool has_same_amounts(const Work& a, const Work& b) {
  for (std::size_t kind = 0; kind < kind_count; ++kind) {
    const auto one = std::as_bytes(amounts_of(a, kind)), other = std::as_bytes(amounts_of(b, kind));
    if (one.size() != other.size()) return false;
    if (!one.empty() && std::memcmp(one.data(), other.data(), one.size()) != 0) return false;
  }
  return true;
}

}  // namespace

std::span<const double> amounts_of(const Work& work, std::size_t kind) {
  if (kind == cpu_kind) return work.cpu_s;
  if (kind == disk_kind) return work.disk_bytes;
  return kind == send_kind ? work.sent_bytes : work.received_bytes;
}

WorkFolder::WorkFolder(std::size_t compute_nodes, OnParting on_parting)
    : on_parting_(std::move(on_parting)), recent_(1U << slot_bits) {
  for (std::size_t kind = 0; kind < kind_count; ++kind)
    foldings_.emplace_back(nodes_with(kind, compute_nodes));
}

std::shared_ptr<const FoldedWork> WorkFolder::fold(const Work& work) {
  if (++steps_ == exact_steps) {
    for (Folding& folding : foldings_) folding.choose_leaders();
    std::ranges::fill(recent_, Slot{});
  }
  const bool folds = steps_ >= exact_steps;
  // A slot keeps two, so that two steps of one request that share it do not push each other out for ever.
  auto& [slot, older] = recent_[slot_of(work)];
  if (slot && has_same_amounts(slot->whole, work)) return folds ? slot : nullptr;
  std::swap(slot, older);
  if (!slot || !has_same_amounts(slot->whole, work)) {
    auto folded = std::make_shared<FoldedWork>(FoldedWork{.whole = work});
    for (std::size_t kind = 0; kind < kind_count; ++kind) {
      const std::span<const double> amounts = amounts_of(work, kind);
      for (const Folding::Parting parting : foldings_[kind].learn(amounts)) {
        on_parting_(kind, parting);
        std::ranges::fill(recent_, Slot{});
      }
      if (folds) folded->jobs[kind] = foldings_[kind].fold(amounts);
    }
    slot = std::move(folded);
  }
  return folds ? slot : nullptr;
}

}  // namespace poolsim
