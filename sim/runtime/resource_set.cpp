#include "sim/runtime/resource_set.hpp"

#include <algorithm>

namespace poolsim {

ResourceSet::ResourceSet(std::vector<SharedResource> resources)
    : resources_(std::move(resources)), watchers_(resources_.size()), ends_(resources_.size()) {}

SharedResource& ResourceSet::at(std::size_t index, double date) {
  settle(index, date);
  resources_[index].advance(date);
  return resources_[index];
}

void ResourceSet::reshare(std::size_t index) {
  resources_[index].reshare();
  if (watchers_[index] > 0) ends_.set(index, resources_[index].next_end());
}

ResourceSet::StepId ResourceSet::open(double date) {
  if (free_.empty()) {
    free_.push_back(static_cast<StepId>(steps_.size()));
    steps_.push_back({.jobs_on = std::vector<std::uint16_t>(resources_.size())});
  }
  const StepId id = free_.back();
  free_.pop_back();
  steps_[id].done_at.fill(date);
  steps_[id].longest = 0;
  return id;
}

void ResourceSet::add(std::size_t index, double amount, double weight, SharedResource::Owner owner,
                      std::size_t group, SharedResource::Copies copies) {
  resources_[index].add(amount, weight, owner, group, copies);
  Step& step = steps_[owner.step];
  if (step.jobs_on[index]++ > 0) return;
  step.places.push_back(static_cast<std::uint16_t>(index));
  // The one that is likely to take longest stays last, and once the step has started, the watched one.
  const double time = resources_[index].rough_time(amount);
  if (time > step.longest)
    step.longest = time;
  else if (step.places.size() > 1)
    std::swap(step.places.back(), step.places[step.places.size() - 2]);
}

void ResourceSet::start(StepId id) {
  steps_[id].longest = unbounded;
  if (has_jobs(id)) watch_last(steps_[id]);
}

std::vector<ResourceSet::Removed> ResourceSet::remove(StepId id, double date) {
  std::vector<Removed> removed;
  Step& step = steps_[id];
  for (std::size_t index = 0; index < resources_.size(); ++index) {
    for (const auto& [owner, left] : at(index, date).remove(id)) {
      removed.push_back({index, left});
      if (owner.part != no_distribution) step.done_at[owner.part] = unbounded;
    }
    step.jobs_on[index] = 0;
    reshare(index);
  }
  if (has_jobs(id)) unwatch_last(step);
  step.places.clear();
  return removed;
}

std::optional<ResourceSet::StepEnd> ResourceSet::run_to_next_end(double limit) {
  while (ends_.earliest().date <= limit) {
    const auto [date, index] = ends_.earliest();
    const StepId id = finish_next(index);
    ends_.set(index, resources_[index].next_end());
    Step& step = steps_[id];
    if (step.places.back() != index || step.jobs_on[index] > 0) continue;
    unwatch_last(step);
    for (; !step.places.empty(); step.places.pop_back()) {
      const std::size_t other = step.places.back();
      if (step.jobs_on[other] > 0) settle(other, date);
      if (step.jobs_on[other] > 0) break;
    }
    if (step.places.empty()) return StepEnd{id, date};
    watch_last(step);
  }
  return std::nullopt;
}

ResourceSet::StepId ResourceSet::finish_next(std::size_t index) {
  const double date = resources_[index].next_end();
  const SharedResource::Owner owner = resources_[index].finish_next();
  Step& step = steps_[owner.step];
  if (owner.part != no_distribution) step.done_at[owner.part] = std::max(step.done_at[owner.part], date);
  --step.jobs_on[index];
  return owner.step;
}

void ResourceSet::settle(std::size_t index, double date) {
  if (watchers_[index] > 0) return;
  while (resources_[index].next_end() <= date) finish_next(index);
}

void ResourceSet::watch_last(const Step& step) {
  const std::size_t index = step.places.back();
  if (watchers_[index]++ == 0) ends_.set(index, resources_[index].next_end());
}

void ResourceSet::unwatch_last(const Step& step) {
  if (--watchers_[step.places.back()] == 0) ends_.set(step.places.back(), unbounded);
}

}  // namespace poolsim
