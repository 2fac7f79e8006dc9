// One SELECT. Its FROM is read first, since names depend on it.
#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/grammar.hpp"

namespace poolsim::dialect {
namespace {

class SelectReader {
 public:
  SelectReader(Reader& in, std::optional<Order> order)
      : in_(in), order_(order), block_(in), place_(in.here()) {}

  Rows run() {
    if (!in_.accept_any({"SELECT", "SEL"})) in_.refuse_instead_of("SELECT");
    if (in_.routine && in_.accept("INTO")) targets_ = in_.list(read_target);  // NZPLSQL has it here too
    read_head();
    const std::size_t list = in_.index();
    const std::size_t from = find("FROM");
    qualifies_ = find("QUALIFY") != 0;
    if (from != 0) {
      in_.seek(from + 1);
      from_ = "\nFROM " + read_sources(in_, block_);
    }
    const std::size_t rest = in_.index();
    in_.seek(list);
    items_ = read_items(in_, block_);
    if (!targets_.empty() || (in_.routine && in_.at("INTO"))) read_targets();
    if (from != 0) {
      in_.expect("FROM");
      in_.seek(rest);
    }
    Rows rows{.columns = columns()};
    if (qualifies_) name_inner_items();
    while (read_clause()) {
    }
    if (order_ != Order::kept && top_.empty()) order_by_.clear();
    rows.sql = qualifies_
                   ? with_outer_query()
                   : fmt::format("{}SELECT {}{}{}{}{}", place_, distinct_, top_, items_, body(), order_by_);
    return rows;
  }

 private:
  // Outside brackets, in this SELECT; 0 if it is not there.
  std::size_t find(std::string_view word) const {
    for (std::size_t at = in_.index(); !in_.token(at).ends_statement(); at = in_.after(at)) {
      const Token& token = in_.token(at);
      if (token.is_among(") UNION INTERSECT EXCEPT MINUS SELECT SEL") || starts_statement(in_, at)) break;
      if (token.is(word) && !in_.token(at - 1).is(".") && (!in_.token(at - 1).is("DISTINCT"))) return at;
    }
    return 0;
  }

  void read_head() {
    if (in_.accept_any({"DISTINCT", "UNIQUE"})) distinct_ = "DISTINCT ";
    in_.accept("ALL");
    if (!in_.at("TOP") || (!in_.peek(1).is_number() && in_.peek(1).kind != Token::Is::variable)) return;
    in_.take();
    top_ = fmt::format("TOP ({}) ", read_operand(in_).sql);
    if (in_.accept("PERCENT")) top_ += "PERCENT ";
    if (in_.accept("WITH TIES")) top_ += "WITH TIES ";
  }

  void read_targets() {
    if (in_.accept("INTO")) targets_ = in_.list(read_target);
    if (targets_.size() != block_.items.size())
      in_.refuse("INTO does not name a variable for each value", "make them agree");
    items_ = assignments(block_.items);
  }

  Sql assignments(const std::vector<Item>& items) const {
    std::vector<Sql> parts(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) parts[i] = targets_[i] + " = " + items[i].value.sql;
    return join(parts, ", ");
  }

  std::vector<KnownColumn> columns() const {
    std::vector<KnownColumn> result;
    for (const Item& item : block_.items) {
      if (item.is_star) return {};
      result.push_back({item.name, item.value.kind});
    }
    return result;
  }

  // The columns of a derived table need names, each its own.
  void name_inner_items() {
    std::set<std::string> taken;
    for (Item& item : block_.items) {
      Item& outer = outer_items_.emplace_back(Item{.name = item.name});
      if (!item.is_star && (item.name.empty() || !taken.insert(lower(item.name)).second)) {
        item.name = fmt::format("column_{}", outer_items_.size());
        item.has_alias = true;
        outer.has_alias = !outer.name.empty();
      }
      outer.value.sql = quoted_name(item.name);
    }
  }

  const Item* accept_ordinal() {
    const Token& next = in_.peek(1);
    if (!in_.peek().is_number() || (next.kind == Token::Is::symbol && !next.is_among(", ) ;")) ||
        next.is("MOD"))
      return nullptr;
    const double position = parse_number(in_.peek().text).value_or(0);
    if (position < 1 || position > static_cast<double>(block_.items.size()) || columns().empty())
      in_.refuse("the select list is not known to have such a position", "name the column");
    in_.take();
    return &block_.items[static_cast<std::size_t>(position) - 1];
  }

  // Empty for a constant, by which T-SQL cannot group.
  Sql read_group(bool is_nested) {
    const Nesting nesting(in_);
    const bool has_brackets = in_.at("(") &&
                              (in_.token(in_.after(in_.index())).is_among(", ) ; HAVING ORDER QUALIFY") ||
                               in_.token(in_.after(in_.index())).ends_statement()) &&
                              !opens_query(in_, in_.index());
    const Sql word = in_.accept("GROUPING SETS")              ? "GROUPING SETS "
                     : in_.at("ROLLUP (") || in_.at("CUBE (") ? in_.take().key + " "
                                                              : "";
    if (!word.empty() || has_brackets) {
      if (in_.accept("( )")) return "()";
      const Sql inner =
          groups_of(in_.bracketed_list([&](Reader&) { return read_group(is_nested || !word.empty()); }));
      return word.empty() && !is_nested ? inner : word + "(" + inner + ")";
    }
    if (const Item* item = accept_ordinal()) return item->is_constant ? "" : item->value.sql;
    const std::size_t read = in_.statement.columns_read;
    const Sql key = read_value(in_).sql;
    return read == in_.statement.columns_read ? "" : key;
  }

  static Sql groups_of(std::vector<Sql> keys) {
    std::erase(keys, "");
    return join(keys, ", ");
  }

  Sql read_sort_key() {
    const bool is_bare = in_.peek(1).ends_statement() || in_.peek(1).is_among(", ) ASC DESC NULLS LIMIT");
    const auto is_named = [&](const Item& item) {
      return item.has_alias && same_name(item.name, in_.peek().value());
    };
    Sql key = in_.here();
    if (is_bare && in_.peek().is_number()) {
      key += in_.take().text;
    } else if (is_bare && in_.peek().is_name() && std::ranges::any_of(block_.items, is_named)) {
      key += quoted_name(read_name(in_));
    } else {
      key = read_value(in_).sql;
    }
    return key + read_direction(in_);
  }

  // Teradata takes the clauses in any order.
  bool read_clause() {
    block_.hoists = qualifies_ && in_.peek().is_any({"QUALIFY", "ORDER"});
    if (in_.accept("WHERE")) {
      where_ = "\nWHERE " + read_condition(in_);
    } else if (in_.accept("GROUP BY")) {
      const Sql keys = groups_of(in_.list([&](Reader&) { return read_group(false); }));
      if (!keys.empty()) group_by_ = "\nGROUP BY " + keys;
    } else if (in_.accept("HAVING")) {
      having_ = "\nHAVING " + read_condition(in_);
    } else if (in_.accept("QUALIFY")) {
      qualify_ = "\nWHERE " + read_condition(in_);
    } else if (order_ && in_.accept("ORDER BY")) {
      order_by_ = "\nORDER BY " + join(in_.list([&](Reader&) { return read_sort_key(); }), ", ");
    } else if (in_.routine && in_.at("INTO")) {
      read_targets();
    } else if (in_.at("SAMPLE") || (order_ && in_.peek().is_among("LIMIT OFFSET FETCH"))) {
      top_ = read_limit(in_);
    } else {
      return false;
    }
    return true;
  }

  Sql body() const { return with_implied(block_, from_) + where_ + group_by_ + having_; }

  Sql with_outer_query() {
    std::vector<Item> inner = block_.items;
    for (Item& hidden : block_.hidden) {
      hidden.has_alias = true;
      inner.push_back(std::move(hidden));
    }
    const bool has_star = std::ranges::any_of(inner, &Item::is_star);
    if (has_star)
      in_.note("* with QUALIFY", "has the window's column too", "the columns of its tables are not known");
    const Sql list = !targets_.empty() ? assignments(outer_items_) : has_star ? "*" : item_list(outer_items_);
    return fmt::format("{}SELECT {}{}{}\nFROM (\n{}\n) AS qualified{}{}", place_, distinct_, top_, list,
                       indented(place_ + "SELECT " + item_list(inner) + body()), qualify_, order_by_);
  }

  Reader& in_;
  std::optional<Order> order_;
  OpenBlock block_;
  bool qualifies_ = false;
  std::vector<Item> outer_items_;
  std::vector<Sql> targets_;
  Sql place_, distinct_, top_, items_, from_, where_, group_by_, having_, qualify_, order_by_;
};

}  // namespace

Rows read_select(Reader& in, std::optional<Order> order) {
  return SelectReader(in, order).run();
}

}  // namespace poolsim::dialect
