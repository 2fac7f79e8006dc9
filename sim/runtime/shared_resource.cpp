#include "sim/runtime/shared_resource.hpp"

#include <algorithm>

namespace poolsim {
namespace {

constexpr auto ends_later = [](const auto& a, const auto& b) { return a.mark > b.mark; };

}  // namespace

void SharedResource::advance(double date) {
  const double elapsed = date - date_;
  if (elapsed <= 0) return;  // SimGrid's clock is a sum of delays, and may be a rounding behind
  date_ = date;
  served_ += total_rate_ * elapsed;
  for (Class& each : classes_) each.progress += each.rate * elapsed;
}

void SharedResource::set_bounds(const std::vector<CpuBounds>& bounds) {
  groups_.resize(std::max(groups_.size(), bounds.size()));
  for (std::size_t i = 0; i < bounds.size(); ++i) groups_[i].bounds = bounds[i];
}

void SharedResource::add(double amount, double weight, Owner owner, std::size_t group, Copies copies) {
  auto own = std::ranges::find_if(classes_, [&](const Class& other) {
    return other.weight < weight || (other.weight == weight && other.group == group);
  });
  if (own == classes_.end() || own->weight != weight)
    own = classes_.insert(own, {.group = group, .weight = weight});
  own->jobs.push_back({own->progress + amount, owner, copies});
  own->count += copies.count;
  own->credit += copies.credit;
  std::push_heap(own->jobs.begin(), own->jobs.end(), ends_later);
}

std::vector<std::pair<SharedResource::Owner, double>> SharedResource::remove(std::uint32_t step) {
  std::vector<std::pair<Owner, double>> removed;
  for (Class& each : classes_) {
    for (const Job& job : each.jobs) {
      if (job.owner.step != step) continue;
      removed.emplace_back(job.owner, std::max(0.0, job.mark - each.progress));
      each.count -= job.copies.count;
      each.credit -= job.copies.credit;
    }
    if (std::erase_if(each.jobs, [&](const Job& job) { return job.owner.step == step; }) > 0)
      std::make_heap(each.jobs.begin(), each.jobs.end(), ends_later);
  }
  return removed;
}

double SharedResource::most_left(std::uint32_t step) const {
  double most = 0;
  for (const Class& each : classes_) {
    for (const Job& job : each.jobs)
      if (job.owner.step == step) most = std::max(most, job.mark - each.progress);
  }
  return most;
}

// Most resources only ever have one class: all disks and links do.
void SharedResource::reshare_one_class() {
  Class& only = classes_.front();
  next_class_ = 0;
  if (only.jobs.empty()) {
    total_rate_ = only.rate = only.progress = only.credit = 0;
    next_end_ = unbounded;
    return;
  }
  only.rate = std::min(cap_, capacity_ / only.count);
  total_rate_ = only.rate * only.credit;
  next_end_ = date_ + std::max(0.0, only.jobs.front().mark - only.progress) / only.rate;
}

void SharedResource::reshare() {
  if (classes_.size() == 1) return reshare_one_class();
  for (CpuDemand& group : groups_) group.weight = group.wanted = 0;
  int competing = 0;
  for (const Class& each : classes_) {
    if (each.jobs.empty()) continue;
    const double jobs = each.count;
    CpuDemand& group = groups_[each.group];
    if (group.wanted == 0) ++competing;
    group.weight += each.weight * jobs;
    group.wanted += cap_ * jobs;
    group.served = capacity_;
  }
  if (competing > 1) share_cpu(capacity_, groups_);

  total_rate_ = 0;
  next_end_ = unbounded;
  for (std::size_t i = 0; i < classes_.size(); ++i) {
    Class& each = classes_[i];
    if (each.jobs.empty()) {
      each.rate = each.progress = each.credit = 0;
      continue;
    }
    const double jobs = each.count;
    CpuDemand& left = groups_[each.group];
    each.rate = std::min(cap_, each.weight * std::max(0.0, left.served) / left.weight);
    total_rate_ += each.rate * each.credit;
    left.served -= each.rate * jobs;
    left.weight -= each.weight * jobs;
    if (each.rate == 0) continue;  // reservations take every core
    const double end = date_ + std::max(0.0, each.jobs.front().mark - each.progress) / each.rate;
    if (end < next_end_) {
      next_end_ = end;
      next_class_ = i;
    }
  }
}

double SharedResource::rate_of(double weight, std::size_t group) const {
  return std::ranges::find_if(classes_,
                              [&](const Class& each) { return each.weight == weight && each.group == group; })
      ->rate;
}

double SharedResource::rough_time(double amount) const {
  double count = 0;
  for (const Class& each : classes_) count += each.count;
  return amount * std::max(1 / cap_, count / capacity_);
}

SharedResource::Owner SharedResource::finish_next() {
  advance(next_end_);
  Class& own = classes_[next_class_];
  std::vector<Job>& jobs = own.jobs;
  const Owner owner = jobs.front().owner;
  own.count -= jobs.front().copies.count;
  own.credit -= jobs.front().copies.credit;
  std::pop_heap(jobs.begin(), jobs.end(), ends_later);
  jobs.pop_back();
  reshare();
  return owner;
}

}  // namespace poolsim
