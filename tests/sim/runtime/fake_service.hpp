#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "models/pool/workload_management.hpp"
#include "models/session/client.hpp"
#include "tests/support/child_process.hpp"

namespace poolsim::test {

// Clients that send given requests. A request's `command` steers its client:
//   BEGIN, COMMIT  a transaction lasts from the end of the one to the end of the other;
//   TRY            its failure is caught;
//   TRIGGER        its start makes the `background_work` due.
// After a request that did not complete, the steps done in it and in its transaction are rolled back, at
// `rollback_s_per_step` each. A call out of order throws.
class FakeService : public Service {
 public:
  using Requests = std::vector<std::shared_ptr<const Request>>;

  std::unique_ptr<Client> connect(std::size_t workload, std::uint64_t arrival) override;
  std::unique_ptr<Client> background() override;
  const PerDistribution& temporary_bytes() const override { return temporary; }
  const WorkloadManagement& management() const override { return groups; }
  void restart(const ServiceLevel& /*level*/, Instant /*now*/) override { ++seen["restarts"]; }
  Bytes stored_bytes() const override { return stored; }

  std::vector<std::vector<Requests>> requests;  // by workload and entry
  std::vector<Requests> background_work;        // one entry
  std::function<Request(Instant)> on_start;     // if set, what runs in place of each request
  std::function<void(std::uint64_t arrival)> on_connect;
  double rollback_s_per_step = 0;
  PerDistribution temporary{};
  Bytes stored;
  WorkloadManagement groups;
  std::map<std::size_t, Identity> identities;  // by workload

  int background_due = 0;
  // "clients" that are alive, and the "most clients" at once; "last entries" announced; "steps_done" of the
  // last request not to complete.
  Figures seen;
};

}  // namespace poolsim::test
