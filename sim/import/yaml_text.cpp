#include "sim/import/yaml_text.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <ostream>
#include <set>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>
#include <yaml-cpp/emitter.h>

#include "models/core/text.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim::importing {
namespace {

bool may_go_unquoted(std::string_view text) {
  static const std::set<std::string> typed{"null", "true", "false", "yes", "no", "on", "off", "y", "n"};
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '.' || c == '/' || c == '-';
  };
  return !text.empty() &&
         (std::isalpha(static_cast<unsigned char>(text[0])) != 0 || text[0] == '_' || text[0] == '/') &&
         std::ranges::all_of(text, is_plain) && !typed.contains(lower(text));
}

// YAML 1.1 also ends a line at these.
std::string on_one_line(std::string_view text) {
  std::string line = printable(text);
  for (const char* ending : {"\u0085", "\u2028", "\u2029"}) boost::algorithm::replace_all(line, ending, " ");
  boost::algorithm::replace_all(line, "\uFFFD", "?");
  return line;
}

}  // namespace

std::string yaml_scalar(std::string_view text) {
  if (may_go_unquoted(text)) return std::string(text);
  // The reader takes a bare U+FFFD for damage.
  const bool needs_escapes = on_one_line(text) != text;
  YAML::Emitter out;
  out.SetOutputCharset(needs_escapes ? YAML::EscapeNonAscii : YAML::EmitNonAscii);
  out << YAML::DoubleQuoted << std::string(text);
  return out.c_str();
}

std::string yaml_count(double count) {
  return fmt::format("{:.0f}", count);
}

std::string yaml_share(double share) {
  const double percent = 100 * share;
  const int digits = std::clamp(4 - static_cast<int>(std::floor(std::log10(percent))), 0, 15);
  const double scale = std::pow(10.0, digits);
  std::string text = fmt::format("{:.{}f}", std::floor(percent * scale + 1e-7) / scale, digits);
  if (digits > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text + "%";
}

void write_comment(std::ostream& out, std::size_t indent, std::string_view text) {
  const std::string lead = std::string(indent, ' ') + "#";
  const std::string line = on_one_line(text);
  // Further lines hang under a list's item.
  const std::size_t hang = line.starts_with("- ") ? 2 : 0;
  std::size_t start = 0;
  do {
    const std::size_t pad = start == 0 ? 0 : hang;
    const std::size_t room = page_width - lead.size() - 1 - pad;
    std::size_t end = line.size() - start <= room ? line.size() : line.rfind(' ', start + room);
    if (end == std::string::npos || end <= start) end = std::min(line.find(' ', start + 1), line.size());
    out << lead << std::string(line.empty() ? 0 : 1 + pad, ' ') << line.substr(start, end - start) << '\n';
    start = end + 1;
  } while (start < line.size());
}

void write_list(std::ostream& out, std::size_t indent, std::string_view lead,
                const std::vector<std::string>& items, std::string_view brackets) {
  std::string line = fmt::format("{:{}}{} {}", "", indent, lead, brackets.front());
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0 && line.size() + items[i].size() + 3 > page_width) {
      out << line << ",\n";
      line.assign(indent + 2, ' ');
    } else if (i > 0) {
      line += ", ";
    }
    line += items[i];
  }
  out << line << brackets.back() << '\n';
}

}  // namespace poolsim::importing
