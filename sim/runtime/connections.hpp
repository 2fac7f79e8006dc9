#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/runtime/availability.hpp"
#include "sim/runtime/ledger.hpp"

namespace poolsim {

// The sessions that are open on the pool, its own among them. Each submits its client's requests one after
// another.
class Connections {
 public:
  // `has_users` says whether any arrival is in progress or still to come.
  Connections(const Simulation& simulation, EventLoop& loop, ControlNode& control,
              const Availability& availability, std::function<bool()> has_users);

  bool is_full() const { return users_ >= availability_.level().max_connections(); }
  bool is_open(std::int64_t session) const { return sessions_.contains(session); }
  std::int64_t open(std::size_t workload, std::uint64_t arrival);

  struct Order {
    EntryId entry;
    bool is_last = false;
    std::optional<Seconds> cancel_after;
    Execution* execution = nullptr;  // gathers what happens
    std::function<void()> on_end;    // may be called at once
  };
  // The session must be open and idle. One that is dropped, or that asks for a pause or a change of level, is
  // closed when `on_end` is called.
  void run(std::int64_t session, Order order);

  // Of an idle session, if it is still open. It rolls back what it has not committed.
  void close(std::int64_t session);

  // As Users::drop_all.
  std::int64_t drop_all(const std::string& error, std::function<void()> on_gone);

  // Ends the run, and fills in the number of requests and the clients that stay open.
  void report(Outcome& outcome);

 private:
  struct Session {
    std::int64_t id = 0;
    std::unique_ptr<Client> client;
    std::optional<EntryId> entry;  // its latest; absent for the pool's own work
    bool is_user = false, is_busy = false, is_closing = false;
    Order order;  // empty unless somebody waits for it
    std::optional<EventLoop::Timer> cancellation;
  };

  Session& add(std::unique_ptr<Client> client);
  void proceed(Session& session);
  void receive(Session& session, Receipt receipt);
  void end_entry(Session& session);
  void erase(Session& session);
  void start_background();

  const Simulation& simulation_;
  EventLoop& loop_;
  ControlNode& control_;
  const Availability& availability_;
  std::function<bool()> has_users_;
  std::map<std::int64_t, Session> sessions_;
  std::int64_t last_session_ = 0, users_ = 0, requests_ = 0;
  std::vector<EntryId> cut_short_;  // by their own ALTER DATABASE
  std::function<void()> on_gone_;   // while all are being dropped
};

}  // namespace poolsim
