#pragma once

#include "tests/sim/runtime/test_pool.hpp"

namespace poolsim::test {

// As TestPool::run, with the figures of jobs and pages: "w.not_run", "w.0.retries", "w#2.start" for the third
// occurrence, and "path.0.w.end" for the first job of a critical path.
Figures run_jobs(const TestPool& pool);

// A pool whose clock starts on Monday 1 January 2024, and that pauses, resumes and scales in 100 s.
TestPool pool_from_monday(std::optional<Seconds> duration);

Timing daily_at(double hour, Calendar calendar = {});

// Puts a page of these parts, one request each, after the workload's entries.
void add_page(TestPool& pool, std::size_t workload, const std::vector<Request>& parts);

}  // namespace poolsim::test
