#include "sim/scenario/log.hpp"

#include <array>
#include <cmath>
#include <map>
#include <set>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/translator.hpp"
#include "sim/history/memory.hpp"
#include "sim/scenario/log_parameters.hpp"
#include "sim/scenario/log_timing.hpp"
#include "sim/scenario/place.hpp"
#include "sim/scenario/spliced_text.hpp"

namespace poolsim::reader {
namespace {

// Nothing if no file is named.
std::optional<history::Options> options_of(const Members& log, Notes& notes) {
  log.require("file", "name the export of the query history");
  history::Options options;
  if (const auto replay = log.choice("replay")) options.needs_times = replay->value == 1;
  // In the order of the field's choices.
  constexpr std::array orders{sheet::day_first, sheet::month_first, sheet::year_first};
  if (const auto order = log.choice("dates")) options.date_order = orders.at(order->value);
  if (const auto top = log.whole<std::size_t>("top")) options.top = top->value;
  if (const Node* map = log.node("columns")) {
    const Members columns(*map, log_columns_section(), notes);
    for (const Field& field : log_columns_section().fields) {
      if (const auto heading = columns.text(field.key)) options.columns[std::string(field.key)] = *heading;
    }
  }
  const auto file = log.text("file");
  if (!file) return std::nullopt;
  options.file = log.node("file")->document->folder / file->value;
  options.named_at = file->where;
  return options;
}

void refuse_other_keys(const Members& members, bool is_timed) {
  for (const std::string_view key : {"mix", "steps", "sql", "file"})
    members.refuse_both(key, "log",
                        "a log gives all of its workload's statements, so make them two workloads");
  if (!is_timed) return;
  for (const std::string_view key :
       {"rate", "every", "clients", "think", "repeat", "after", "between", "days", "day_of_month"}) {
    if (!members.has(key)) continue;
    members.refuse(key, fmt::format("'{}' has no place in a timed replay, whose times are the log's", key),
                   "remove it, or use replay: mix");
  }
}

void check_usable(const Log& log, const history::Options& options) {
  if (log.statements.empty()) {
    throw InputError(
        in_file(log.file),
        fmt::format(
            "the log holds no request to replay ({:.0f} truncated, {:.0f} failed, {:.0f} without SQL)",
            log.truncated.requests, log.failed.requests, log.empty.requests),
        "export the full text of requests that completed");
  }
  if (options.needs_times && !log.has_times) {
    throw InputError(options.named_at, fmt::format("{} has no start times for a timed replay", log.file),
                     "name their column with `columns: {start: NAME}`, or use replay: mix");
  }
}

void list_left_out(const Log& log, Notes& notes) {
  const auto requests = [](const LeftOut& left_out) {
    return fmt::format("{:.0f} request{}", left_out.requests,
                       left_out.requests == 1 ? "" : "s, the first here,");
  };
  if (log.truncated.requests > 0) {
    notes.skip({log.truncated.first, "truncated",
                requests(log.truncated) + " with truncated SQL; export the full text: command2 of "
                                          "exec_requests, or SqlTextInfo of DBQL"});
  }
  if (log.rare.requests > 0) {
    notes.skip({log.rare.first, "rare",
                fmt::format("{} of statements beyond the {} most frequent; raise `top` under `log`",
                            requests(log.rare), log.statements.size())});
  }
  if (log.failed.requests > 0)
    notes.assume({to_string(log.failed.first), "failed or cancelled", "not replayed",
                  requests(log.failed) + " in the log"});
  if (log.empty.requests > 0)
    notes.assume(
        {to_string(log.empty.first), "without SQL", "not replayed", requests(log.empty) + " in the log"});
}

// The most frequent statements decide for all.
Dialect likely_dialect(const Log& log, dialect::Translator& translator) {
  constexpr std::size_t most_asked = 50;
  for (std::size_t s = 0; s < std::min(log.statements.size(), most_asked); ++s) {
    const Dialect likely = translator.likely_dialect(log.statements[s].samples.front().sql);
    if (likely != Dialect::synapse) return likely;
  }
  return Dialect::synapse;
}

// The request's database settles a bare name that several have.
dialect::Translation translate_in(const std::string& database, const SourceText& sql, Dialect language,
                                  dialect::Translator& translator) {
  dialect::Translation translation = translator.translate(sql, language);
  if (translation.refused == 0 || database.empty() || database.find('"') != std::string::npos)
    return translation;
  SplicedText splice(sql);
  splice.replace(0, 0, fmt::format("DATABASE \"{}\"; ", database));
  return translator.translate(splice.finish(), language);
}

// Their values changed from one request to the next, for all that the result cache can know.
void list_parameters(Log& log, const std::set<const LoggedStatement::Sample*>& marked, Notes& notes) {
  if (marked.empty()) return;
  double requests = 0;
  for (LoggedRequest& request : log.requests) {
    if (!marked.contains(&log.statements[request.statement].samples[request.sample])) continue;
    request.is_one_off = true;
    requests += request.count;
  }
  notes.assume({log.file, "parameters", "unknown values",
                fmt::format("requests logged without their values: {:.0f}. What their filters keep is "
                            "guessed, and no partition is passed over",
                            requests)});
}

void translate_samples(Log& log, std::map<int, std::string>& databases, Dialect language,
                       dialect::Translator& translator, Notes& notes) {
  log.dialect = name_of(language);
  for (const LoggedStatement& statement : log.statements)
    translator.learn(statement.samples.front().sql, language);
  std::set<const LoggedStatement::Sample*> marked;
  for (LoggedStatement& statement : log.statements) {
    for (LoggedStatement::Sample& sample : statement.samples) {
      const bool has_using = same_name(trim(sample.sql.text).substr(0, 5), "USING");
      if (language != Dialect::synapse) {
        dialect::Translation translation =
            translate_in(databases[sample.first_line], sample.sql, language, translator);
        sample.sql = std::move(translation.sql);
        if (&sample != &statement.samples.front()) translation.notes.clear();
        for (Assumption& note : translation.notes) notes.assume(std::move(note));
      }
      if (mark_parameters(sample.sql, has_using)) marked.insert(&sample);
    }
  }
  list_parameters(log, marked, notes);
}

// What the workload states holds for all of its requests.
void override_senders(const Members& members, const Workload& workload, Log& log) {
  for (LoggedSender& sender : log.senders) {
    if (members.has("user")) sender.user = workload.identity.user;
    if (members.has("resource_class") || !sender.resource_class)
      sender.resource_class = workload.resource_class;
  }
}

}  // namespace

EntryList read_log(const Members& members, const RunSpan& run, SqlFiles& files, Workload& workload,
                   Notes& notes) {
  const Node map = spelt_out(*members.node("log"), Place::log);
  const Members keys(map, log_section(), notes);
  const auto options = options_of(keys, notes);
  const auto stated = (keys.has("dialect") ? keys : members).parsed("dialect", parse_dialect);
  const auto least_coverage = keys.number("min_coverage");
  refuse_other_keys(members, options && options->needs_times);
  history::History history;
  const bool is_read = options && notes.attempt([&] {
    history = history::recall_history(*options, notes);
    check_usable(history.log, *options);
    if (const auto& fault = history.time_fault; fault && !states_arrivals(members)) {
      throw InputError(
          fault->where, fault->cause,
          fault->suggestion + "; or state the workload's `rate` or `clients`, and no times are needed");
    }
  });
  if (!is_read) return {.is_whole = false};

  Log& log = *(workload.log = std::make_shared<Log>(std::move(history.log)));
  if (least_coverage) log.least_coverage = least_coverage->value;
  list_left_out(log, notes);
  dialect::Translator translator = files.translator();  // a copy, since it learns the log's own tables
  const Dialect language = stated            ? stated->value
                           : history.dialect ? *history.dialect
                                             : likely_dialect(log, translator);
  if (!stated && !history.dialect && language != Dialect::synapse)
    notes.assume({workload.name, "dialect", std::string(name_of(language)), "that of the definitions"});
  translate_samples(log, history.databases, language, translator, notes);
  override_senders(members, workload, log);
  workload.is_mix = true;
  (options->needs_times ? time_replay : time_mix)(members, run, workload, notes);

  EntryList list;
  list.entries.reserve(log.statements.size());
  for (const LoggedStatement& statement : log.statements)
    list.entries.push_back(
        {.name = statement.name, .weight = statement.requests, .sql = statement.samples.front().sql});
  return list;
}

std::optional<Instant> start_of_logs(const Node* workloads) {
  std::optional<Instant> start;
  Notes unheard;
  for (const Node* workload : named_members(workloads, unheard)) {
    const Node* log = workload->is(Node::Kind::map) ? workload->find("log") : nullptr;
    if (log == nullptr || !log->is(Node::Kind::map)) continue;
    const auto options = options_of(Members(*log, log_section(), unheard), unheard);
    const auto first = options && options->needs_times ? history::recall_first_time(*options) : std::nullopt;
    if (first) start = std::min(start.value_or(*first), Instant{std::floor(first->seconds)});
  }
  return start;
}

}  // namespace poolsim::reader
