#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <string_view>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/pool/service_level.hpp"
#include "sim/compare/causes.hpp"
#include "sim/report/json_values.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim::comparing {
namespace {

// Assumed: what is too slight to mention, as a share of the fact itself and of the latency.
constexpr double slight_change = 0.1, slight_time = 0.02;

struct Mechanism {
  const char *key, *code, *words;
};

constexpr auto timed_mechanisms = std::to_array<Mechanism>({
    {"skew", "skew", "waiting for the fullest distribution"},
    {"delta_stores", "delta_store", "scanning delta stores"},
    {"trimmed_rowgroups", "rowgroups", "work on small rowgroups"},
    {"partitions", "partitions", "opening partitions"},
    {"many_to_many", "fan_out", "work on many-to-many joins"},
    {"rollback", "rollback", "rolling back"},
});

std::string amount_text(const char* verb, const char* verb_s, Bytes before, Bytes after) {
  if (after == Bytes{}) return fmt::format("it no longer {} {}", verb_s, format_bytes(before));
  if (before == Bytes{}) return fmt::format("it has to {} {}", verb, format_bytes(after));
  return fmt::format("it {} {} instead of {}", verb_s, format_bytes(after), format_bytes(before));
}

// "2 ShuffleMove and 1 BroadcastMove", of those in `moves` beyond those in `others`.
std::string extra_moves(std::vector<std::string> moves, const std::vector<std::string>& others) {
  for (const std::string& other : others) {
    if (const auto found = std::ranges::find(moves, other); found != moves.end()) moves.erase(found);
  }
  std::map<std::string, int> counts;
  for (const std::string& move : moves) ++counts[move.substr(0, move.rfind("Operation"))];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [move, count] : counts) parts.push_back(fmt::format("{} {}", count, move));
  return join(parts, " and ");
}

// Results time some causes, such as waits and skew. The others share the rest of the change in running time,
// each by how much its own fact moved. That only orders them: no such time is ever printed.
class CauseFinder {
 public:
  CauseFinder(Sides<WorkFacts> work, Sides<PoolFacts> pools)
      : before_(work.before),
        after_(work.after),
        pool_(pools),
        is_timed_(before_.mean_s && after_.mean_s),
        latency_{std::max(before_.mean_s.value_or(0), after_.mean_s.value_or(0))},
        rest_(after_.running() - before_.running()) {}

  std::vector<Cause> find() {
    add_errors();
    if (is_timed_) {
      add_mechanisms();
      add_waits();
    }
    add_level();
    add_moves();
    add_bytes();
    add_caches();
    if (is_timed_) add_remainder();
    const bool is_faster = is_timed_ ? after_.mean_s < before_.mean_s : after_.mean_s.has_value();
    std::ranges::stable_sort(found_, std::greater(), [&](const Weighed& each) {
      return std::pair(each.cause.helps == is_faster, each.weight);
    });
    std::vector<Cause> causes(found_.size());
    std::ranges::transform(found_, causes.begin(), &Weighed::cause);
    return causes;
  }

 private:
  struct Weighed {
    Cause cause;
    double weight = 0;
  };

  bool add_timed(const char* code, std::string_view what, Seconds from, Seconds to) {
    const double change = std::abs((to - from).value);
    if (change <= slight_time * latency_.value || spread_of(from.value, to.value) < slight_change)
      return false;
    const std::string text = to == Seconds{}     ? fmt::format("{} of {} is gone", format_time(from), what)
                             : from == Seconds{} ? fmt::format("{} adds {}", what, format_time(to))
                                                 : fmt::format("{} takes {} instead of {}", what,
                                                               format_time(to), format_time(from));
    found_.push_back({{code, text, to < from}, change});
    return true;
  }

  void add_untimed(Cause cause, double spread) {
    is_rest_explained_ = is_rest_explained_ || cause.helps == (rest_ < Seconds{});
    found_.push_back({std::move(cause), is_timed_ ? spread * std::abs(rest_.value) : spread});
  }

  void add_errors() {
    const auto add_first = [&](const WorkFacts& side, const WorkFacts& other, bool is_gone) {
      for (const auto& [message, count] : side.errors) {
        if (other.errors.contains(message)) continue;
        const std::string text = fmt::format("{} {} with \"{}\"", counted(as_count(count), "failure"),
                                             is_gone ? "went" : "came", clipped(message, 120));
        found_.push_back({{"errors", text, is_gone}, latency_.value + 1});
        return;
      }
    };
    add_first(before_, after_, true);
    add_first(after_, before_, false);
  }

  // A share that holds while the time moves, as on another level, says nothing of its mechanism.
  void add_mechanisms() {
    for (const auto& [key, code, words] : timed_mechanisms) {
      const double from = before_.share_of(key), to = after_.share_of(key);
      const Seconds was{from * before_.mean_s.value_or(0)}, is{to * after_.mean_s.value_or(0)};
      const bool is_by_level = pool_.before.level != pool_.after.level && std::abs(to - from) < 0.5;
      if (is_by_level || (to < from) != (is < was) || to == from || !add_timed(code, words, was, is))
        continue;
      // Results leave out a share under a tenth, so it may not be quite gone.
      if (to == 0)
        found_.back().cause.text = fmt::format("{} of {} is all but gone", format_time(was), words);
      rest_ -= is - was;
    }
  }

  void add_waits() {
    const auto cause = main_queue_cause(before_.queue_wait > after_.queue_wait ? before_ : after_);
    add_timed("queueing", cause ? "queueing for " + cause->words : "queueing", before_.queue_wait,
              after_.queue_wait);
    add_timed("locks", "waiting for locks", before_.lock_wait, after_.lock_wait);
    const auto other = [](const WorkFacts& work) {
      const Seconds wait = work.waits - work.queue_wait - work.lock_wait;
      return wait > work.waits * slight_time ? wait : Seconds{};
    };
    add_timed("connections", "waiting for a connection or an earlier occurrence", other(before_),
              other(after_));
  }

  void add_level() {
    if (pool_.before.level == pool_.after.level) return;
    const int from = parse_service_level(pool_.before.level, {}).dwu;
    const int to = parse_service_level(pool_.after.level, {}).dwu;
    const std::string nodes =
        pool_.before.nodes == pool_.after.nodes
            ? fmt::format("a {} node", to > from ? "larger" : "smaller")
            : fmt::format("{} instead of {:.0f}", counted(as_count(pool_.after.nodes), "node"),
                          pool_.before.nodes);
    add_untimed({"nodes", fmt::format("it has {} at {}", nodes, pool_.after.level), to > from},
                spread_of(from, to));
  }

  void add_moves() {
    const std::string gone = extra_moves(before_.moves, after_.moves);
    const std::string come = extra_moves(after_.moves, before_.moves);
    const double spread = spread_of(before_.moved.value, after_.moved.value);
    if (gone.empty() && come.empty() && spread < slight_change) return;
    std::string text =
        spread > 0 ? amount_text("move", "moves", before_.moved, after_.moved) : "its plan differs";
    std::vector<std::string> steps;
    if (!gone.empty()) steps.push_back(gone + " gone");
    if (!come.empty()) steps.push_back(come + " new");
    if (!steps.empty()) text += fmt::format(" ({})", join(steps, "; "));
    add_untimed({"moves", text, spread > 0 ? after_.moved < before_.moved : come.empty()}, spread);
  }

  void add_amount(const char* code, const char* verb, const char* verb_s, Bytes WorkFacts::*bytes) {
    const Bytes from = before_.*bytes, to = after_.*bytes;
    const double spread = spread_of(from.value, to.value);
    if (spread >= slight_change) add_untimed({code, amount_text(verb, verb_s, from, to), to < from}, spread);
  }

  void add_bytes() {
    const std::size_t count = found_.size();
    add_amount("spill", "spill", "spills", &WorkFacts::spilled);
    if (found_.size() > count && before_.group != after_.group)
      found_.back().cause.text += fmt::format(" in {}", after_.group);
    add_amount("scan", "scan", "scans", &WorkFacts::scanned);
    add_amount("log", "log", "logs", &WorkFacts::logged);
    add_amount("cold_cache", "fetch from remote storage", "fetches from remote storage", &WorkFacts::cold);
  }

  void add_caches() {
    const double from = before_.cached_share, to = after_.cached_share;
    if (std::abs(to - from) >= slight_time) {
      add_untimed({"result_cache",
                   fmt::format("the result cache answers {} of its requests instead of {}", format_share(to),
                               format_share(from)),
                   to > from},
                  1 + std::abs(to - from));  // ahead of the bytes that it saves
    }
    if (before_.views == after_.views) return;
    const bool reads_one = !after_.views.empty();
    add_untimed({"materialized_view",
                 fmt::format("it {} the materialized view {}", reads_one ? "reads" : "no longer reads",
                             join(reads_one ? after_.views : before_.views, ", ")),
                 reads_one},
                2);
  }

  // What no count of bytes explains: other work on the machines, or the same bytes at another cost.
  void add_remainder() {
    if (is_rest_explained_ || std::abs(rest_.value) <= slight_change * latency_.value) return;
    const bool is_less = rest_ < Seconds{};
    const double from = pool_.before.peak_running, to = pool_.after.peak_running;
    const bool is_sharing = from != to && (to < from) == is_less;
    const std::string what =
        is_sharing ? fmt::format("the most requests at once are {:.0f} and not {:.0f}, so running", to, from)
                   : "running, apart from waits,";
    if (is_sharing || found_.empty())
      add_timed(is_sharing ? "sharing" : "work", what, before_.running(), after_.running());
  }

  const WorkFacts &before_, &after_;
  Sides<PoolFacts> pool_;
  bool is_timed_, is_rest_explained_ = false;
  Seconds latency_, rest_;
  std::vector<Weighed> found_;
};

}  // namespace

double spread_of(double before, double after) {
  return before == after ? 0 : std::abs(after - before) / std::max(std::abs(before), std::abs(after));
}

std::vector<Cause> work_causes(Sides<WorkFacts> work, Sides<PoolFacts> pool) {
  return CauseFinder(work, pool).find();
}

}  // namespace poolsim::comparing
