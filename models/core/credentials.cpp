#include "models/core/credentials.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>
#include <vector>

#include "models/core/password_procedures.hpp"
#include "models/core/text.hpp"

namespace poolsim {
namespace {

constexpr std::string_view name_characters = "abcdefghijklmnopqrstuvwxyz0123456789_";
constexpr std::string_view white_space = " \t\r\n";
constexpr std::string_view token_ends = " \t\r\n'\"";

struct TextRange {
  std::size_t begin = 0, end = 0;
};

// Where its ? stands, or the size. A ? that no `name=` follows is a wildcard.
std::size_t query_string(std::string_view url) {
  for (std::size_t at = url.find('?'); at != std::string_view::npos; at = url.find('?', at + 1)) {
    const std::size_t end = url.find_first_of("=?/*.", at + 1);
    if (end != std::string_view::npos && end > at + 1 && url[end] == '=') return at;
  }
  return url.size();
}

// Up to and with the @. The container@account of abfss:// has no colon, and is no secret.
TextRange user_info(std::string_view url) {
  const std::size_t scheme = url.find("://");
  if (scheme == std::string_view::npos) return {};
  const std::size_t begin = scheme + 3, at = url.substr(0, query_string(url)).rfind('@');
  if (at == std::string_view::npos || at < begin) return {};
  const std::size_t colon = url.find(':', begin);
  return colon < at && colon < url.find('/', begin) ? TextRange{begin, at + 1} : TextRange{};
}

// Finds what to hide. Every scan goes on from where the last ended, so the time is linear.
class SecretFinder {
 public:
  explicit SecretFinder(std::string_view text) : text_(lower(text)) {}

  std::vector<TextRange> find() {
    for (std::size_t at = until(name_characters, 0); at < text_.size();)
      at = until(name_characters, after_name(at));
    for (std::size_t at = past(token_ends, 0); at < text_.size();) {
      const std::size_t end = until(token_ends, at);
      search_token(at, end);
      at = past(token_ends, end);
    }
    for (std::size_t at = 0; at < text_.size();) at = after_password_call(at);
    std::ranges::sort(found_, {}, &TextRange::begin);
    return std::move(found_);
  }

 private:
  char peek(std::size_t at) const { return at < text_.size() ? text_[at] : '\0'; }
  std::size_t past(std::string_view any, std::size_t at) const {
    return std::min(text_.find_first_not_of(any, at), text_.size());
  }
  std::size_t until(std::string_view any, std::size_t at) const {
    return std::min(text_.find_first_of(any, at), text_.size());
  }
  std::string_view part(std::size_t begin, std::size_t end) const {
    return std::string_view(text_).substr(begin, end - begin);
  }

  std::size_t past_comments(std::size_t at) const {
    for (at = past(white_space, at);; at = past(white_space, at)) {
      const std::string_view rest = part(at, text_.size());
      if (!rest.starts_with("--") && !rest.starts_with("/*")) return at;
      const std::string_view closer = rest.front() == '-' ? "\n" : "*/";
      constexpr std::size_t longest_comment = 1000;
      const std::size_t length = rest.substr(0, longest_comment).find(closer, 2);
      if (length == std::string_view::npos) return at;
      at += length + closer.size();
    }
  }

  // Past `AS varchar(100)` in a DECLARE.
  std::size_t past_type(std::size_t at) const {
    constexpr std::size_t longest_type = 40;
    const std::size_t length =
        part(at, at + longest_type).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789() \t");
    return length == std::string_view::npos ? at : at + length;
  }

  // Hides the value given to the name at `at`, if the name tells of a secret. Returns where to go on.
  std::size_t after_name(std::size_t at) {
    const std::size_t end = past(name_characters, at);
    if (!is_secret_name(part(at, end)) && part(at, end) != "identity") return end;
    const bool is_variable = at > 0 && text_[at - 1] == '@';
    const std::size_t equals = past_comments(is_variable ? past_type(end) : end);
    if (peek(equals) != '=') return end;
    std::size_t value = past_comments(equals + 1);
    if (peek(value) == 'n' && peek(value + 1) == '\'') ++value;
    if (peek(value) == '\'' || peek(value) == '"') return hide_literals(value);
    // As in a connection string: Password=abc;
    if (equals != end || value != equals + 1 || peek(value) == '(' || peek(value) == '@') return end;
    found_.push_back({value, until(" \t\r\n'\";", value)});
    return found_.back().end;
  }

  // Hides the arguments of the next such call, and returns where to go on. They may run over lines and hold
  // any character, so only a semicolon at the end of a line is trusted to end them.
  std::size_t after_password_call(std::size_t at) {
    const std::size_t length = after_password_procedure(part(at, text_.size()));
    if (length == std::string_view::npos) return text_.size();
    const std::size_t name_end = past("]\"", at + length);
    if (peek(name_end) == '.' || peek(name_end) == '=') return name_end;  // a stand-in's key, in --set
    std::size_t end = until(";", name_end);
    while (end < text_.size() && peek(end + 1) != '\n' && peek(end + 1) != '\r') end = until(";", end + 1);
    found_.push_back({past(white_space, name_end), end});
    return end;
  }

  // The literal at `at`, and those added to it with +.
  std::size_t hide_literals(std::size_t at) {
    while (true) {
      const std::size_t end = hide_literal(at);
      const std::size_t plus = past(white_space, end);
      at = past(" \t\r\nn", plus + 1);
      if (peek(plus) != '+' || peek(at) != '\'') return end;
    }
  }

  // Each level of dynamic SQL doubles the quotes, so a literal ends at as many as opened it.
  std::size_t hide_literal(std::size_t at) {
    const std::string quote(1, text_[at]);
    const std::size_t begin = past(quote, at), opening = begin - at;
    const bool is_empty =
        opening % 2 == 0 &&
        (begin == text_.size() || std::string_view(",); \r\n").find(text_[begin]) != std::string_view::npos);
    if (is_empty) return begin;
    for (std::size_t run = until(quote, begin); run < text_.size(); run = until(quote, past(quote, run))) {
      const std::size_t end = past(quote, run);
      if ((end - run) / opening % 2 == 0) continue;
      found_.push_back({begin, end - std::min(end - run, opening)});
      return end;
    }
    found_.push_back({begin, text_.size()});
    return text_.size();
  }

  void search_token(std::size_t begin, std::size_t end) {
    const std::string_view token = part(begin, end);
    if (const TextRange user = user_info(token); user.end > 0)
      found_.push_back({begin + user.begin, begin + user.end - 1});
    if (const std::size_t query = query_string(token); query < token.size()) {
      found_.push_back({begin + query + 1, end});
      return;
    }
    for (std::size_t at = token.find("sig="); at != std::string_view::npos; at = token.find("sig=", at + 1)) {
      if (at > 0 && name_characters.find(token[at - 1]) != std::string_view::npos) continue;
      found_.push_back({begin + at + 4, end});
      return;
    }
  }

  std::string text_;
  std::vector<TextRange> found_;
};

}  // namespace

// KEY alone is no sign: warehouses are full of columns such as DateKey.
bool is_secret_name(std::string_view name) {
  constexpr auto signs = std::to_array<std::string_view>(
      {"SECRET", "PASSW", "PASSPHRASE", "PWD", "CREDENTIAL", "TOKEN", "ACCOUNTKEY", "ACCESSKEY", "APIKEY",
       "STORAGEKEY", "SASKEY", "KEYSOURCE", "SHAREDACCESS", "CONNECTIONSTRING", "CONNECTIONOPTIONS"});
  std::string letters = upper(name);
  std::erase_if(letters, [](unsigned char c) { return std::isalpha(c) == 0; });
  return letters == "SIG" || letters == "SAS" || std::ranges::any_of(signs, [&](std::string_view sign) {
           return letters.find(sign) != std::string::npos;
         });
}

std::string mask_credentials(std::string_view text) {
  std::string masked;
  std::size_t done = 0;
  for (const TextRange secret : SecretFinder(text).find()) {
    if (secret.begin >= done && secret.end > secret.begin)
      masked.append(text.substr(done, secret.begin - done)).append("***");
    if (secret.end > secret.begin) done = std::max(done, secret.end);
  }
  return masked.append(text.substr(done));
}

std::string bare_location(std::string_view location) {
  std::string bare(location.substr(0, query_string(location)));
  const TextRange user = user_info(bare);
  return bare.erase(user.begin, user.end - user.begin);
}

}  // namespace poolsim
