// Scripts ask the system views whether an object exists. That much of them is answered.
#include <algorithm>
#include <set>

#include "models/core/text.hpp"
#include "models/query/binder.hpp"
#include "models/session/support.hpp"

namespace poolsim {
namespace {

// Each system view of a FROM clause, under its alias or its own name.
using SystemViews = std::map<std::string, std::string>;

void add_system_views(const sql::TableSource& source, SystemViews& views) {
  if (const auto* join = std::get_if<sql::Join>(&source.node)) {
    add_system_views(*join->left, views);
    add_system_views(*join->right, views);
  } else if (const auto* table = std::get_if<sql::NamedTable>(&source.node)) {
    const std::string key = object_key(table->name.parts), name = lower(table->name.parts.back());
    // INFORMATION_SCHEMA.TABLES lists views too.
    if (key.starts_with("sys.") || key.starts_with("information_schema.") || name == "sysobjects")
      views[table->alias ? lower(table->alias->value) : name] =
          key == "information_schema.tables" ? "objects" : name;
  }
}

SystemViews system_views_of(const sql::Query& query) {
  SystemViews views;
  if (const auto* block = std::get_if<sql::SelectBlock>(&query.body)) {
    for (const sql::TableSourcePtr& source : block->from) add_system_views(*source, views);
  }
  return views;
}

// Reads conditions of the form `column = value` that are joined by AND.
class ObjectSearch {
 public:
  ObjectSearch(SystemViews views, const Surroundings& surroundings)
      : views_(std::move(views)), surroundings_(surroundings) {}

  std::optional<bool> finds(const sql::Expression& filter) {
    static const std::set<std::string> of_objects{"tables",     "views",           "procedures", "objects",
                                                  "sysobjects", "external_tables", "schemas"};
    if (!std::ranges::all_of(views_, [](const auto& view) { return of_objects.contains(view.second); }) ||
        !read(filter))
      return std::nullopt;
    if (!by_id_ && name_.empty()) return std::nullopt;
    for (const auto& view : views_) {
      static const std::map<std::string, std::set<std::string>> kinds_in{
          {"tables", {"u", "et"}}, {"views", {"v"}}, {"procedures", {"p"}}, {"external_tables", {"et"}}};
      if (kinds_in.contains(view.second)) narrow(kinds_in.at(view.second));
    }
    const auto has = [&](const std::string& key, const char* kind) {
      const bool is_named =
          name_.empty() || (schema_.empty() ? key.ends_with("." + name_) : key == schema_ + "." + name_);
      return is_named && (!by_id_ || key == *by_id_) && kinds_.contains(kind);
    };
    const Schema& schema = surroundings_.schema;
    return std::ranges::any_of(schema.table_index,
                               [&](const auto& table) {
                                 return has(table.first, schema.tables[table.second].external ? "et" : "u");
                               }) ||
           std::ranges::any_of(schema.views, [&](const auto& view) { return has(view.first, "v"); }) ||
           std::ranges::any_of(schema.procedures, [&](const std::string& key) { return has(key, "p"); }) ||
           std::ranges::any_of(schema.functions, [&](const auto& function) {
             return has(function.first, function.second->query ? "if" : "fn");
           });
  }

 private:
  bool read(const sql::Expression& condition) {
    if (const auto* chain = std::get_if<sql::Logical>(&condition.node)) {
      return chain->op == sql::Connective::all &&
             std::ranges::all_of(chain->operands,
                                 [&](const sql::ExpressionPtr& term) { return read(*term); });
    }
    if (const auto* list = std::get_if<sql::InList>(&condition.node))
      return !list->negated && field_of(*list->operand) == "type" && read_kinds(list->values);
    const auto* equal = std::get_if<sql::Comparison>(&condition.node);
    if (equal == nullptr || equal->op != sql::Comparator::equal) return false;
    const std::string field = field_of(*equal->left);
    if (field == "type") return read_kinds({equal->right});
    if (std::holds_alternative<sql::ColumnName>(equal->right->node)) return true;
    // OBJECT_ID and SCHEMA_ID take the name that is wanted.
    const auto* call = std::get_if<sql::Call>(&equal->right->node);
    const bool by_number = field == "id" || field == "schema_id";
    if (field.empty() || (by_number && (call == nullptr || call->arguments.empty()))) return false;
    const auto text = text_of(by_number ? *call->arguments[0] : *equal->right);
    if (!text) return false;
    if (field == "id") {
      by_id_ = surroundings_.key_of(split_name(*text));
    } else {
      (field == "name" ? name_ : schema_) = *text;
    }
    return true;
  }

  std::optional<std::string> text_of(const sql::Expression& syntax) const {
    const auto value = compute_value(syntax, {}, surroundings_, {}).value;
    return value ? std::optional(lower(trim(to_string(*value)))) : std::nullopt;
  }

  bool read_kinds(const std::vector<sql::ExpressionPtr>& values) {
    std::set<std::string> kinds;
    for (const sql::ExpressionPtr& value : values) {
      const auto text = text_of(*value);
      if (!text) return false;
      kinds.insert(*text == "base table" ? "u" : *text == "view" ? "v" : *text);
    }
    if (kinds.contains("u")) kinds.insert("et");
    narrow(kinds);
    return true;
  }

  void narrow(const std::set<std::string>& kinds) {
    std::erase_if(kinds_, [&](const std::string& kind) { return !kinds.contains(kind); });
  }

  // name, schema, schema_id, id or type; otherwise empty.
  std::string field_of(const sql::Expression& value) const {
    static const std::map<std::string, std::string> fields{
        {"name", "name"},           {"table_name", "name"}, {"table_schema", "schema"},
        {"schema_id", "schema_id"}, {"object_id", "id"},    {"id", "id"},
        {"type", "type"},           {"xtype", "type"},      {"table_type", "type"}};
    if (const auto* call = std::get_if<sql::Call>(&value.node))
      return same_name(call->name.back(), "schema_name") ? "schema" : "";
    const auto* column = std::get_if<sql::ColumnName>(&value.node);
    const auto field = column != nullptr ? fields.find(lower(column->parts.back())) : fields.end();
    if (field == fields.end()) return "";
    const auto view = column->parts.size() > 1 ? views_.find(lower(column->parts[column->parts.size() - 2]))
                      : views_.size() == 1     ? views_.begin()
                                               : views_.end();
    return field->second == "name" && view != views_.end() && view->second == "schemas" ? "schema"
                                                                                        : field->second;
  }

  SystemViews views_;
  const Surroundings& surroundings_;
  std::string name_, schema_;
  std::optional<std::string> by_id_;  // a key
  std::set<std::string> kinds_{"u", "et", "v", "p", "fn", "if"};
};

}  // namespace

bool reads_system_views(const sql::Query& query) {
  return !system_views_of(query).empty();
}

std::optional<Variable> answer_from_catalog(const sql::Expression& subquery,
                                            const Surroundings& surroundings) {
  if (const auto* scalar = std::get_if<sql::ScalarSubquery>(&subquery.node))
    return reads_system_views(*scalar->query) ? std::optional(Variable{any_text}) : std::nullopt;
  Variable truth{{TypeKind::bit}};
  if (const auto* in = std::get_if<sql::InSubquery>(&subquery.node))
    return reads_system_views(*in->query) ? std::optional(truth) : std::nullopt;
  const auto* exists = std::get_if<sql::Exists>(&subquery.node);
  if (exists == nullptr || !reads_system_views(*exists->query)) return std::nullopt;
  const sql::ExpressionPtr& filter = std::get<sql::SelectBlock>(exists->query->body).filter;
  try {
    const auto found =
        filter ? ObjectSearch(system_views_of(*exists->query), surroundings).finds(*filter) : std::nullopt;
    if (found) truth.value = *found ? 1.0 : 0.0;
  } catch (const InputError&) {
    return truth;  // it compares with the views' own columns, which is beyond us
  }
  return truth;
}

}  // namespace poolsim
