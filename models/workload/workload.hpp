#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "models/catalog/incoming.hpp"
#include "models/core/calendar.hpp"
#include "models/core/source.hpp"
#include "models/pool/management.hpp"
#include "models/pool/schedule.hpp"

namespace poolsim {

// One of `params`: a variable that takes a value at each arrival.
struct Parameter {
  Word name;                        // without the @
  Stated<std::string> from_column;  // Schema.Table.Column
  std::vector<Word> values;         // or else one of these, each as likely; they may be words such as $today
};

// One item of `mix` or `steps`. Its SQL may hold many statements.
struct Entry {
  std::string name;  // unique in its workload, ignoring case
  double weight = 1;
  SourceText sql;  // empty if it is an action or a page
  std::optional<LoadAction> load;
  Stated<std::string> slide;            // a table
  std::optional<double> rows_affected;  // by each of its writes, in place of the estimate
  std::optional<Seconds> cancel_after;
  std::optional<PoolAction> pool_action;  // `scale` or `pause`
  std::vector<Parameter> params;          // a part has its page's too, and all parts get the same values
  // `parallel`: a page is followed, in its workload's entries, by its parts.
  std::size_t parts = 0;
  bool is_part = false;
  bool is_skipped = false;  // none of its SQL can be simulated
};

// `procedures`: what runs in place of a procedure that cannot be interpreted.
struct StandIn {
  Word name;
  std::vector<Entry> steps;
};

struct Log;

// Arrivals at the times of a log.
struct Replay {
  std::shared_ptr<const Log> log;
  Instant origin;         // the log's time that falls on the scenario's start
  std::size_t first = 0;  // of its requests, that is not before that
  double scale = 1;       // arrivals for each request, after growth
};

// With none of rate, clients and every, a workload runs `repeat` times (default 1) in a row.
struct Timing {
  Seconds first;                       // `at`, as an offset from the scenario's start
  std::optional<double> rate_per_s;    // open Poisson arrivals
  std::optional<Interval> every;       // open arrivals by the clock
  std::optional<int> clients;          // a closed loop
  Seconds think;                       // mean pause between a client's requests
  std::optional<std::int64_t> repeat;  // per client; with rate or every, the most arrivals
  std::optional<DailyWindow> between;
  Calendar calendar;
  std::vector<std::size_t> after;  // workloads; it then has no timing of its own but its calendar
  double growth_per_year = 0;      // of `rate` and `clients`: 0.3 is 30 %
  std::optional<Replay> replay;    // `rate_per_s` is then only its mean
};

// What becomes of an occurrence that is due while the one before still runs.
enum class Overlap { allow, skip, queue };

struct Workload {
  std::string name;
  Position where;
  ResourceClass resource_class = ResourceClass::smallrc;
  Identity identity;
  Timing timing;
  std::optional<int> max_connections;
  bool continues_on_failure = false;  // `on_failure: continue`
  int retries = 0;
  Seconds retry_after;
  Overlap overlap = Overlap::allow;
  bool is_mix = false;  // an arrival picks one entry by weight; otherwise it runs them all in order
  std::vector<Entry> entries;
  std::shared_ptr<Log> log;  // that its entries came from
};

enum class Measure { mean, p50, p95, p99, max, failed, done_by, cost_per_month };

struct Target {
  std::size_t workload = 0;  // unless it is on the cost
  std::optional<std::size_t> entry;
  Measure measure = Measure::p95;
  double limit = 0;       // seconds; a count or share for `failed`; a time of day for `done_by`; dollars
  bool is_share = false;  // failed: 1%
};

}  // namespace poolsim
