#include "tests/sim/runtime/fake_service.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace poolsim::test {
namespace {

class FakeClient : public Client {
 public:
  FakeClient(FakeService& service, const std::vector<FakeService::Requests>& entries, Identity identity = {})
      : service_(service), entries_(entries), identity_(std::move(identity)) {
    service_.seen["most clients"] = std::max(++service_.seen["clients"], service_.seen["most clients"]);
  }
  ~FakeClient() override { --service_.seen["clients"]; }

  void begin(std::size_t entry) override {
    pass(State::between_entries, State::between_requests);
    left_ = entries_.at(entry);
    error_.clear();
  }

  std::shared_ptr<const Request> next(Instant /*now*/) override {
    request_ = nullptr;
    if (owes_rollback_) {
      const Step undo{.work = {.fixed = {steps_done_ * service_.rollback_s_per_step}}};
      request_ = std::make_shared<Request>(Request{.governed = false, .is_rollback = true, .steps = {undo}});
    } else if (error_.empty() && !left_.empty()) {
      request_ = left_.front();
      left_ = left_.subspan(1);
    }
    pass(State::between_requests, request_ ? State::compiled : State::between_entries);
    return request_;
  }

  std::shared_ptr<const Request> start(Instant now, Bytes /*grant*/) override {
    pass(State::compiled, State::started);
    if (request_->command == "TRIGGER") ++service_.background_due;
    return service_.on_start ? std::make_shared<Request>(service_.on_start(now)) : request_;
  }

  void end(const Ending& ending, Instant /*now*/) override {
    const bool completed = ending.kind == Ending::Kind::completed;
    pass(completed || state_ == State::started ? State::started : State::compiled, State::between_requests);
    steps_done_ += ending.steps_done;
    if (completed) {
      owes_rollback_ = false;
      if (request_->command == "BEGIN") in_transaction_ = true;
      if (request_->command == "COMMIT") in_transaction_ = false;
      if (!in_transaction_) steps_done_ = 0;
      return;
    }
    if (request_->is_rollback) throw std::logic_error("a rollback did not complete");
    service_.seen["steps_done"] = ending.steps_done;
    owes_rollback_ = steps_done_ * service_.rollback_s_per_step > 0;
    in_transaction_ = false;
    if (request_->command != "TRY" || ending.kind != Ending::Kind::failed) error_ = ending.error;
  }

  void cancel(const std::string& error) override {
    error_ = error;
    if (std::exchange(in_transaction_, false))
      owes_rollback_ = steps_done_ * service_.rollback_s_per_step > 0;
  }

  bool keeps_locks() const override { return in_transaction_ || owes_rollback_; }
  const std::string& error() const override { return error_; }
  void is_last_entry() override { ++service_.seen["last entries"]; }
  const Identity& identity() const override { return identity_; }

 private:
  enum class State { between_entries, between_requests, compiled, started };

  void pass(State from, State to) {
    if (std::exchange(state_, to) != from) throw std::logic_error("a client was called out of order");
  }

  FakeService& service_;
  const std::vector<FakeService::Requests>& entries_;
  Identity identity_;
  State state_ = State::between_entries;
  std::span<const std::shared_ptr<const Request>> left_;
  std::shared_ptr<const Request> request_;
  bool in_transaction_ = false, owes_rollback_ = false;
  double steps_done_ = 0;
  std::string error_;
};

}  // namespace

std::unique_ptr<Client> FakeService::connect(std::size_t workload, std::uint64_t arrival) {
  if (on_connect) on_connect(arrival);
  return std::make_unique<FakeClient>(*this, requests.at(workload), identities[workload]);
}

std::unique_ptr<Client> FakeService::background() {
  if (background_due == 0) return nullptr;
  --background_due;
  return std::make_unique<FakeClient>(*this, background_work);
}

}  // namespace poolsim::test
