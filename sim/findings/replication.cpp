#include "sim/findings/rules.hpp"

namespace poolsim {
namespace {

// Both assumed: so few rows are read and hashed sooner than a move is set up, whatever a filter leaves of the
// other side, so it is enough that the other table is much larger.
constexpr double lookup_rows = 100'000;
constexpr double much_larger = 10;

// Every distribution reads and hashes the whole of a replicated table. Its size on disk says little about
// that work: 300 million narrow rows compress to under 2 GB.
bool is_much_smaller(const Result& result, const TableSummary& table, const Observations::JoinSide& other,
                     bool spares_much) {
  const auto rows = static_cast<double>(table.rows);
  if (spares_much && rows <= other.rows / distribution_count) return true;
  const TableSummary* stored = find_table(result, other.table);
  const double other_rows = stored != nullptr ? static_cast<double>(stored->rows) : other.rows;
  return rows <= lookup_rows && rows * much_larger <= other_rows;
}

}  // namespace

const TableSummary* table_to_replicate(const Result& result, const ObservedStatement& statement,
                                       const Observations::Move& move) {
  if (!move.for_join || move.types_differ) return nullptr;
  const Bytes grant = statement.grant.per_distribution;
  const auto gains = [&](const Observations::JoinSide& side, const Observations::JoinSide& other,
                         bool spares_much) {
    const TableSummary* table = find_table(result, side.table);
    const bool suits = table != nullptr && !table->is_replicated && !table->is_external && !table->view &&
                       table->rows > 0 && table->size < largest_replicated && side.can_be_copied &&
                       side.hash_table <= grant && is_much_smaller(result, *table, other, spares_much);
    return suits ? table : nullptr;
  };
  const TableSummary* partner = gains(move.partner, move.own, true);
  // A shuffle of the smaller side hashes each of its rows once, and a copy would hash it 60 times.
  return partner != nullptr ? partner : gains(move.own, move.partner, move.kind == StepKind::broadcast);
}

}  // namespace poolsim
