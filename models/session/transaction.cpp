#include "models/session/transaction.hpp"

#include <algorithm>

#include "models/core/service_error.hpp"

namespace poolsim {

void scale_work(Step& step, double share) {
  Work& work = step.work;
  for (PerDistribution* amounts : {&work.cpu_s, &work.disk_bytes, &step.logged_bytes, &step.source_rows})
    *amounts = scaled(*amounts, share);
  for (std::vector<double>* amounts : {&work.sent_bytes, &work.received_bytes}) {
    for (double& amount : *amounts) amount *= share;
  }
  work.control_cpu = work.control_cpu * share;
  step.rows *= share;
  for (Bytes* bytes : {&step.bytes, &step.scanned, &step.spilled}) *bytes = *bytes * share;
}

void Transaction::begin() {
  require_none();
  state_ = State::open;
}

void Transaction::commit() {
  require_open();
  for (const TableId id : std::exchange(written_, {})) warehouse_.commit(id, connection_);
  state_ = State::none;
}

void Transaction::require_open() const {
  if (is_open()) return;
  throw ServiceError(111214,
                     "An attempt to complete a transaction has failed. No corresponding transaction found.");
}

void Transaction::require_usable() {
  if (state_ != State::rollback_only) return;
  state_ = State::none;
  throw ServiceError(
      111233,
      "The current transaction has aborted, and any pending changes have been rolled back. Cause: A "
      "transaction in a rollback-only state was not explicitly rolled back before a DDL, DML or SELECT "
      "statement.");
}

void Transaction::require_none() const {
  if (is_open()) throw ServiceError(111212, "Operation cannot be performed within a transaction.");
}

std::shared_ptr<const Request> Transaction::within(Bytes cap, std::shared_ptr<const Request> request,
                                                   double transactions) const {
  const auto logs = [](const Step& step) { return largest(step.logged_bytes) > 0; };
  if (std::ranges::none_of(request->steps, logs)) return request;
  Request capped = *request;
  PerDistribution sum = logged_;
  for (std::size_t s = 0; s < request->steps.size(); ++s) {
    const PerDistribution& logged = request->steps[s].logged_bytes;
    double share = 1;
    for (std::size_t d = 0; d < distribution_count && s < capped.steps.size(); ++d) {
      if (logged[d] > 0) share = std::min(share, (cap.value * transactions - sum[d]) / logged[d]);
    }
    add_to(sum, logged);
    if (share >= 1) continue;
    capped.steps.resize(s + 1);
    scale_work(capped.steps.back(), std::max(0.0, share));
    capped.error =
        ServiceError(40552,
                     "The session has been terminated because of excessive transaction log space usage. "
                     "Try modifying fewer rows in a single transaction.")
            .what();
  }
  capped.observed.transaction_log = {largest(sum) / transactions};
  capped.observed.transaction_log_max_over_mean = max_over_mean(sum);
  return std::make_shared<const Request>(std::move(capped));
}

void Transaction::log(const Request& request, double steps_done) {
  for (std::size_t s = 0; s < request.steps.size(); ++s)
    add_to(logged_, request.steps[s].logged_bytes, std::clamp(steps_done - static_cast<double>(s), 0.0, 1.0));
}

void Transaction::write(Effect effect, std::uint64_t version, Instant now) {
  if (is_open()) written_.insert(effect.table);
  warehouse_.write(std::move(effect), version, is_open() ? connection_ : 0, now);
}

void Transaction::end_statement() {
  if (!is_open()) logged_ = {};
}

void Transaction::abort() {
  for (const TableId id : std::exchange(written_, {})) warehouse_.roll_back(id, connection_);
  add_to(to_undo_, std::exchange(logged_, {}));
  if (is_open()) state_ = State::rollback_only;
}

void Transaction::roll_back() {
  abort();
  state_ = State::none;
}

}  // namespace poolsim
