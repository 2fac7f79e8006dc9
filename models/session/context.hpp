#pragma once

#include <functional>
#include <memory>
#include <set>
#include <tuple>

#include "models/core/service_error.hpp"
#include "models/query/surroundings.hpp"
#include "models/session/plan_cache.hpp"
#include "models/session/result_cache.hpp"
#include "models/session/segment_cache.hpp"
#include "models/session/transaction.hpp"

namespace poolsim {

// What a DBCC statement saw.
struct TableSnapshot {
  const Action* action = nullptr;
  std::string command;
  sql::DbccCommand kind{};
  Instant at;
  bool names_table = false;
  std::size_t nodes = 1;
  std::vector<StoredTable> tables;
};

struct PoolSettings {
  ServiceLevel level;
  Profile profile;
  bool auto_create_statistics = true;
  std::uint64_t seed = 1;
  Instant start;
  bool starts_cold = false, result_cache = false;
  bool draws_once = false;  // one value of each of `params` stands for all: the hottest, and it is listed
};

// One statement of one entry: its action, and its file, line and column.
using StatementPlace = std::tuple<const void*, const void*, int, int>;

// What planning on the truth last showed.
struct SecondOpinion {
  std::vector<std::uint64_t> statistics;  // their versions then
  double rows = 0;                        // of its tables then
  std::int64_t executions = 0;
  std::vector<Observations::Misbelief> found;
};

// What all connections share.
struct Shared {
  const Program& program;
  PoolSettings settings;  // the level and the result cache may change
  Hardware hardware;
  Warehouse warehouse;
  Notes& notes;
  PlanCache plans;
  ResultCache results;
  std::deque<TableSnapshot> snapshots;
  std::set<const Action*> with_skips;  // they met dynamic SQL that cannot be simulated
  std::set<StatementPlace> heard;      // their guesses are listed
  std::map<StatementPlace, SecondOpinion> opinions;
  SegmentCache segments;
};

// Throws the service's error for an object that does not exist.
[[noreturn]] bool refuse_missing(const sql::Name& name);

// Where a statement runs.
struct Context {
  Shared& shared;
  Transaction& transaction;
  std::int64_t connection = 0;
  Identity identity;
  Key luck{0};
  Instant now;
  const Action* action = nullptr;  // the workload's entry
  const Variables *variables = nullptr, *state = nullptr;
  std::optional<double> rows_affected;
  bool identity_insert = false;
  bool result_cache = true;  // SET RESULT_SET_CACHING
  Key arrival{0};            // draws `params`
  Bytes grant;               // in each distribution, once the statement has started
  // Of a request from a log: the text that runs, and what tells its real text from the others.
  ScriptPtr sample;
  std::uint64_t logged_text = 0;

  Warehouse& warehouse() const { return shared.warehouse; }
  Surroundings surroundings() const;  // in which a missing table is a ServiceError
  Setting setting() const;

  std::string key_of(const sql::Name& name) const { return surroundings().key_of(name.parts); }
  std::optional<TableId> find(const sql::Name& name) const;
  TableId table(const sql::Name& name) const;      // throws ServiceError
  void require_free(const sql::Name& name) const;  // likewise, if an object has that name
  Value value(const sql::Expression& syntax, const DataType& type) const;  // likewise, if it is not known

  StatementPlace place_of(const Position& statement) const {
    return {action, statement.file.get(), statement.line, statement.column};
  }
  void assume(std::string field, std::string value, std::string reason) const;
  // Guesses that name values are listed for a statement's first execution only, or there would be no end to
  // them.
  void assume_once(const Position& statement, const std::vector<Assumption>& assumptions) const;
};

// A statement that holds its locks and its grant.
struct Underway {
  std::shared_ptr<const Request> request;
  std::function<void(const Context&)> commit;  // may be empty
  double rows = 0;
  std::vector<Variable> row;  // a typical one of a query's result
  // A load in batches is one request of many transactions. `keep` commits so many of them.
  double transactions = 1;
  std::function<void(const Context&, double)> keep;
};

// A statement that needs the pool. Making one and evaluating it may throw ServiceError and InputError.
struct Job {
  std::shared_ptr<const Request> compiled;
  std::function<Underway(const Context&)> evaluate;
};

// A request as far as compiling tells. Temporary tables need no locks.
struct Heading {
  std::string command, label;
  bool governed = false;
  std::vector<std::pair<std::string, LockMode>> locks;  // by key
};

std::shared_ptr<const Request> compiled(Heading heading, const Context& context, std::size_t tables_read = 0);

// `request` under the heading of `compiled`.
std::shared_ptr<const Request> headed(Request request, const Request& compiled);

// Runs an evaluation's steps, and then applies its effect.
Underway underway_with(Evaluation evaluation, const Request& compiled, const Context& context);

// A job that changes only the catalog. `check` may refuse it, and gives what to do at its end.
using CatalogChange = std::function<void(const Context&)>;
Job catalog_job(Heading heading, const Context& context, std::function<CatalogChange(const Context&)> check);

}  // namespace poolsim
