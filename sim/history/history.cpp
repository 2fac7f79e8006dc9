#include "sim/history/history.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include <fmt/core.h>

#include "models/core/credentials.hpp"
#include "models/core/text.hpp"
#include "sim/history/shape.hpp"
#include "sim/history/tally.hpp"
#include "sim/sheet/decoding.hpp"

namespace poolsim::history {
namespace {

// Ours: each sample is parsed, bound and planned, so a log of many statements keeps fewer of the rare ones.
constexpr double most_samples = 10'000;
constexpr std::uint32_t no_statement = ~0U;

// Refuses too many rows before any is read. A pipe, which has no size, cannot be read twice.
std::unique_ptr<Records> open_counted(const Options& options, Notes& notes) {
  constexpr std::size_t shortest_row = 2;  // bytes
  auto records = open_records(options, notes);
  std::error_code has_no_size;
  const std::uintmax_t size = std::filesystem::file_size(options.file, has_no_size);
  if (has_no_size || size <= shortest_row * most_requests) return records;
  if (const auto where = records->row_past(most_requests)) refuse_rows(*where);
  return records;
}

LoggedStatement::Sample sample_of(TextSample::Kept kept, const std::shared_ptr<const std::string>& file) {
  SourceText source = SourceText::whole("", std::move(kept.sql));
  source.file = file;
  for (SourceText::Anchor& anchor : source.anchors) anchor.line += kept.line - 1;
  const int last_line = source.anchors.back().line;
  return {std::move(source), kept.line, last_line};
}

LoggedStatement statement_of(Tally::Group& group, const std::shared_ptr<const std::string>& file) {
  const std::string& first = group.sample.kept().front().sql;
  LoggedStatement statement{.name = group.label.empty() ? title_of(first) : mask_credentials(group.label),
                            .label = group.label,
                            .outline = outline_of(first),
                            .requests = group.requests,
                            .texts = group.texts};
  for (TextSample::Kept& kept : group.sample.kept())
    statement.samples.push_back(sample_of(std::move(kept), file));
  return statement;
}

// A label is a name as it stands, unless statements share it. Others end in digits of their shape's hash, so
// a statement keeps its name from one export to the next.
void make_names_unique(std::vector<LoggedStatement>& statements, const std::vector<std::uint64_t>& shapes) {
  for (const std::size_t digits : {4, 12}) {
    std::map<std::string, int> uses;
    for (const LoggedStatement& statement : statements) ++uses[lower(statement.name)];
    for (std::size_t s = 0; s < statements.size(); ++s) {
      const bool is_first_round = digits == 4;
      if (uses[lower(statements[s].name)] == 1 && !(is_first_round && statements[s].label.empty())) continue;
      statements[s].name += fmt::format("_{:016x}", shapes[s]).substr(0, digits + 1);
    }
  }
}

// Gives each group's statement, if it is among the `top` most frequent.
std::vector<std::uint32_t> choose_statements(Tally& tally, std::size_t top) {
  std::vector<std::uint32_t> order(tally.groups.size()), statements(order.size(), no_statement);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint32_t g) {
    return std::pair(-tally.groups[g].requests, tally.groups[g].shape);
  });
  double requests = 0, samples = 0;
  for (Tally::Group& group : tally.groups) {
    requests += group.requests;
    samples += static_cast<double>(group.sample.kept().size()) - 1;
  }
  const auto file = in_file(tally.log.file).file;
  std::vector<std::uint64_t> shapes;
  for (const std::uint32_t g : order) {
    Tally::Group& group = tally.groups[g];
    if (shapes.size() == top) {
      tally.log.rare.add(group.requests, {file, group.sample.kept().front().line, 1});
      continue;
    }
    const double share = samples > most_samples ? group.requests / requests : 1;
    group.sample.settle(1 + static_cast<std::size_t>(share * most_samples));
    statements[g] = static_cast<std::uint32_t>(shapes.size());
    shapes.push_back(group.shape);
    tally.log.statements.push_back(statement_of(group, file));
  }
  make_names_unique(tally.log.statements, shapes);
  return statements;
}

// Only a session that creates or drops something must keep its order and its temporary tables.
void mark_sessions(Tally& tally) {
  std::set<std::uint32_t> defining;
  for (const LoggedRequest& request : tally.log.requests) {
    if (tally.groups[tally.texts[request.text].group].defines) defining.insert(request.session);
  }
  for (LoggedRequest& request : tally.log.requests)
    request.session = defining.contains(request.session) ? request.session : 0;
}

void link_requests(Tally& tally, const std::vector<std::uint32_t>& statements) {
  Log& log = tally.log;
  std::erase_if(log.requests,
                [&](const LoggedRequest& one) { return statements[one.statement] == no_statement; });
  if (log.has_times) {
    // Those at the head of the file that have no time take the first that there is.
    const auto timed =
        std::ranges::find_if(log.requests, [](const auto& one) { return one.at != Instant{}; });
    for (auto one = log.requests.begin(); one != timed && timed != log.requests.end(); ++one)
      one->at = timed->at;
    std::ranges::stable_sort(log.requests, {}, &LoggedRequest::at);
  }
  for (std::uint32_t row = 0; row < log.requests.size(); ++row) {
    LoggedRequest& request = log.requests[row];
    const Tally::Text& text = tally.texts[request.text];
    const Tally::Group& group = tally.groups[text.group];
    request.statement = statements[text.group];
    request.sample = static_cast<std::uint8_t>(group.sample.stand_in_for(request.text, text.hash));
    request.is_one_off = text.requests <= 1 && group.texts > 1;
    LoggedStatement& statement = log.statements[request.statement];
    statement.samples[request.sample].requests += request.count;
    statement.count_up_to.push_back((statement.rows.empty() ? 0 : statement.count_up_to.back()) +
                                    request.count);
    statement.rows.push_back(row);
  }
  mark_sessions(tally);
}

std::map<int, std::string> databases_of(Tally& tally) {
  std::map<int, std::string> databases;
  for (Tally::Group& group : tally.groups) {
    for (TextSample::Kept& kept : group.sample.kept()) {
      if (!kept.database.empty()) databases.emplace(kept.line, std::move(kept.database));
    }
  }
  return databases;
}

void list_doubts(const Tally& tally, const Position& replaced, Notes& notes) {
  if (tally.log.has_times && tally.without_time.requests > 0) {
    notes.assume({to_string(tally.without_time.first), "start", "that of the row above",
                  fmt::format("requests without a time: {:.0f}", tally.without_time.requests)});
  }
  const auto is_midnight = [](const LoggedRequest& one) {
    return std::fmod(one.at.seconds, one_day.value) == 0;
  };
  if (tally.log.has_times && tally.log.requests.size() > 1 &&
      std::ranges::all_of(tally.log.requests, is_midnight)) {
    notes.assume({tally.log.file, "start", "midnight",
                  "no request has a time of day, so a timed replay sends each day's at once"});
  }
  // Usually an accent in a literal, saved in a Windows code page. ASCII survives, and with it the grammar.
  if (replaced.line > 0) {
    notes.assume({to_string(replaced), "encoding", "bytes replaced by U+FFFD",
                  fmt::format("they are not valid text; {}", sheet::encoding_advice)});
  }
}

}  // namespace

History read_history(const Options& options, Notes& notes) {
  const auto records = open_counted(options, notes);
  Tally tally(options.needs_times);
  Position replaced;
  bool has_time = false;
  for (Record record; records->next(record);) {
    tally.add(record);
    has_time = has_time || record.at;
    if (replaced.line == 0 && record.sql.find(sheet::replaced_byte) != std::string::npos)
      replaced = record.where;
  }
  tally.log.file = sheet::display_name(options.file);
  tally.log.source = records->layout().source;
  tally.log.has_times = has_time && records->has_times();
  std::map<int, std::string> databases = databases_of(tally);
  link_requests(tally, choose_statements(tally, options.top));
  list_doubts(tally, replaced, notes);
  return {std::move(tally.log), records->layout().dialect, std::move(databases), records->time_fault()};
}

std::optional<Instant> first_time(const Options& options) {
  std::optional<Instant> first;
  Notes unheard;
  const bool is_sound = unheard.attempt([&] {
    const auto records = open_counted(options, unheard);
    std::size_t rows = 0;
    for (Record record; rows++ < most_requests && records->has_times() && records->next(record);) {
      if (record.at) first = std::min(first.value_or(*record.at), *record.at);
    }
  });
  return is_sound ? first : std::nullopt;
}

bool is_history(const sheet::Row& header) {
  return layout_of(header, {}).sql.has_value();
}

bool is_history(const std::filesystem::path& file) {
  Notes unheard;
  return unheard.attempt([&] { open_records({.file = file}, unheard); });
}

}  // namespace poolsim::history
