#include "tests/models/sql/support.hpp"

#include <stdexcept>

#include "models/core/overloaded.hpp"
#include "models/core/text.hpp"
#include "models/sql/parser.hpp"

namespace poolsim::test {
namespace {

using namespace sql;

std::string list(Texts parts) {
  std::erase(parts, "");
  return "(" + join(parts, " ") + ")";
}

template <class Enum>
std::string named(Enum value, const Texts& names) {
  return names.at(static_cast<std::size_t>(value));
}

std::string flag(bool set, const std::string& name) {
  return set ? name : "";
}

std::string text(const ExpressionPtr& expression) {
  return shape(expression);
}

std::string text(const QueryPtr& query) {
  return shape(*query);
}

std::string text(const Identifier& name) {
  return name.value;
}

std::string text(const OrderItem& item) {
  return shape(item.value) + flag(item.descending, ":desc");
}

std::string text(const When& when) {
  return list({shape(when.condition), shape(when.result)});
}

std::string text(const SelectItem& item) {
  const std::string star = item.qualifier.empty() ? "*" : join(item.qualifier, ".") + ".*";
  return (item.value ? shape(item.value) : star) + (item.alias ? ":" + item.alias->value : "");
}

std::string text(const Grouping& grouping);
std::string text(const CommonTable& table);
std::string text(const TableSourcePtr& source);

template <class Item>
std::string each(const std::vector<Item>& items) {
  Texts parts;
  parts.reserve(items.size());
  for (const Item& item : items) parts.push_back(text(item));
  return join(parts, " ");
}

std::string clause(const std::string& name, const std::string& contents) {
  return flag(!contents.empty(), list({name, contents}));
}

std::string text(const Grouping& grouping) {
  return list(
      {named(grouping.kind, {"", "rollup", "cube", "sets"}), each(grouping.values), each(grouping.items)});
}

std::string text(const CommonTable& table) {
  return list({table.name.value, each(table.columns), text(table.query)});
}

std::string text(const TableSourcePtr& source) {
  return std::visit(
      Overloaded{[](const NamedTable& t) {
                   return join(t.name.parts, ".") + (t.alias ? ":" + t.alias->value : "") +
                          clause("hints", each(t.hints));
                 },
                 [](const DerivedTable& t) {
                   return list({t.alias.value, each(t.columns), text(t.query)});
                 },
                 [](const ValuesTable& t) {
                   Texts parts{t.alias.value, each(t.columns)};
                   for (const auto& row : t.rows) parts.push_back(list({each(row)}));
                   return list(parts);
                 },
                 [](const auto& other) -> std::string { return other.alias.value; },
                 [](const Join& j) {
                   return list({named(j.kind, {"inner", "left", "right", "full", "cross"}),
                                j.hint ? j.hint->value : "", text(j.left), text(j.right), shape(j.on)});
                 }},
      source->node);
}

std::string text(const SelectBlock& b) {
  const std::string top =
      b.top ? list({"top", shape(b.top->count), flag(b.top->percent, "%"), flag(b.top->with_ties, "ties")})
            : "";
  return list({"select", flag(b.distinct, "distinct"), top, each(b.items), clause("from", each(b.from)),
               clause("where", shape(b.filter)), clause("group", each(b.group_by)),
               clause("having", shape(b.having))});
}

std::string text(const SetChain& chain) {
  Texts parts{text(chain.operands[0])};
  for (std::size_t i = 0; i < chain.operators.size(); ++i) {
    parts.push_back(named(chain.operators[i], {"union-all", "union", "intersect", "except"}));
    parts.push_back(text(chain.operands[i + 1]));
  }
  return list(parts);
}

std::string text(const FrameBound& bound) {
  const std::string rows = std::to_string(static_cast<int>(bound.rows));
  return named(bound.edge, {"first", "-" + rows, "current", "+" + rows, "last"});
}

std::string text(const Window& w) {
  return list({"over", clause("partition", each(w.partition_by)), clause("order", each(w.order_by)),
               w.frame
                   ? list({w.frame->is_range ? "range" : "rows", text(w.frame->start), text(w.frame->end)})
                   : ""});
}

std::string text(Comparator op) {
  return named(op, {"=", "<>", "<", "<=", ">", ">="});
}

}  // namespace

std::string shape(const ExpressionPtr& expression) {
  if (!expression) return "";
  return std::visit(
      Overloaded{
          [](const Literal& e) {
            return named(e.kind, {"null", "", "dec:", "float:", "money:", "'", "N'", "bin:"}) + e.text;
          },
          [](const ColumnName& e) { return join(e.parts, "."); },
          [](const Variable& e) { return e.name; },
          [](const Unary& e) {
            return list({named(e.op, {"-", "~", "not"}), shape(e.operand)});
          },
          [](const Binary& e) {
            return list(
                {named(e.op, {"+", "-", "*", "/", "%", "&", "|", "^"}), shape(e.left), shape(e.right)});
          },
          [](const Comparison& e) {
            return list({text(e.op), shape(e.left), shape(e.right)});
          },
          [](const Logical& e) {
            return list({named(e.op, {"and", "or"}), each(e.operands)});
          },
          [](const IsNull& e) {
            return list({flag(e.negated, "!") + "null?", shape(e.operand)});
          },
          [](const Between& e) {
            return list({flag(e.negated, "!") + "between", shape(e.operand), shape(e.low), shape(e.high)});
          },
          [](const Like& e) {
            return list({flag(e.negated, "!") + "like", shape(e.operand), shape(e.pattern), shape(e.escape)});
          },
          [](const InList& e) {
            return list({flag(e.negated, "!") + "in", shape(e.operand), each(e.values)});
          },
          [](const InSubquery& e) {
            return list({flag(e.negated, "!") + "in-query", shape(e.operand), text(e.query)});
          },
          [](const Quantified& e) {
            return list({text(e.op), e.all ? "all" : "any", shape(e.operand), text(e.query)});
          },
          [](const Exists& e) {
            return list({"exists", text(e.query)});
          },
          [](const ScalarSubquery& e) { return text(e.query); },
          [](const Case& e) {
            return list({"case", shape(e.operand), each(e.whens), shape(e.otherwise)});
          },
          [](const Cast& e) {
            return list({flag(e.is_try, "try"), to_string(e.type), shape(e.operand), shape(e.style)});
          },
          [](const Collate& e) {
            return list({"collate", shape(e.operand), e.collation});
          },
          [](const AtTimeZone& e) {
            return list({"zone", shape(e.operand), shape(e.zone)});
          },
          [](const Call& e) {
            return list({join(e.name, "."), flag(e.star, "*"), flag(e.distinct, "distinct"),
                         each(e.arguments), clause("within", each(e.within_group)),
                         e.over ? text(*e.over) : ""});
          }},
      expression->node);
}

std::string shape(const Query& query) {
  std::string body = std::visit([](const auto& node) { return text(node); }, query.body);
  if (query.with.empty() && query.order_by.empty()) return body;
  return list({clause("with", each(query.with)), body, clause("order", each(query.order_by)),
               clause("offset", shape(query.offset)), clause("fetch", shape(query.fetch))});
}

std::vector<Statement> parse(const std::string& script) {
  return parse_script(SourceText::whole("", script));
}

Texts kinds(const std::string& script) {
  return kinds(parse(script));
}

Texts kinds(const Statements& statements) {
  Texts found;
  for (const Statement& statement : statements)
    found.push_back(std::holds_alternative<Invalid>(statement.body) ? "!" : kind_of(statement));
  return found;
}

Statement only_statement(const std::string& script) {
  std::vector<Statement> statements = parse(script);
  if (statements.size() != 1) throw std::runtime_error("not one statement: " + join(kinds(script), ", "));
  return std::move(statements[0]);
}

std::string fault_of(const std::string& script) {
  return to_string(parse_as<Invalid>(script).fault).substr(1);
}

std::string repeated(const std::string& text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

}  // namespace poolsim::test
