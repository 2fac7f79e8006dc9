#include "models/session/live_pool.hpp"

#include <numeric>

#include "models/cost/nodes.hpp"
#include "models/cost/write_cost.hpp"
#include "models/session/connection.hpp"
#include "models/storage/access.hpp"

namespace poolsim {
namespace {

// Documented: "Design guidance for using replicated tables".
constexpr int most_replica_builds = 2;

// StoredTable::size visits every cell, which is too slow to do daily; a scan keeps its totals. They leave out
// only how index pages round in each partition, and the bill counts whole terabytes.
Bytes billed_size(const StoredTable& table) {
  ScanRequest all{.columns = ColumnList(table.design.columns.size())};
  std::iota(all.columns.begin(), all.columns.end(), 0);
  const Access scan = ways_to_read(table, all).front();
  Bytes size;
  for (const Touched& part : scan.distributions)
    size += part.compressed + part.pages + table.pages.inner_pages(part.page_rows) * page_size;
  for (const PageLayout& index : table.secondary_indexes)
    size += index.size(static_cast<double>(table.contents.rows));
  return size;
}

// Copies a replicated table to the nodes. It takes no lock: a change meanwhile makes its work void.
class ReplicaBuild final : public Client {
 public:
  ReplicaBuild(Shared& shared, TableId table, int& building)
      : shared_(shared), table_(table), building_(++building) {}
  ReplicaBuild(const ReplicaBuild&) = delete;
  ReplicaBuild& operator=(const ReplicaBuild&) = delete;
  ~ReplicaBuild() override = default;

  void begin(std::size_t /*entry*/) override {}

  std::shared_ptr<const Request> next(Instant /*now*/) override {
    if (std::exchange(submitted_, true)) return nullptr;
    request_.command = "BuildReplicatedTableCache " + shared_.warehouse.tables[table_].design.name;
    return std::make_shared<const Request>(request_);
  }

  std::shared_ptr<const Request> start(Instant now, Bytes grant) override {
    Warehouse& warehouse = shared_.warehouse;
    if (warehouse.states[table_].replica_is_due) {
      version_ = warehouse.states[table_].replica_version;
      ++warehouse.states[table_].activity.replica_builds;
      const Setting setting{
          warehouse.tables, shared_.settings.profile, shared_.hardware, grant, warehouse.placement_seed, now};
      request_.steps = replica_steps(warehouse.tables[table_], setting);
    }
    return std::make_shared<const Request>(request_);
  }

  void end(const Ending& ending, Instant /*now*/) override {
    --building_;
    TableState& state = shared_.warehouse.states[table_];
    if (!std::exchange(state.replica_is_due, false)) return;  // it was dropped
    if (ending.kind == Ending::Kind::completed && state.replica_version == version_)
      shared_.warehouse.finish_replica(table_);
  }

  void cancel(const std::string& /*error*/) override {}
  bool keeps_locks() const override { return false; }
  const std::string& error() const override { return request_.error; }
  void is_last_entry() override {}
  const Identity& identity() const override { return nobody_; }

 private:
  Shared& shared_;
  TableId table_;
  int& building_;
  Request request_;
  Identity nobody_;
  std::optional<std::uint64_t> version_;
  bool submitted_ = false;
};

}  // namespace

LivePool::LivePool(const Program& program, const std::vector<Workload>& workloads,
                   const PoolSettings& settings, Warehouse warehouse, Notes& notes)
    : shared_{program, settings, hardware_of(settings.level, settings.profile), std::move(warehouse), notes} {
  for (const Workload& workload : workloads) {
    Sender& sender = senders_.emplace_back(Sender{workload.identity, Key(settings.seed).with(workload.name),
                                                  workload.log, workload.timing.replay});
    if (workload.resource_class != ResourceClass::smallrc)
      sender.identity.resource_class = workload.resource_class;
  }
}

std::unique_ptr<Client> LivePool::connect(std::size_t workload, std::uint64_t arrival) {
  Sender& sender = senders_[workload];
  LogTurn turn{sender.log.get()};
  std::int64_t id = ++last_connection_;
  if (sender.replay) turn.replayed = replayed(*sender.replay, static_cast<std::int64_t>(arrival));
  // The requests of a logged session share an id, and with it their temporary tables.
  if (const LoggedRequest* request = turn.replayed.request; request != nullptr && request->session != 0) {
    id = sender.sessions.emplace(request->session, id).first->second;
    if (request->ends_session) sender.sessions.erase(request->session);
  }
  return std::make_unique<Connection>(shared_, id, shared_.program.workloads()[workload], sender.identity,
                                      sender.luck.with("dealing").with(sender.connections++),
                                      sender.luck.with("params").with(arrival), turn);
}

void LivePool::restart(const ServiceLevel& level, Instant /*now*/) {
  Warehouse& warehouse = shared_.warehouse;
  for (Sender& sender : senders_) {
    for (const auto& session : std::exchange(sender.sessions, {}))
      warehouse.drop_temporary_tables(session.second);
  }
  // Builds that were waiting or running are gone; the next read asks for them again.
  replicas_building_ = 0;
  warehouse.replicas_wanted.clear();
  for (TableState& state : warehouse.states) state.replica_is_due = false;
  if (level.dwu != shared_.settings.level.dwu) warehouse.change_nodes();
  shared_.settings.level = level;
  shared_.hardware = hardware_of(level, shared_.settings.profile);
  shared_.segments.empty(shared_);
}

Bytes LivePool::stored_bytes() const {
  const Warehouse& warehouse = shared_.warehouse;
  sizes_.resize(warehouse.tables.size());
  Bytes stored;
  for (const auto& entry : warehouse.catalog.schema.table_index) {
    const StoredTable& table = warehouse.tables[entry.second];
    if (is_temporary(table.design.name) || table.design.external) continue;
    const std::uint64_t version = warehouse.states[entry.second].version;
    KnownSize& known = sizes_[entry.second];
    if (known.version != version) known = {version, billed_size(table)};
    stored += known.size;
  }
  return stored;
}

std::unique_ptr<Client> LivePool::background() {
  auto& wanted = shared_.warehouse.replicas_wanted;
  if (wanted.empty() || replicas_building_ >= most_replica_builds) return nullptr;
  const TableId table = wanted.front();
  wanted.pop_front();
  return std::make_unique<ReplicaBuild>(shared_, table, replicas_building_);
}

void LivePool::bring_up_to(Instant now) {
  Warehouse& warehouse = shared_.warehouse;
  for (const auto& entry : warehouse.catalog.schema.table_index) warehouse.bring_up_to(entry.second, now);
}

Rehearsal rehearse(Client& client, std::size_t entry, bool is_last, const Shared& shared, Instant& now,
                   std::size_t most) {
  constexpr std::size_t most_kept = 250;
  Rehearsal rehearsal;
  client.begin(entry);
  if (is_last) client.is_last_entry();
  while (auto request = client.next(now)) {
    now = now + request->compile;
    if (request->error.empty()) {
      const WorkloadManagement& management = shared.warehouse.catalog.management;
      const GroupId group = request->governed
                                ? management.classify(client.identity(), request->label, now).group
                                : index_of(ResourceClass::smallrc);
      request = client.start(now, management.grant_alone(group, shared.settings.level).per_distribution);
    }
    for (const Step& step : request->steps)
      now = now + step.work.fixed + time_alone(step.work, shared.hardware);
    client.end({request->error.empty() ? Ending::Kind::completed : Ending::Kind::failed, request->error,
                static_cast<double>(request->steps.size())},
               now);
    if (rehearsal.requests.size() < most_kept) rehearsal.requests.push_back(std::move(request));
    if (most-- > 1 || std::exchange(rehearsal.is_cut_short, true)) continue;
    client.cancel("");
  }
  if (!rehearsal.is_cut_short) rehearsal.error = client.error();
  return rehearsal;
}

}  // namespace poolsim
