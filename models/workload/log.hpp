#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "models/core/random.hpp"
#include "models/workload/workload.hpp"

namespace poolsim {

// One row of a query history. There may be millions.
struct LoggedRequest {
  Instant at;  // if the log has times
  double count = 1;
  std::int64_t microseconds = -1;  // as observed; negative if it is not known
  std::uint32_t statement = 0, sender = 0;
  std::uint32_t text = 0;     // the same for requests whose SQL is the same to the letter
  std::uint32_t session = 0;  // 0 unless it rests on what its session did before
  std::uint8_t sample = 0;    // of its statement: its own text, or one that stands for it
  bool is_one_off = false;    // its statement has several texts, and this one never came again
  bool ends_session = false;
};

enum class LoggedFate { replayed, no_work, needs_session, not_understood };

// The requests that differ only in their literals.
struct LoggedStatement {
  struct Sample {
    SourceText sql;
    int first_line = 0, last_line = 0;
    double requests = 0;  // that it stands for
  };

  std::string name, label;
  std::string outline;  // the start of its SQL, without strings and credentials
  double requests = 0;
  std::size_t texts = 0;
  std::vector<Sample> samples;      // the most frequent first
  std::vector<std::uint32_t> rows;  // indexes into the log's requests
  std::vector<double> count_up_to;  // of those
  // Known after the check.
  LoggedFate fate = LoggedFate::replayed;
  double covered = 0;           // requests
  bool rests_on_order = false;  // it changes the catalog, or needs what an earlier request made
};

struct LoggedSender {
  std::string user;
  std::optional<ResourceClass> resource_class;
};

// Requests that are not replayed, for one reason.
struct LeftOut {
  double requests = 0;
  Position first;

  void add(double count, const Position& where);
};

// A query history. Its statements are its workload's entries, in the same order.
struct Log {
  std::string file, source, dialect;
  std::vector<LoggedStatement> statements;  // the most frequent first
  std::vector<LoggedRequest> requests;      // by time, if it has times
  std::vector<LoggedSender> senders;
  bool has_times = false;
  LeftOut truncated, rare;    // these count against the coverage,
  LeftOut failed, empty;      // and these, which did no work, do not
  double least_coverage = 1;  // at which its workload's targets are judged
  bool sets_rate = false;     // its workload states none

  double statement_requests() const;
  bool is_covered_enough() const;

  // One of a statement's requests, each as likely as its count.
  const LoggedRequest& draw(std::size_t statement, Key luck) const;
};

// The nth arrival of a timed replay. With growth, some requests come twice, or not at all.
struct Replayed {
  const LoggedRequest* request = nullptr;  // null after the last
  Seconds at;                              // from the scenario's start
  bool is_copy = false;
};
Replayed replayed(const Replay& replay, std::int64_t number);

}  // namespace poolsim
