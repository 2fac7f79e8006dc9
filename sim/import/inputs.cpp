#include "sim/import/inputs.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/history/history.hpp"
#include "sim/import/sql_role.hpp"
#include "sim/scenario/file_search.hpp"
#include "sim/scenario/sql_files.hpp"
#include "sim/scenario/text_file.hpp"

namespace poolsim::importing {
namespace {

namespace fs = std::filesystem;

// What else a project's folder holds. A README's table or a program's strings must not pass for input.
bool is_other_by_name(const std::string& extension) {
  static const std::set<std::string> known{
      ".bat",     ".bicep", ".cmd",  ".config", ".cs",   ".dacpac", ".dll", ".docx",  ".exe",  ".gif",
      ".gz",      ".htm",   ".html", ".ipynb",  ".java", ".jpeg",   ".jpg", ".js",    ".json", ".md",
      ".parquet", ".pbix",  ".pdf",  ".png",    ".pptx", ".ps1",    ".py",  ".scala", ".sh",   ".sln",
      ".sqlproj", ".svg",   ".tf",   ".toml",   ".xml",  ".yaml",   ".yml", ".zip"};
  return known.contains(extension);
}

class Sorter {
 public:
  Sorter(Dialect dialect, Notes& notes) : inputs_{.dialect = dialect}, notes_(notes) {}

  void add_operand(const fs::path& path) {
    std::error_code fault;
    const fs::file_status status = fs::status(path, fault);
    if (!fs::exists(status)) {
      throw InputError(
          {}, fmt::format("cannot read '{}': {}", reader::display_name(path), lower(fault.message())),
          "name files or folders that exist");
    }
    if (fs::is_directory(status)) return add_folder(path.lexically_normal());
    if (!fs::is_regular_file(status)) {
      throw InputError({}, fmt::format("'{}' is not a file or a folder", reader::display_name(path)),
                       "save it as a file, since the scenario refers to it");
    }
    add_file(path.lexically_normal(), true);
  }

  Inputs take() { return std::move(inputs_); }

 private:
  // As a scenario searches a folder, so that its name can stand for the files.
  void add_folder(const fs::path& folder) {
    inputs_.folders.push_back(folder);
    std::vector<fs::path> files;
    std::size_t names = 0;
    try {
      for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
        if (++names > reader::most_searched_names) {
          throw InputError({},
                           fmt::format("'{}' holds more than {} names", reader::display_name(folder),
                                       format_count(reader::most_searched_names)),
                           "name a smaller folder");
        }
        if (entry->path().filename().string().starts_with('.')) {
          entry.disable_recursion_pending();
        } else if (entry->is_regular_file()) {
          files.push_back(entry->path().lexically_normal());
        } else if (entry->is_symlink() || !entry->is_directory()) {
          notes_.skip({in_file(reader::display_name(entry->path())), skipped_file,
                       "it is not a file, and links to folders are not followed"});
        }
      }
    } catch (const fs::filesystem_error& fault) {
      throw InputError(
          {},
          fmt::format("cannot search '{}': {}", reader::display_name(folder), lower(fault.code().message())),
          "check the permissions of its folders");
    }
    std::ranges::sort(files);
    for (const fs::path& file : files) notes_.attempt([&] { add_file(file, false); });
  }

  void add_file(const fs::path& file, bool is_named) {
    if (!seen_.insert(reader::identity_of(file)).second) return;
    const std::string extension = lower(file.extension().string());
    if (!is_named && is_other_by_name(extension)) return inputs_.others.push_back(file);
    const bool is_sql_by_name = extension == ".sql";
    std::optional<sheet::Sheet> sheet;
    try {
      if (extension == ".xlsx" || extension == ".xls") {
        throw InputError(in_file(reader::display_name(file)), "a workbook is not text",
                         "save each of its sheets as CSV");
      }
      if (is_sql_by_name && add_sql(file)) return;
      sheet.emplace(file, Position{},
                    [](const sheet::Row& row) { return history::is_history(row) || kind_of_export(row); });
      if (!sheet->has_header()) return add_without_header(file, extension, *sheet);
    } catch (const InputError& error) {
      if (is_named) throw;
      if (is_sql_by_name) inputs_.unused_sql.push_back(file);
      for (const Diagnostic& why : error.diagnostics())
        notes_.skip({why.where, skipped_file, to_string(Diagnostic{{}, why.cause, why.suggestion})});
      return;
    }
    if (history::is_history(sheet->header())) return inputs_.histories.push_back(file);
    inputs_.exports.push_back(file);
    for (ExportedTable& table : read_export(*sheet, notes_)) inputs_.exported.push_back(std::move(table));
  }

  void add_without_header(const fs::path& file, const std::string& extension, const sheet::Sheet& sheet) {
    // Whatever it holds is then listed with the SQL that is skipped.
    if (extension == ".sql") return inputs_.sql.push_back({file, SqlRole::definitions});
    const bool may_be_sql = extension != ".csv" && extension != ".tsv";
    const auto role = may_be_sql ? role_in(file) : std::nullopt;
    const bool may_be_list = !may_be_sql || extension == ".txt" || extension == ".log" || extension.empty();
    if (may_be_list && role != SqlRole::definitions && history::is_history(file))
      return inputs_.histories.push_back(file);
    if (role) return inputs_.sql.push_back({file, *role});
    sheet.require_header("the columns of an export that import knows, such as table_name and row_count");
  }

  std::optional<SqlRole> role_in(const fs::path& file) const {
    const SourceText source = reader::read_sql_file(file, {});
    if (const auto where = reader::first_control_byte(source))
      throw InputError(*where, "these bytes are not text", std::string(reader::encoding_advice));
    return role_of(source, inputs_.dialect);
  }

  bool add_sql(const fs::path& file) {
    const auto role = role_in(file);
    if (role) inputs_.sql.push_back({file, *role});
    return role.has_value();
  }

  Inputs inputs_;
  Notes& notes_;
  std::set<fs::path> seen_;
};

}  // namespace

Inputs gather_inputs(const std::vector<std::string>& operands, Dialect dialect, Notes& notes) {
  Sorter sorter(dialect, notes);
  for (const std::string& operand : operands) notes.attempt([&] { sorter.add_operand(operand); });
  notes.throw_errors();
  return sorter.take();
}

}  // namespace poolsim::importing
