#include "models/session/connection.hpp"

#include <algorithm>
#include <cmath>

#include "models/cost/write_cost.hpp"

namespace poolsim {
namespace {

// The message with which `action` fails; empty if it does not.
template <class Action>
std::string failure_of(Action&& action) {
  try {
    action();
    return "";
  } catch (const ServiceError& error) {
    return error.what();
  } catch (const InputError& error) {
    // It passed the check before the run, so the fault lies in today's values or tables.
    return error.diagnostics().empty() ? "it names an object that could not be defined"
                                       : error.diagnostics().front().cause;
  }
}

Job job_that_is(Request request) {
  const auto shared = std::make_shared<const Request>(std::move(request));
  return {shared, [shared](const Context&) { return Underway{shared}; }};
}

}  // namespace

Connection::Connection(Shared& shared, std::int64_t id, std::span<const Action> actions, Identity identity,
                       Key luck, Key arrival, LogTurn turn)
    : actions_(actions),
      turn_(turn),
      transaction_(shared.warehouse, id),
      context_{.shared = shared,
               .transaction = transaction_,
               .connection = id,
               .identity = std::move(identity),
               .luck = luck,
               .arrival = arrival},
      interpreter_(context_) {}

Connection::~Connection() {
  if (!turn_.goes_on()) context_.warehouse().drop_temporary_tables(context_.connection);
}

void Connection::begin(std::size_t entry) {
  error_.clear();
  if (turn_.log != nullptr) turn_.begin(entry, actions_[entry], context_);
  interpreter_.begin(actions_[entry]);
}

std::shared_ptr<const Request> Connection::next(Instant now) {
  context_.now = now;
  underway_ = {};
  job_ = rollback_job();
  if (!job_) job_ = next_job();
  if (!job_ && transaction_.is_open() && (is_last_ || !error_.empty())) {
    if (error_.empty()) context_.assume("transaction", "rolled back", "the connection closes without COMMIT");
    transaction_.roll_back();
    job_ = rollback_job();
  }
  return job_ ? job_->compiled : nullptr;
}

// Assumed: it keeps its locks but not its slots.
std::optional<Job> Connection::rollback_job() {
  const PerDistribution undone = transaction_.take_undone();
  if (total(undone) <= 0) return std::nullopt;
  Request request{
      .command = "ROLLBACK", .governed = false, .steps = {rollback_step(undone, context_.setting())}};
  request.is_rollback = true;
  return job_that_is(std::move(request));
}

std::optional<Job> Connection::next_job() {
  std::optional<Job> job;
  std::string error;
  try {
    error = failure_of([&] { job = interpreter_.advance(); });
  } catch (const EndlessLoop& endless) {
    error = endless.what();
    interpreter_.abandon();
  }
  if (error.empty()) return job;
  Request refused = *compiled({interpreter_.command()}, context_);
  refused.error = error;
  return job_that_is(std::move(refused));
}

std::shared_ptr<const Request> Connection::start(Instant now, Bytes grant) {
  context_.now = now;
  context_.grant = grant;
  context_.luck = context_.luck.with(std::uint64_t{1});
  const std::string error = failure_of([&] { underway_ = job_->evaluate(context_); });
  if (!error.empty()) underway_ = {headed({.error = error}, *job_->compiled)};
  underway_.request = transaction_.within(context_.shared.settings.level.transaction_cap(), underway_.request,
                                          underway_.transactions);
  context_.shared.segments.start(underway_.request, context_.shared);
  return underway_.request;
}

void Connection::end(const Ending& ending, Instant now) {
  context_.now = now;
  if (job_->compiled->is_rollback) return;
  const bool completed = ending.kind == Ending::Kind::completed;
  if (const auto& request = underway_.request) {
    const auto steps = static_cast<double>(request->steps.size());
    const double done = completed ? steps : ending.steps_done;
    context_.shared.segments.end(*request, done, context_.shared);
    // Of many transactions in one request, those that have ended stay, and only the present one is undone.
    const double transactions = done / std::max(1.0, steps) * underway_.transactions;
    const bool keeps_some = !completed && underway_.keep && transactions >= 1;
    if (keeps_some) failure_of([&] { underway_.keep(context_, std::floor(transactions)); });
    transaction_.log(*request,
                     keeps_some ? done * (transactions - std::floor(transactions)) / transactions : done);
  }
  if (ending.kind == Ending::Kind::failed) return fail(ending.error);
  if (!completed) return cancel(ending.error);
  const std::string error = failure_of([&] {
    if (underway_.commit) underway_.commit(context_);
  });
  if (!error.empty()) return fail(error);
  transaction_.end_statement();
  interpreter_.finish(underway_);
}

// Assumed, as with XACT_ABORT ON: an error that nothing catches ends the batch.
void Connection::fail(const std::string& error) {
  const ServiceError parts = ServiceError::from(error);
  if (interpreter_.excuses(parts)) return;
  transaction_.abort();
  if (!interpreter_.catch_error(parts.number(), parts.message())) error_ = error;
}

void Connection::cancel(const std::string& error) {
  interpreter_.abandon();
  transaction_.roll_back();
  if (error_.empty()) error_ = error.empty() ? "cancelled" : error;
}

}  // namespace poolsim
