#include "models/load/locations.hpp"

#include <algorithm>
#include <cmath>

#include <fnmatch.h>

#include "models/catalog/projection.hpp"
#include "models/core/diagnostics.hpp"
#include "models/core/text.hpp"

namespace poolsim {
namespace {

// Lower case, with single forward slashes and none at either end.
std::string tidy_path(std::string_view written) {
  std::string path;
  for (const char c : lower(trim(written))) {
    const char next = c == '\\' ? '/' : c;
    if (next != '/' || (!path.empty() && path.back() != '/')) path += next;
  }
  if (path.ends_with('/')) path.pop_back();
  return path;
}

// Only * is special, and it crosses folders.
bool fits(const std::string& pattern, const std::string& path) {
  std::string escaped;
  for (const char c : pattern) {
    if (c == '?' || c == '[') escaped += '\\';
    escaped += c;
  }
  return fnmatch(escaped.c_str(), path.c_str(), 0) == 0;
}

// The pattern is the whole path or its tail; or it is a folder that holds the path.
bool covers(const std::string& pattern, const std::string& path) {
  const std::string rooted = "/" + path + "/";
  return fits("*/" + pattern + "/*", rooted) || fits("*/" + pattern, rooted) || fits(pattern, rooted);
}

// The pattern names something in the folder, or among the files, that the path names.
bool lies_under(std::string pattern, const std::string& path) {
  if (pattern.starts_with("*/")) pattern.erase(0, 2);
  for (std::size_t start = 0; start != std::string::npos;) {
    const std::string tail = path.substr(start);
    // A tail of wildcards alone says nothing about where it lies.
    const bool is_anchored = !tail.starts_with('*');
    if (is_anchored && (fits(tail + "/*", pattern) || fits(tail, pattern))) return true;
    start = path.find('/', start);
    if (start != std::string::npos) ++start;
  }
  return false;
}

// An entry of `files`, ready to be compared with many others.
struct TidySet {
  explicit TidySet(const FileSet& entry) : set(&entry), pattern(tidy_path(entry.pattern.value)) {
    for (std::size_t start = 0; start < pattern.size();) {
      const std::size_t end = std::min(pattern.find('*', start), pattern.size());
      letters += end - start;
      if (end - start > longest.size()) longest = pattern.substr(start, end - start);
      start = end + 1;
    }
    longest = tidy_path(longest);  // a slash at its end may stand for the end of the path
  }

  // The search for `longest` rules most entries out far sooner than matching would.
  bool holds(const TidySet& inner) const {
    return letters < inner.letters && inner.pattern.find(longest) != std::string::npos &&
           covers(pattern, inner.pattern);
  }

  const FileSet* set;
  std::string pattern;
  std::string longest;      // stretch without a wildcard
  std::size_t letters = 0;  // that are no wildcards
};

}  // namespace

std::vector<const FileSet*> sets_at(const std::vector<FileSet>& files, const std::string& location) {
  const std::string path = tidy_path(location);
  std::vector<TidySet> covering, under;
  for (const FileSet& set : files) {
    TidySet entry(set);
    if (covers(entry.pattern, path)) {
      covering.push_back(std::move(entry));
    } else if (lies_under(entry.pattern, path)) {
      under.push_back(std::move(entry));
    }
  }
  // A pattern such as * is for what nothing else describes.
  const auto best = std::ranges::max_element(covering, {}, &TidySet::letters);
  if (best != covering.end() && (under.empty() || best->letters > 0)) return {best->set};
  std::vector<const FileSet*> outermost;
  for (const TidySet& entry : under) {
    if (std::ranges::none_of(under, [&](const TidySet& other) { return other.holds(entry); }))
      outermost.push_back(entry.set);
  }
  return outermost;
}

bool is_one_of_many(const std::string& location, const FileSet& set) {
  const std::string name = lower(location.substr(location.find_last_of("/\\") + 1));
  if (name.find('.') == std::string::npos || location.find('*') != std::string::npos) return false;
  return set.rows.files ? set.rows.files->value > 1 : !tidy_path(set.pattern.value).ends_with(name);
}

std::string pattern_for(const std::string& folder) {
  const std::size_t scheme = folder.find("://");
  const std::size_t path = scheme == std::string::npos ? 0 : folder.find('/', scheme + 3);
  const std::string tail = path == std::string::npos ? "" : tidy_path(folder.substr(path));
  return tail.empty() ? tidy_path(folder) : tail;
}

NewRows sum_of(const std::vector<const FileSet*>& sets) {
  NewRows sum =
      (*std::ranges::max_element(sets, {}, [](const FileSet* set) { return set->rows.rows; }))->rows;
  double rows = 0, rows_in_files = 0, files = 0, rows_in_bytes = 0;
  Bytes bytes;
  for (const FileSet* set : sets) {
    const NewRows& part = set->rows;
    if (part.format && sum.format && part.format->value != sum.format->value) {
      throw InputError(part.format->where,
                       "one statement reads these files together with files of another format",
                       "give them the same `format`, or load them apart");
    }
    if (part.format) sum.format = part.format;
    const auto count = static_cast<double>(part.rows);
    rows += count;
    if (part.files) {
      rows_in_files += count;
      files += static_cast<double>(part.files->value);
    }
    if (part.total_size) {
      rows_in_bytes += count;
      bytes += part.total_size->value;
    }
  }
  // Entries that give no count or size are taken to be like those that do.
  if (rows_in_files > 0) files = files * rows / rows_in_files;
  if (std::max(rows, files) > most_grown_rows) {
    throw InputError(sum.where,
                     "with the others that one statement reads, these come to more than 1e15 rows or files",
                     "lower their `rows` or `files`, or load them apart");
  }
  sum.rows = std::llround(rows);
  if (rows_in_files > 0) sum.files = {std::llround(files), sum.where};
  if (rows_in_bytes > 0) sum.total_size = {bytes * (rows / rows_in_bytes), sum.where};
  return sum;
}

}  // namespace poolsim
