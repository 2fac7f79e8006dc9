#include "sim/advisor/rules.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "models/catalog/guesses.hpp"
#include "models/core/text.hpp"
#include "sim/advisor/candidates.hpp"
#include "sim/advisor/keys.hpp"
#include "sim/advisor/roles.hpp"

namespace poolsim::advisor {
namespace {

// Assumed: the rules cannot weigh skew against moves, so they take only a key that has little.
constexpr double most_ruled_skew = 1.25;
// Assumed: a few loads a day leave the nodes' copies ready nearly all the time.
constexpr double seldom_writes_a_day = 4;

class RuleBook {
 public:
  RuleBook(const Survey& survey, Space& space, bool multi_column)
      : survey_(survey), space_(space), multi_column_(multi_column), answer_{space.as_given()} {}

  RulesAnswer apply() && {
    for (const Knob& knob : space_.knobs) {
      if (knob.field == Field::distribution && survey_.table(knob.table()).contents.rows > 0) judge(knob);
    }
    return std::move(answer_);
  }

 private:
  void set(TableId id, Field field, const Choice& choice, const std::string& rule) {
    const auto k = space_.find(id, field);
    if (!k) return;
    answer_.design[*k] = space_.knobs[*k].add(choice);
    const StoredTable& table = survey_.table(id);
    answer_.reasons[*k] =
        fmt::format("{} (it has {} rows in {})", rule, format_count(static_cast<double>(table.contents.rows)),
                    format_bytes(table.size()));
  }

  void judge(const Knob& knob) {
    const TableId id = knob.table();
    const StoredTable& table = survey_.table(id);
    const bool is_large = static_cast<double>(table.contents.rows) >= full_partition_rows;
    if (names_staging(table.design.name) && (is_large || table.size() < most_replicated))
      return pass_over(id, "all", "by its name it is a staging table, and so neither a fact nor a dimension");
    if (is_large) {
      hash(knob, "a large fact is hashed");
      if (!table.design.is_columnstore() && can_be_columnstore(table.design))
        set(id, Field::index, {.index = IndexKind::columnstore}, "a large fact is a columnstore");
    } else if (table.size() >= most_replicated) {
      hash(knob, "a table under 60M rows and over 2 GB is hashed");
      if (table.design.is_columnstore())
        set(id, Field::index, rowstore(id),
            "a table under 60M rows and over 2 GB is a heap or a clustered index");
    } else {
      judge_small(knob);
    }
    partition(id);
  }

  void judge_small(const Knob& knob) {
    const TableId id = knob.table();
    const bool is_replicated = survey_.table(id).is_replicated();
    if (const double writes = writes_a_day(survey_, id); writes > seldom_writes_a_day) {
      const std::string rule =
          fmt::format("a table that changes {:.0f} times a day is not replicated", writes);
      return is_replicated ? hash(knob, rule) : pass_over(id, "distribution", rule);
    }
    if (is_dimension(survey_, id)) {
      if (allows(survey_, knob.tables, replicated))
        set(id, Field::distribution, replicated, "a dimension under 2 GB that seldom changes is replicated");
    } else if (!is_replicated) {
      pass_over(id, "distribution",
                "it is under 2 GB, but no join, `references` or name shows it to be a dimension");
    }
  }

  void pass_over(TableId id, const char* field, const std::string& reason) {
    answer_.passed_over.push_back({survey_.table(id).design.name, field, reason});
  }

  void hash(const Knob& knob, const std::string& rule) {
    const TableId id = knob.table();
    const TableDesign& given = survey_.table(id).design;
    std::vector<ColumnList> keys = wanted_keys(survey_, id);
    // One column serves every join and grouping that holds it; several serve only those that hold them all.
    std::stable_partition(keys.begin(), keys.end(), [](const ColumnList& key) { return key.size() == 1; });
    if (!given.hash_columns.empty()) keys.push_back(given.hash_columns);
    if (const auto even = evenest_column(survey_, id, most_ruled_skew)) keys.push_back({*even});
    const auto key = std::ranges::find_if(keys, [&](const ColumnList& one) {
      if (one == given.hash_columns) return expected_skew(survey_.table(id), one) <= most_ruled_skew;
      return (multi_column_ || one.size() == 1) && suits_hashing(survey_, id, one, most_ruled_skew) &&
             allows(survey_, knob.tables, hashed_on(one));
    });
    if (key != keys.end()) {
      set(id, Field::distribution, hashed_on(*key), rule);
    } else if (allows(survey_, knob.tables, Choice())) {
      set(id, Field::distribution, Choice(), rule + ", but no column would spread this one evenly");
    }
  }

  Choice rowstore(TableId id) const {
    for (const std::size_t column : filtered_columns(survey_, id)) {
      if (can_be_key(survey_.table(id).design.columns[column]))
        return {.index = IndexKind::clustered, .columns = {column}};
    }
    return {.index = IndexKind::heap};
  }

  void partition(TableId id) {
    const StoredTable& table = survey_.table(id);
    const std::string rule = "a table is partitioned only while each partition keeps 60M rows";
    double filled = 0;
    for (std::size_t p = 0; p < table.design.partition_count(); ++p)
      filled += table.rows_in_partition(p) > 0 ? 1 : 0;
    if (table.design.partitioning && static_cast<double>(table.contents.rows) >= filled * full_partition_rows)
      return;
    const ColumnList columns = partitioning_columns(survey_, id);
    for (const Period by : {Period::month, Period::quarter, Period::year}) {
      if (!columns.empty() && rows_per_partition(table, columns.front(), by) >= full_partition_rows)
        return set(id, Field::partition, {.columns = {columns.front()}, .by = by}, rule);
    }
    if (can_lose_partitions(survey_, id)) set(id, Field::partition, {}, rule);
  }

  const Survey& survey_;
  Space& space_;
  bool multi_column_;
  RulesAnswer answer_;
};

}  // namespace

RulesAnswer apply_rules(const Survey& survey, Space& space, bool multi_column) {
  return RuleBook(survey, space, multi_column).apply();
}

}  // namespace poolsim::advisor
