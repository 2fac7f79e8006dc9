#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "models/pool/schedule.hpp"

namespace poolsim {

// The pool's users, as a pause or a change of level meets them.
class Users {
 public:
  virtual ~Users() = default;

  // Cancels every request with `error`, the pool's own too, and gives their number. Calls `on_gone` once all
  // have rolled back and no client is left, which may be at once.
  virtual std::int64_t drop_all(const std::string& error, std::function<void()> on_gone) = 0;

  // The workload's arrivals that have come and not ended, wherever they wait: in the pool, for a connection,
  // or behind the occurrence before.
  virtual std::int64_t in_progress(std::size_t workload) const = 0;
};

// Whether the pool takes connections, and at which level. It is online, draining, changing or paused.
class Availability {
 public:
  virtual ~Availability() = default;

  virtual bool is_online() const = 0;
  // Unless it is online: the error of whoever tries to connect.
  virtual const std::string& refusal() const = 0;
  virtual const ServiceLevel& level() const = 0;

  // A `scale` or `pause` step, or ALTER DATABASE. It needs no connection, and waits for the actions before
  // it. Neither Users::drop_all nor `on_done` is called from within; `on_done` may be empty.
  virtual void ask(const PoolAction& action, std::string asked_by, std::function<void()> on_done) = 0;
};

}  // namespace poolsim
