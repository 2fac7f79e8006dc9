#pragma once

#include <set>

#include "models/session/warehouse.hpp"

namespace poolsim {

// Multiplies the step's rows and all its work but the fixed time.
void scale_work(Step& step, double share);

// A connection's transaction: an explicit one, or else that of its running statement. The rules are those of
// Microsoft Learn, "Use transactions in a SQL pool in Azure Synapse".
class Transaction {
 public:
  Transaction(Warehouse& warehouse, std::int64_t connection)
      : warehouse_(warehouse), connection_(connection) {}

  bool is_open() const { return state_ != State::none; }
  bool holds_locks() const { return state_ == State::open || total(to_undo_) > 0; }
  int xact_state() const { return static_cast<int>(state_); }

  // Each throws ServiceError.
  void begin();
  void commit();
  void require_open() const;
  void require_usable();
  void require_none() const;

  // Gives `request`; or, if its log would pass `cap` in some distribution, as much of it as runs before it
  // fails.
  std::shared_ptr<const Request> within(Bytes cap, std::shared_ptr<const Request> request,
                                        double transactions) const;
  void log(const Request& request, double steps_done);
  void write(Effect effect, std::uint64_t version, Instant now);
  void end_statement();

  // After an error the work is undone at once, but an explicit transaction stays until ROLLBACK.
  void abort();
  void roll_back();
  // The log of what was undone since the last call.
  PerDistribution take_undone() { return std::exchange(to_undo_, {}); }

 private:
  enum class State { rollback_only = -2, none = 0, open = 1 };  // as XACT_STATE() gives them

  Warehouse& warehouse_;
  std::int64_t connection_;
  State state_ = State::none;
  std::set<TableId> written_;
  PerDistribution logged_{}, to_undo_{};
};

}  // namespace poolsim
