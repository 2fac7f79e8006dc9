#pragma once

#include <limits>
#include <map>
#include <vector>

#include "models/session/client.hpp"
#include "models/session/context.hpp"

namespace poolsim {

// The pool's tables and statements, as they change from the start of a run. It must outlive its clients.
class LivePool final : public Service {
 public:
  LivePool(const Program& program, const std::vector<Workload>& workloads, const PoolSettings& settings,
           Warehouse warehouse, Notes& notes);

  std::unique_ptr<Client> connect(std::size_t workload, std::uint64_t arrival) override;
  std::unique_ptr<Client> background() override;
  const PerDistribution& temporary_bytes() const override { return shared_.warehouse.temporary_bytes(); }
  const WorkloadManagement& management() const override { return shared_.warehouse.catalog.management; }
  void restart(const ServiceLevel& level, Instant now) override;
  Bytes stored_bytes() const override;

  const Shared& shared() const { return shared_; }
  void bring_up_to(Instant now);  // every table

 private:
  struct Sender {
    Identity identity;
    Key luck;
    std::shared_ptr<const Log> log;
    std::optional<Replay> replay;
    std::map<std::uint32_t, std::int64_t> sessions;  // of the log, that are under way: their connections' ids
    std::uint64_t connections = 0;
  };
  struct KnownSize {
    std::optional<std::uint64_t> version;
    Bytes size;
  };

  Shared shared_;
  mutable std::vector<KnownSize> sizes_;  // by TableId
  std::vector<Sender> senders_;           // by workload
  std::int64_t last_connection_ = 0;
  int replicas_building_ = 0;
};

// An entry's requests as they would run alone, without a simulation. `now` moves on by their least time.
struct Rehearsal {
  std::vector<std::shared_ptr<const Request>> requests;  // the first few hundred
  std::string error;
  bool is_cut_short = false;
};
Rehearsal rehearse(Client& client, std::size_t entry, bool is_last, const Shared& shared, Instant& now,
                   std::size_t most = std::numeric_limits<std::size_t>::max());

}  // namespace poolsim
