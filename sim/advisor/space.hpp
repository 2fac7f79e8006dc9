#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/advisor/survey.hpp"

// The designs that can be advised.
namespace poolsim::advisor {

enum class Field { distribution, index, partition, resource_class };

inline constexpr std::array table_fields{Field::distribution, Field::index, Field::partition};

std::string name_of(Field field);

// One value of one field; the members of the other fields keep their defaults.
struct Choice {
  DistributionKind distribution = DistributionKind::round_robin;
  IndexKind index = IndexKind::columnstore;
  ColumnList columns;        // the key, or the partitioning column
  std::optional<Period> by;  // absent beside a column: the boundaries as given
  ResourceClass resource_class = ResourceClass::smallrc;
  bool operator==(const Choice&) const = default;
};

// One key of a column's description.
struct KeptGuess {
  TableColumn column;
  std::string key, value;
};

// Something that can be chosen.
struct Knob {
  Field field{};
  // The largest first. SWITCH ties several together; of a resource class, it is the largest that is loaded.
  std::vector<TableId> tables;
  std::size_t workload = 0;     // of a resource class
  std::vector<Choice> choices;  // the first is as given
  // For each choice, what keeps guessed data from changing with the design.
  std::map<std::size_t, std::vector<KeptGuess>> guesses;

  TableId table() const { return tables.front(); }
  std::optional<std::size_t> find(const Choice& choice) const;
  std::size_t add(const Choice& choice);  // unless it is there
};

// What is left as it is, and why.
struct Held {
  std::string table, field, reason;  // the field may be "all"
};

// A choice for each knob. Zeros are the design as given.
using Design = std::vector<std::size_t>;

struct Space {
  std::vector<Knob> knobs;
  std::vector<Held> held;

  Design as_given() const { return Design(knobs.size()); }
  std::optional<std::size_t> find(TableId table, Field field) const;
};

// The empty partitions that a new grain starts with.
int partitions_ahead(const Survey& survey, TableId table);

// The table's design with these choices.
TableDesign design_of(TableId table, const Design& design, const Space& space, const Survey& survey);

Choice choice_in(const TableDesign& table, Field field);

// As a scenario spells it: hash(a), heap, month, largerc.
std::string spell(const Choice& choice, Field field, const TableDesign& table);

}  // namespace poolsim::advisor
