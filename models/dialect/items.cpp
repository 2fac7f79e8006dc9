// The select list.
#include "models/core/text.hpp"
#include "models/dialect/grammar.hpp"

namespace poolsim::dialect {
namespace {

// Of `*` or `t.*`: the qualifier, perhaps empty.
std::optional<std::string> accept_star(Reader& in) {
  std::size_t ahead = 0;
  while (in.peek(ahead).is_name() && in.peek(ahead + 1).is(".")) ahead += 2;
  if (!in.peek(ahead).is("*")) return std::nullopt;
  std::string qualifier = ahead == 0 ? "" : in.peek(ahead - 2).value();
  in.seek(in.index() + ahead + 1);
  return qualifier;
}

// Empty unless every column is known.
std::vector<Item> columns_of_star(const Block& block, const std::string& qualifier, const Sql& place) {
  std::vector<Item> items;
  std::set<std::string> shared_seen;
  for (const Source& source : block.sources) {
    if (!qualifier.empty() && !same_name(source.name, qualifier)) continue;
    if (source.columns.empty()) return {};
    const auto is_namesake = [&](const Source& other) { return same_name(other.name, source.name); };
    const Sql prefix = block.sources.size() > 1
                           ? qualifier_of(source, std::ranges::count_if(block.sources, is_namesake) > 1)
                           : "";
    for (const KnownColumn& column : source.columns) {
      const std::string key = lower(column.name);
      if (qualifier.empty() && block.shared.contains(key) && !shared_seen.insert(key).second) continue;
      items.push_back(
          {{.sql = place + prefix + quoted_name(column.name), .kind = column.kind, .name = column.name},
           column.name});
    }
  }
  return items;
}

Item read_item(Reader& in) {
  const std::size_t columns = in.statement.columns_read;
  Item item{read_value(in)};
  item.is_constant = columns == in.statement.columns_read;
  item.name = read_alias(in);
  if (in.at("TITLE") && in.peek(1).is_string()) in.seek(in.index() + 2);
  if (at_conversion(in)) in.skip();
  if (item.name.empty()) item.name = item.value.name;
  const std::string text = readable(item.value.sql);
  const Sql name = quoted_name(item.name);
  item.has_alias = !item.name.empty() && text != name && !text.ends_with("." + name);
  return item;
}

}  // namespace

Sql item_list(const std::vector<Item>& items) {
  constexpr std::size_t longest_line = 100;
  std::vector<Sql> texts(items.size());
  std::ranges::transform(items, texts.begin(), [](const Item& item) {
    return item.has_alias ? item.value.sql + " AS " + quoted_name(item.name) : item.value.sql;
  });
  const Sql line = join(texts, ", ");
  return readable(line).size() <= longest_line ? line : join(texts, ",\n       ");
}

Sql read_items(Reader& in, Block& block) {
  std::vector<Item> written;
  do {
    const Sql place = in.here();
    if (const auto qualifier = accept_star(in)) {
      const std::vector<Item> columns = columns_of_star(block, *qualifier, place);
      const Item star{.value = {place + (qualifier->empty() ? "*" : quoted_name(*qualifier) + ".*")},
                      .is_star = true};
      const std::vector<Item> meant = columns.empty() ? std::vector{star} : columns;
      block.items.insert(block.items.end(), meant.begin(), meant.end());
      const std::vector<Item> shown = block.shared.empty() ? std::vector{star} : meant;
      written.insert(written.end(), shown.begin(), shown.end());
    } else {
      written.push_back(read_item(in));
      block.items.push_back(written.back());
    }
  } while (in.accept(","));
  return item_list(written);
}

}  // namespace poolsim::dialect
