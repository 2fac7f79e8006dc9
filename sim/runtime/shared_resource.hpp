#pragma once

#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "models/pool/cpu_shares.hpp"

namespace poolsim {

inline constexpr double unbounded = std::numeric_limits<double>::infinity();

// One CPU, disk or direction of a link, shared by weighted water-filling: jobs are served in proportion to
// their weights, none faster than the cap, and what a capped job leaves goes to the others. Where several
// groups compete, it is first shared out among them.
// Dates are seconds on SimGrid's clock; amounts are in the resource's own unit.
class SharedResource {
 public:
  struct Owner {
    std::uint32_t step = 0, part = 0;
  };

  // A job may stand for `count` equal ones, and add `credit` times its own service to `served`.
  struct Copies {
    float count, credit;
  };

  SharedResource(double capacity, double cap) : capacity_(capacity), cap_(cap) {}

  // Jobs start with `advance`, any number of `add`, then `reshare`. No job may end before `date`.
  void advance(double date);
  void add(double amount, double weight, Owner owner, std::size_t group = 0, Copies copies = {1, 1});
  void set_bounds(const std::vector<CpuBounds>& bounds);  // by group
  void reshare();

  // Takes a step's jobs away, between `advance` and `reshare`. Gives them with what was left of each.
  std::vector<std::pair<Owner, double>> remove(std::uint32_t step);

  double most_left(std::uint32_t step) const;  // of its jobs; 0 without any

  double next_end() const { return next_end_; }  // unbounded when idle
  Owner finish_next();                           // advances to `next_end`

  double rate_of(double weight, std::size_t group) const;  // of a job that it has
  double rough_time(double amount) const;  // of a job that it has, if all shared alike and stayed
  double served() const { return served_; }

 private:
  struct Job {
    double mark = 0;  // the value of its class's `progress` at which it ends
    Owner owner;
    Copies copies;
  };
  // Jobs of one group and weight all run at one rate, so a single counter tracks them all.
  struct Class {
    std::size_t group = 0;
    double weight = 0, rate = 0, progress = 0;
    double count = 0, credit = 0;  // of its jobs together
    std::vector<Job> jobs;         // a heap, the lowest mark first
  };

  void reshare_one_class();

  double capacity_, cap_;
  std::vector<Class> classes_;  // heaviest first, which is the order in which they reach the cap
  std::vector<CpuDemand> groups_ = std::vector<CpuDemand>(1);  // scratch for `reshare`, but for the bounds
  double date_ = 0, served_ = 0, total_rate_ = 0;
  double next_end_ = unbounded;
  std::size_t next_class_ = 0;
};

}  // namespace poolsim
