#include "sim/scenario/entries.hpp"

#include <map>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/scenario/entry_keys.hpp"
#include "sim/scenario/new_rows.hpp"
#include "sim/scenario/params.hpp"
#include "sim/scenario/place.hpp"
#include "sim/scenario/text_file.hpp"
#include "sim/scenario/typed_text.hpp"

namespace poolsim::reader {
namespace {

namespace fs = std::filesystem;

struct NamedFile {
  fs::path path;
  Word name;
};

// Files that share a stem are told apart by their folders: sales/daily and stock/daily.
void name_after_stems(std::vector<NamedFile>& files) {
  std::map<std::string, int> uses;
  for (const NamedFile& file : files) ++uses[lower(file.path.stem().string())];
  for (NamedFile& file : files) {
    const fs::path stem = file.path.stem();
    const bool is_shared = uses[lower(stem.string())] > 1;
    file.name.value = display_name(is_shared ? file.path.parent_path().filename() / stem : stem);
  }
}

// A part whose name another entry has too is told apart by its page: sales.total and stock.total.
void name_after_pages(std::vector<Entry>& entries) {
  std::map<std::string, int> uses;
  for (const Entry& entry : entries) ++uses[lower(entry.name)];
  std::string page;
  for (Entry& entry : entries) {
    if (!entry.is_part) page = entry.name;
    if (entry.is_part && uses[lower(entry.name)] > 1) entry.name = page + "." + entry.name;
  }
}

class EntryReader {
 public:
  EntryReader(SqlFiles& files, Notes& notes) : files_(files), notes_(notes) {}

  void add_items(const Node& list, Among among) {
    const std::vector<const Node*> items = items_of(list);
    for (std::size_t i = 0; i < items.size(); ++i) {
      const std::optional<Dialect> outer = dialect_;
      add_item(spelt_out(*items[i], Place::entry), i, among);
      dialect_ = outer;
    }
  }

  void read_dialect(const Members& members) {
    if (const auto stated = members.parsed("dialect", parse_dialect)) dialect_ = stated->value;
  }

  void add_files(const Node& patterns, const Stated<std::string>& name, const Entry& common) {
    std::vector<NamedFile> found = find(patterns);
    name_after_stems(found);
    if (name && found.size() > 1) {
      notes_.error(name->where, fmt::format("one name cannot serve {} files", found.size()),
                   "remove 'name', and each entry is named after its file");
      list_.is_whole = false;
    } else if (name && !found.empty()) {
      found.front().name = *name;
    }
    for (const NamedFile& file : found) {
      auto sql = files_.read(file.path, patterns.where);
      // A file that was skipped stays as an entry without statements, so that no target is judged without it.
      add(file.name, common, sql ? std::move(*sql) : SourceText{});
    }
  }

  EntryList take() {
    name_after_pages(list_.entries);
    return std::move(list_);
  }

 private:
  void add_item(const Node& item, std::size_t index, Among among) {
    const std::size_t count = list_.entries.size();
    const Members members(item, entry_section(), notes_);
    const auto name = members.text("name");
    const auto weight = members.number("weight");
    read_dialect(members);
    if (refuse_misplaced(members, among)) {
      list_.is_whole = false;
      return;
    }
    Entry common{.weight = weight ? weight->value : 1};
    if (page_)
      common = {.weight = 0, .cancel_after = page_->cancel_after, .params = page_->params, .is_part = true};
    common.params = read_params(members.node("params"), std::move(common.params), notes_);
    read_limits(members, common);
    const Word own_name = name.value_or(
        Word{page_ ? page_->name + "." + default_part_name(index) : default_entry_name(index), item.where});
    const std::string_view action = only_action(members);
    if (action == "sql") {
      add_typed(*members.node("sql"), own_name, common);
    } else if (action == "file") {
      add_files(*members.node("file"), name, common);
    } else if (action == "parallel") {
      add_page(*members.node("parallel"), own_name, common);
    } else if (action == "scale" || action == "pause") {
      if (const auto change = members.parsed(action, action == "scale" ? parse_scale : parse_pause)) {
        common.pool_action = change->value;
        add(own_name, common, {});
      }
    } else if (!action.empty()) {
      if (action == "load") common.load = read_load(*members.node("load"), notes_);
      if (action == "slide") common.slide = members.text("slide");
      if (common.load || common.slide) add(own_name, common, {});
    } else if (members.is_understood()) {
      notes_.error(item.where, "this entry has nothing to run",
                   "give 'sql', 'file', 'load', 'slide', 'parallel', 'scale' or 'pause'");
    }
    if (list_.entries.size() == count || (!name && !members.lacks("name"))) list_.is_whole = false;
  }

  void add_page(const Node& parts, const Word& name, const Entry& common) {
    const std::size_t index = list_.entries.size();
    if (items_of(parts).empty())
      return notes_.error(parts.where, "'parallel' is an empty list", "list the queries of the page");
    add(name, common, {});
    if (list_.entries.size() == index) return;
    page_ = list_.entries.back();
    add_items(parts, Among::parts);
    page_.reset();
    list_.entries[index].parts = list_.entries.size() - index - 1;
    if (list_.entries[index].parts == 0) list_.entries.pop_back();
  }

  void add_typed(const Node& sql, const Word& name, const Entry& common) {
    if (!expect_scalar(sql, "sql", notes_)) return;
    const std::string text = lower(trim(sql.text));
    if (text.empty()) return notes_.error(sql.where, "the SQL is empty", "write a statement");
    if (text.find_first_of(" \t\n") == std::string::npos && (text.ends_with(".sql") || text.ends_with('/'))) {
      return notes_.error(sql.where, fmt::format("'{}' is a path, not SQL", excerpt(sql.text)),
                          fmt::format("write file: {}", excerpt(sql.text)));
    }
    add(name, common, typed_text(sql));
  }

  std::vector<NamedFile> find(const Node& patterns) {
    std::vector<NamedFile> found;
    std::set<fs::path> seen;
    if (items_of(patterns).empty()) notes_.error(patterns.where, "'file' is an empty list", "name a file");
    for (const Node* pattern : items_of(patterns)) {
      const auto paths =
          expect_scalar(*pattern, "file", notes_) ? files_.find(*pattern) : std::vector<fs::path>{};
      list_.is_whole = list_.is_whole && !paths.empty();
      for (const fs::path& path : paths) {
        if (seen.insert(identity_of(path)).second) found.push_back({path, {.where = pattern->where}});
      }
    }
    return found;
  }

  void add(const Word& name, Entry entry, SourceText sql) {
    if (trim(name.value).empty())
      return notes_.error(name.where, "the name is empty", "give one, or remove it");
    const auto [first, is_new] =
        names_.emplace(lower(page_ ? page_->name + "." + name.value : name.value), name.where);
    if (!is_new) {
      return notes_.error(name.where,
                          fmt::format("a second entry is named '{}', after the one at {}",
                                      excerpt(name.value), to_string(first->second)),
                          "give each entry its own 'name'");
    }
    entry.name = name.value;
    entry.sql = files_.in_tsql(std::move(sql), dialect_, dialect::Purpose::run);
    list_.entries.push_back(std::move(entry));
  }

  SqlFiles& files_;
  Notes& notes_;
  EntryList list_;
  std::optional<Entry> page_;  // while its parts are read
  std::optional<Dialect> dialect_;
  std::map<std::string, Position> names_;
};

}  // namespace

std::string default_entry_name(std::size_t index) {
  return fmt::format("step{}", index + 1);
}

std::string default_part_name(std::size_t index) {
  return fmt::format("part{}", index + 1);
}

EntryList read_entries(const Members& workload, SqlFiles& files, Notes& notes) {
  EntryReader reader(files, notes);
  reader.read_dialect(workload);
  std::string_view chosen;
  for (const std::string_view key : {"mix", "steps", "sql", "file"}) {
    if (!workload.has(key)) continue;
    if (!chosen.empty()) {
      workload.refuse_both(key, chosen, "keep one; an inherited key goes away when it is set to null");
    } else if (key == "file") {
      reader.add_files(*workload.node(key), std::nullopt, {});
    } else {
      reader.add_items(*workload.node(key), key == "mix" ? Among::mix : Among::steps);
    }
    if (chosen.empty()) chosen = key;
  }
  return reader.take();
}

std::vector<StandIn> read_stand_ins(const Node* map, SqlFiles& files, Notes& notes) {
  std::vector<StandIn> stand_ins;
  for (const Node* node : named_members(map, notes)) {
    const Members members(*node, procedure_section(), notes);
    members.require("steps", "list what runs in its place, or write steps: [] for nothing");
    EntryReader reader(files, notes);
    if (const Node* steps = members.node("steps")) reader.add_items(*steps, Among::stand_in);
    stand_ins.push_back({node->key, reader.take().entries});
  }
  return stand_ins;
}

}  // namespace poolsim::reader
