#include "models/query/column_uses.hpp"

#include <algorithm>

#include "models/core/overloaded.hpp"
#include "models/query/fold.hpp"

namespace poolsim {
namespace {

class UseFinder {
 public:
  explicit UseFinder(const std::vector<ColumnInfo>& columns) : columns_(columns) {}

  void visit(const LogicalNode& node) {
    if (!visited_.insert(&node).second) return;
    for (const LogicalPtr& input : node.inputs) visit(*input);
    const auto each = [&](const std::vector<ExprPtr>& predicates) {
      for (const ExprPtr& predicate : predicates) note_predicate(*predicate);
    };
    std::visit(Overloaded{[&](const Scan& op) {
                            for (const Scan::Read& read : op.columns)
                              behind_[read.id] = {op.columns.front().id, {{op.table, read.column}}};
                            each(op.predicates);
                          },
                          [&](const Filter& op) { each(op.predicates); },
                          [&](const Join& op) { each(op.predicates); },
                          [&](const Compute& op) {
                            for (const Compute::Item& item : op.items)
                              behind_[item.id] = behind(columns_of(*item.expr));
                          },
                          [&](const UnionAll& op) {
                            for (std::size_t c = 0; c < op.columns.size(); ++c) {
                              ColumnSet sources;
                              for (const auto& branch : op.sources) sources.insert(branch[c]);
                              behind_[op.columns[c]] = behind(sources);
                            }
                          },
                          [&](const Aggregate& op) {
                            add(uses_.grouped, {op.keys.begin(), op.keys.end()});
                          },
                          [](const auto&) {}},
               node.op);
  }

  ColumnUses result() && { return std::move(uses_); }

 private:
  // The tables' columns that something is made of, and one of the scans that read them.
  struct Behind {
    std::optional<ColumnId> scan;
    std::set<TableColumn> columns;
  };

  Behind behind(const ColumnSet& ids) const {
    Behind all;
    for (const ColumnId id : ids) {
      const auto found = behind_.find(id);
      if (found == behind_.end()) continue;
      all.scan = found->second.scan;
      all.columns.insert(found->second.columns.begin(), found->second.columns.end());
    }
    return all;
  }

  void add(std::set<TableColumn>& to, const ColumnSet& ids) const { to.merge(behind(ids).columns); }

  std::optional<TableColumn> origin(const Expr& expr) const {
    return expr.op == Expr::Op::column ? columns_[expr.column].origin : std::nullopt;
  }

  void note_predicate(const Expr& expr) {
    if (is_connective(expr)) {
      for (const ExprPtr& arg : expr.args) note_predicate(*arg);
      return;
    }
    if (expr.op == Expr::Op::equal) {
      const auto left = behind(columns_of(*expr.args[0])).scan;
      const auto right = behind(columns_of(*expr.args[1])).scan;
      if (left && right && left != right) {
        add(uses_.joined, columns_of(expr));
        const auto a = origin(*expr.args[0]);
        const auto b = origin(*expr.args[1]);
        if (a && b) uses_.clues.joins.emplace_back(*a, *b);
        return;
      }
    }
    add(uses_.filtered, columns_of(expr));
    if (!expr.args.empty()) note_constants(expr);
  }

  // YEAR(d) = 2019 names a date too.
  void note_constants(const Expr& comparison) {
    const Expr& subject = *comparison.args[0];
    const bool is_year = subject.function == "year" || (subject.function == "datepart" &&
                                                        subject.args[0]->value == Value{std::string("year")});
    const auto column = origin(is_year || subject.op == Expr::Op::cast ? *subject.args.back() : subject);
    for (std::size_t i = 1; column && i < comparison.args.size(); ++i) {
      const Value& value = comparison.args[i]->value;
      const auto* year = is_year ? std::get_if<double>(&value) : nullptr;
      const auto day =
          year != nullptr ? make_date({static_cast<int>(std::clamp(*year, 0.0, 1e4)), 1, 1}) : std::nullopt;
      if (day || (!is_year && !is_null(value))) uses_.clues.constants[*column].push_back(day ? *day : value);
    }
  }

  const std::vector<ColumnInfo>& columns_;
  std::set<const LogicalNode*> visited_;
  std::map<ColumnId, Behind> behind_;
  ColumnUses uses_;
};

}  // namespace

ColumnUses find_column_uses(const LogicalNode& root, const std::vector<ColumnInfo>& columns) {
  UseFinder finder(columns);
  finder.visit(root);
  return std::move(finder).result();
}

}  // namespace poolsim
