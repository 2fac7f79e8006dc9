#pragma once

#include <array>

#include "sim/trials/figures.hpp"

namespace poolsim::trials {

struct TimeKey {
  const char* key;                  // in a study
  const char *in_result, *measure;  // where a run's result has it
  std::optional<double> Served::*figure;
};

inline constexpr auto time_keys =
    std::to_array<TimeKey>({{"mean_s", "latency_s", "mean", &Served::mean_s},
                            {"p50_s", "latency_s", "p50", &Served::p50_s},
                            {"p95_s", "latency_s", "p95", &Served::p95_s},
                            {"p99_s", "latency_s", "p99", &Served::p99_s},
                            {"max_s", "latency_s", "max", &Served::max_s},
                            {"queue_wait_s", "queue_wait_s", "mean", &Served::queue_wait_s},
                            {"lock_wait_s", "lock_wait_s", "mean", &Served::lock_wait_s}});

}  // namespace poolsim::trials
