#include "sim/history/tally.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/history/shape.hpp"

namespace poolsim::history {
namespace {

// Ours: past this, a statement's sample stays as large as it is.
constexpr Bytes most_sample_text = 64 * megabyte;
// Ours: it keeps every sum of counts finite.
constexpr double largest_count = 1e15;

template <class Items>
std::uint32_t next_number(const Items& items) {
  return static_cast<std::uint32_t>(items.size());
}

[[noreturn]] void refuse_size(const Position& where, const std::string& what, const char* advice) {
  throw InputError(where, fmt::format("by this line the log has more than {}", what), advice);
}

constexpr const char* fewer_shapes =
    "export fewer days or users, or leave out the statements that a tool makes up with ever new names";

}  // namespace

void refuse_rows(const Position& where) {
  refuse_size(where, format_count(most_requests) + " rows", fewer_days);
}

void Tally::add(const Record& record) {
  if (++rows_ > most_requests) refuse_rows(record.where);
  if (record.count > largest_count)
    throw InputError(record.where, "the count is more than 1e15", "check the export");
  Key hash = Key(0).with(record.sql).with(record.label);
  if (!record.database.empty()) hash = hash.with(record.database);
  if (record.count == 0) return;
  if (record.has_failed) return log.failed.add(record.count, record.where);
  if (record.length == Length::at_limit ||
      (record.length == Length::near_limit && shape_of(record.sql).is_unfinished))
    return log.truncated.add(record.count, record.where);
  // The pool logs its own copying of a replicated table, which the simulation starts by itself.
  if (record.sql.starts_with("BuildReplicatedTableCache")) return log.empty.add(record.count, record.where);
  const auto number = text_of(record, hash);
  if (!number) return log.empty.add(record.count, record.where);
  Text& text = texts[*number];
  Group& group = groups[text.group];
  text.requests += record.count;
  group.requests += record.count;
  held_ += Bytes{group.sample.offer(*number, text.requests, hash, record, held_ < most_sample_text)};
  add_request(record, *number);
}

// Nothing for a text without a statement.
std::optional<std::uint32_t> Tally::text_of(const Record& record, Key hash) {
  if (const auto known = text_numbers_.find(hash.bits()); known != text_numbers_.end()) return known->second;
  const Shape shape = shape_of(record.sql);
  if (shape.is_empty) return std::nullopt;
  const std::string& label = record.label.empty() ? shape.label : record.label;
  const std::uint64_t key = Key(shape.hash).with(lower(label_stem(label))).bits();
  const auto [found, is_new] = group_numbers_.emplace(key, next_number(groups));
  if (is_new) {
    groups.push_back({.shape = key, .label = label, .defines = shape.defines});
    first_texts_ += Bytes{static_cast<double>(record.sql.size())};
    if (groups.size() > most_shapes)
      refuse_size(record.where, format_count(most_shapes) + " different statements", fewer_shapes);
    if (first_texts_ > most_shape_text)
      refuse_size(record.where, format_bytes(most_shape_text) + " of different statements", fewer_shapes);
  }
  Group& group = groups[found->second];
  ++group.texts;
  if (!same_name(group.label, label)) group.label = label_stem(label);
  text_numbers_.emplace(hash.bits(), next_number(texts));
  texts.push_back({hash, found->second});
  return next_number(texts) - 1;
}

std::uint32_t Tally::sender_of(const Record& record) {
  const auto [found, is_new] =
      senders_.emplace(Key(0).with(record.user).with(record.resource_class).bits(), next_number(log.senders));
  if (is_new) log.senders.push_back({record.user, find_resource_class(record.resource_class)});
  return found->second;
}

void Tally::add_request(const Record& record, std::uint32_t text) {
  LoggedRequest request{
      .count = record.count,
      .microseconds = record.elapsed ? std::llround(std::min(record.elapsed->value, 1e9) * 1e6) : -1,
      .statement = texts[text].group,
      .sender = sender_of(record),
      .text = text};
  if (!record.at) without_time.add(record.count, record.where);
  // One without a time keeps its place in the file.
  request.at = record.at.value_or(log.requests.empty() ? Instant{} : log.requests.back().at);
  if (!is_timed_) return log.requests.push_back(request);

  if (!record.session.empty())
    request.session =
        sessions_.emplace(Key(0).with(record.session).bits(), next_number(sessions_) + 1).first->second;
  const double copies = std::ceil(record.count);
  if (static_cast<double>(log.requests.size()) + copies > most_requests)
    refuse_size(record.where, format_count(most_requests) + " requests", "replay it as a mix");
  request.count /= copies;
  log.requests.insert(log.requests.end(), static_cast<std::size_t>(copies), request);
}

}  // namespace poolsim::history
