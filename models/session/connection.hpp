#pragma once

#include <span>

#include "models/session/client.hpp"
#include "models/session/interpreter.hpp"
#include "models/session/logged.hpp"

namespace poolsim {

// A user's connection: its interpreter, its transaction and its temporary tables.
class Connection final : public Client {
 public:
  Connection(Shared& shared, std::int64_t id, std::span<const Action> actions, Identity identity, Key luck,
             Key arrival, LogTurn turn = {});
  Connection(const Connection&) = delete;  // its parts refer to each other
  Connection& operator=(const Connection&) = delete;
  ~Connection() override;

  void begin(std::size_t entry) override;
  std::shared_ptr<const Request> next(Instant now) override;
  std::shared_ptr<const Request> start(Instant now, Bytes grant) override;
  void end(const Ending& ending, Instant now) override;
  void cancel(const std::string& error) override;
  bool keeps_locks() const override { return transaction_.holds_locks(); }
  const std::string& error() const override { return error_; }
  void is_last_entry() override { is_last_ = true; }
  const Identity& identity() const override { return context_.identity; }

 private:
  std::optional<Job> rollback_job();
  std::optional<Job> next_job();
  void fail(const std::string& error);

  std::span<const Action> actions_;
  LogTurn turn_;
  Transaction transaction_;
  Context context_;
  Interpreter interpreter_;
  std::optional<Job> job_;
  Underway underway_;
  std::string error_;
  bool is_last_ = false;
};

}  // namespace poolsim
