#pragma once

#include <memory>
#include <string>

#include "models/core/calendar.hpp"
#include "models/cost/request.hpp"
#include "models/pool/management.hpp"

// What the runtime, which has the clock, needs of the models, which have the statements and the tables.
namespace poolsim {

class WorkloadManagement;

struct Ending {
  enum class Kind { completed, failed, cancelled, rejected };

  Kind kind = Kind::completed;
  std::string error;      // unless it completed
  double steps_done = 0;  // 2.5: two steps and half of the third
};

// One connection. For each of its entries the calls come as: begin, then next, start, end, next ... until
// `next` gives null. A request that never gets to run goes from `next` straight to `end`.
class Client {
 public:
  virtual ~Client() = default;  // drops its temporary tables

  virtual void begin(std::size_t entry) = 0;
  // The next statement that needs the pool, as compiled: its text, locks and compile time, and its error if
  // it is refused. After a cancelled or rejected request, only a rollback can follow.
  virtual std::shared_ptr<const Request> next(Instant now) = 0;
  // It holds its locks, and `grant` in each distribution. Gives it again, with its steps on the tables as
  // they are now.
  virtual std::shared_ptr<const Request> start(Instant now, Bytes grant) = 0;
  virtual void end(const Ending& ending, Instant now) = 0;
  // The entry is cancelled between two requests, as during the first's rollback.
  virtual void cancel(const std::string& error) = 0;

  // After `end`: a transaction is open, or has yet to be rolled back.
  virtual bool keeps_locks() const = 0;
  // Once `next` gave null: why the entry failed; empty if it did not. A request's error may have been caught.
  virtual const std::string& error() const = 0;
  // No other entry follows this one, so a transaction that it leaves open is rolled back.
  virtual void is_last_entry() = 0;
  virtual const Identity& identity() const = 0;
};

class Service {
 public:
  virtual ~Service() = default;

  // Connections with the same `arrival`, a number of the caller's, draw the same `params`.
  virtual std::unique_ptr<Client> connect(std::size_t workload, std::uint64_t arrival) = 0;
  // Work that the pool starts by itself, such as building a replicated table's cache; null if none is due.
  // Ask after each request has started or ended. It has one entry, belongs to no workload, and runs as
  // smallrc.
  virtual std::unique_ptr<Client> background() = 0;
  // Bytes of tempdb that temporary tables hold, short of what running requests add: their steps hold that.
  virtual const PerDistribution& temporary_bytes() const = 0;
  // The groups and classifiers. They change only as a request ends.
  virtual const WorkloadManagement& management() const = 0;
  // The pool comes back on new machines, after a pause or a change of level. No client is left.
  virtual void restart(const ServiceLevel& level, Instant now) = 0;
  // Of all permanent tables, for the bill.
  virtual Bytes stored_bytes() const = 0;
};

}  // namespace poolsim
