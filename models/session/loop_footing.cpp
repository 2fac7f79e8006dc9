// A backward slice of the loop from its exits (Weiser, "Program slicing"). It ignores the order of
// statements, except to tell which request set @@ROWCOUNT.
#include "models/session/loop_footing.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <variant>

#include "models/core/overloaded.hpp"
#include "models/core/text.hpp"
#include "models/query/binder.hpp"
#include "models/query/bound_write.hpp"
#include "models/session/support.hpp"

namespace poolsim {
namespace {

// The name of a variable, of the connection's state or of the clock; a table's number of rows; or a column.
using LoopInput = std::variant<std::string, TableId, TableColumn>;
using LoopInputs = std::set<LoopInput>;

constexpr const char *clock_input = "the clock", *row_count_input = "@@rowcount";

LoopInputs together(LoopInputs some, const LoopInputs& more) {
  some.insert(more.begin(), more.end());
  return some;
}

class LoopSlicer {
 public:
  LoopSlicer(Surroundings surroundings, const Program& program)
      : surroundings_(std::move(surroundings)), program_(program) {}

  // Throws as binding does.
  std::optional<LoopInputs> inputs_of_exits(const sql::While& loop) {
    may_skip_ = holds_any<sql::Continue>(loop.body);
    exits_ = inputs_of(question_for(*loop.condition));
    if (!follow(loop.body, {})) return std::nullopt;
    rests_on_[row_count_input] = row_count_;
    for (std::vector<LoopInput> due(exits_.begin(), exits_.end()); !due.empty();) {
      const LoopInputs& further = rests_on_[due.back()];
      due.pop_back();
      for (const LoopInput& input : further) {
        if (exits_.insert(input).second) due.push_back(input);
      }
    }
    return exits_;
  }

 private:
  LoopInputs whole_table(TableId id) const {
    LoopInputs inputs{id};
    for (std::size_t c = 0; c < surroundings_.schema.tables[id].columns.size(); ++c)
      inputs.insert(TableColumn{id, c});
    return inputs;
  }

  LoopInputs names_in(const BoundQuery& query) const {
    LoopInputs inputs(query.variables.begin(), query.variables.end());
    if (query.reads_clock) inputs.insert(clock_input);
    return inputs.erase(row_count_input) > 0 ? together(inputs, row_count_) : inputs;
  }

  LoopInputs inputs_of(const BoundQuery& query) const {
    LoopInputs inputs = names_in(query);
    for (const TableId id : query.tables) inputs.merge(whole_table(id));
    return inputs;
  }

  LoopInputs inputs_of(const sql::Select& select) const {
    return inputs_of(bind_select(select, surroundings_));
  }

  LoopInputs inputs_of(const sql::ExpressionPtr& value) const {
    const sql::SelectBlock block{.items = {{value->where, value}}};
    return inputs_of(
        sql::Select{std::make_shared<const sql::Query>(sql::Query{.where = value->where, .body = block})});
  }

  // How many rows a write takes from one table does not depend on the values that it gives them.
  LoopInputs inputs_of_count(const BoundWrite& write, const LoopInputs& all) const {
    if (write.kind == BoundWrite::Kind::insert_values) return {};
    const BoundQuery& query = write.queries.front();
    const LogicalNode* node = query.root.get();
    bool has_top = write.top.count.has_value();
    for (; std::holds_alternative<Compute>(node->op) || std::holds_alternative<Top>(node->op);
         node = node->inputs.front().get())
      has_top = has_top || std::holds_alternative<Top>(node->op);
    const auto* scan = std::get_if<Scan>(&node->op);
    if (scan == nullptr || write.kind == BoundWrite::Kind::merge) return all;
    LoopInputs inputs = has_top || !scan->predicates.empty() ? names_in(query) : LoopInputs();
    inputs.insert(scan->table);
    for (const ExprPtr& predicate : scan->predicates) {
      for (const ColumnId id : columns_of(*predicate)) inputs.insert(query.columns[id].origin.value());
    }
    return inputs;
  }

  LoopInputs changed_by(const BoundWrite& write) const {
    if (write.kind != BoundWrite::Kind::update) return whole_table(write.target);
    LoopInputs changed;
    const std::vector<ExprPtr>& values = write.actions.front().values;
    for (std::size_t c = 0; c < values.size(); ++c) {
      if (values[c]) changed.insert(TableColumn{write.target, c});
    }
    return changed;
  }

  void follow_write(const sql::Statement& statement, const LoopInputs& guards, bool is_certain) {
    const BoundWrite write = bind_write(statement, surroundings_);
    LoopInputs read;
    for (const BoundQuery& query : write.queries) read.merge(inputs_of(query));
    for (const LoopInput& changed : changed_by(write)) rests_on_[changed].merge(together(read, guards));
    LoopInputs count = together(inputs_of_count(write, read), guards);
    if (is_certain) row_count_.clear();
    row_count_.merge(count);
  }

  // `guards` decide whether the statements run. False if one of them cannot be followed.
  bool follow(const sql::Statements& body, const LoopInputs& guards, bool is_in_branch = false) {
    return std::ranges::all_of(body, [&](const sql::Statement& statement) {
      return has_no_effect(statement) ||
             (!program_.passes_over(statement) && follow(statement, guards, is_in_branch));
    });
  }

  bool follow(const sql::Statement& statement, const LoopInputs& guards, bool is_in_branch) {
    const auto add_to = [&](LoopInputs& inputs, const LoopInputs& read) {
      inputs.merge(together(read, guards));
      return true;
    };
    const auto assign = [&](const sql::Identifier& variable, const LoopInputs& read) {
      return add_to(rests_on_[lower(variable.value)], read);
    };
    return std::visit(
        Overloaded{[&](const sql::Block& block) { return follow(block.body, guards, is_in_branch); },
                   [&](const sql::If& choice) {
                     const LoopInputs inner = together(inputs_of(question_for(*choice.condition)), guards);
                     return follow(choice.then, inner, true) && follow(choice.otherwise, inner, true);
                   },
                   [&](const sql::SetVariable& set) { return assign(set.variable, inputs_of(set.value)); },
                   [&](const sql::Declare& declare) {
                     for (const sql::VariableDefinition& one : declare.variables)
                       assign(one.name, one.value ? inputs_of(one.value) : LoopInputs());
                     return true;
                   },
                   [&](const sql::SelectVariables& select) {
                     const LoopInputs read = inputs_of(select.select);
                     for (const sql::Identifier& variable : select.variables) assign(variable, read);
                     return add_to(row_count_, read);
                   },
                   [&](const sql::Select& select) { return add_to(row_count_, inputs_of(select)); },
                   [&](const sql::RaiseError& error) { return add_to(exits_, inputs_of(error.severity)); },
                   // One out of turn fails, so it counts as an exit.
                   [&](const sql::Transaction& control) {
                     return control.action != sql::TransactionAction::rollback && add_to(exits_, {});
                   },
                   [&](const auto&) {
                     if (is_any_of<sql::Break, sql::Continue, sql::Return, sql::Throw>(statement))
                       return add_to(exits_, {});
                     if (!is_any_of<sql::Insert, sql::Update, sql::Delete, sql::Merge>(statement))
                       return false;
                     follow_write(statement, guards, !is_in_branch && !may_skip_);
                     return true;
                   }},
        statement.body);
  }

  Surroundings surroundings_;
  const Program& program_;
  std::map<LoopInput, LoopInputs> rests_on_;
  LoopInputs exits_;
  LoopInputs row_count_{row_count_input};  // what it rests on at the statement that is being followed
  bool may_skip_ = false;
};

bool same_values(const Values& a, const Values& b) {
  const auto parts = [](const Band& band) {
    return std::tie(band.low, band.high, band.share, band.distinct);
  };
  return a.axis == b.axis && a.nulls == b.nulls && a.names == b.names &&
         std::ranges::equal(a.bands, b.bands, {}, parts, parts);
}

}  // namespace

bool LoopFooting::is_same_as(const LoopFooting& other) const {
  return variables == other.variables && rows == other.rows &&
         std::ranges::equal(columns, other.columns, [](const auto& a, const auto& b) {
           return a.first == b.first && same_values(*a.second, *b.second);
         });
}

std::optional<LoopFooting> footing_of(const sql::While& loop, const sql::Statement& statement,
                                      const Context& context) {
  // With no value known, binding folds nothing away that another turn could read.
  Variables unknown = *context.variables;
  for (auto& entry : unknown) entry.second.value.reset();
  forget_assigned(statement, unknown);
  Surroundings surroundings = context.surroundings();
  surroundings.variables = &unknown;
  surroundings.state = nullptr;
  std::optional<LoopInputs> inputs;
  try {
    inputs = LoopSlicer(surroundings, context.shared.program).inputs_of_exits(loop);
  } catch (const ServiceError&) {
    return std::nullopt;  // as for a table that only a branch which never ran names
  } catch (const InputError&) {
    return std::nullopt;
  }
  if (!inputs || inputs->contains(clock_input)) return std::nullopt;

  LoopFooting footing;
  const std::vector<StoredTable>& tables = context.warehouse().tables;
  for (const LoopInput& input : *inputs) {
    std::visit(Overloaded{[&](const std::string& name) {
                            for (const Variables* holder : {context.variables, context.state}) {
                              if (holder->contains(name)) footing.variables[name] = holder->at(name);
                            }
                          },
                          [&](TableId id) { footing.rows[id] = tables[id].contents.rows; },
                          [&](TableColumn at) {
                            footing.columns[at] = tables[at.table].contents.columns[at.column].values;
                          }},
               input);
  }
  return footing;
}

}  // namespace poolsim
