#include "sim/scenario/yaml.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>
#include <yaml-cpp/emitterstyle.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/node/node.h>
#include <yaml-cpp/parser.h>

#include "models/core/diagnostics.hpp"
#include "models/core/text.hpp"
#include "sim/scenario/text_file.hpp"

namespace poolsim::reader {
namespace {

using Kind = Node::Kind;
constexpr const char* blanks = " \t\r\n";

// The parser marks a node at its &anchor or !tag.
std::size_t skip_properties(const std::string& text, std::size_t at) {
  while (at < text.size() && (text[at] == '&' || text[at] == '!' || text[at] == '#')) {
    at = text.find_first_not_of(blanks, text.find_first_of(text[at] == '#' ? "\n" : blanks, at));
  }
  return std::min(at, text.size());
}

// yaml-cpp lets a quoted scalar run to the end of the file without complaint.
bool is_unclosed_quote(const std::string& text, std::size_t at) {
  const char quote = text[at];
  if (quote != '"' && quote != '\'') return false;
  for (++at; at < text.size(); ++at) {
    const bool escapes = quote == '"' ? text[at] == '\\' : text[at] == quote && text[at + 1] == quote;
    if (escapes) {
      ++at;
    } else if (text[at] == quote) {
      return false;
    }
  }
  return true;
}

// A blank value is marked at the next token, which may be a key that reads "null".
std::string null_spelling(std::string_view text, std::size_t at, bool is_key) {
  const std::size_t end = std::min(text.find_first_of(" \t\r\n,]}:", at), text.size());
  const std::string_view word = text.substr(at, end - at);
  const bool before_colon = text.substr(end).starts_with(':');
  return (word == "~" || same_name(word, "null")) && (is_key || !before_colon) ? std::string(word) : "";
}

class TreeBuilder : public YAML::EventHandler {
 public:
  explicit TreeBuilder(std::shared_ptr<const Document> document) : document_(std::move(document)) {}

  Node take_root() { return std::move(root_); }

  const Node* innermost_bracket() const {
    return !open_.empty() && open_.back().node.bracketed ? &open_.back().node : nullptr;
  }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Node node = start(Kind::null, mark, "");
    node.text = null_spelling(text(), node.offset, expects_key());
    finish({std::move(node)}, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const Position where = start(Kind::null, mark, "").where;
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      throw InputError(where, "an alias stands inside its own anchor", "move it after the anchored value");
    }
    check_depth(found->second.height, where);
    spend(found->second.size, where);
    finish(found->second, YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    Node node = start(Kind::scalar, mark, tag);
    if (is_unclosed_quote(text(), node.offset)) {
      throw InputError(node.where, "this quote is never closed", "close it where the value ends");
    }
    node.text = to_utf8(value);  // yaml-cpp turns the escapes \N and \_ into bytes that are not UTF-8
    node.plain = tag == "?";
    const std::size_t extra = value.size() / 100;
    spend(extra, node.where);
    finish({.node = std::move(node), .size = 1 + extra}, anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(start(Kind::list, mark, tag), anchor, style);
  }
  void OnSequenceEnd() override { close(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(start(Kind::map, mark, tag), anchor, style);
  }
  void OnMapEnd() override { close(); }

 private:
  struct Subtree {
    Node node;
    std::size_t size = 1, height = 0;
    YAML::anchor_t anchor = YAML::NullAnchor;
    std::optional<Located<std::string>> next_key;
  };

  const std::string& text() const { return document_->source.text; }

  bool expects_key() const {
    return !open_.empty() && open_.back().node.is(Kind::map) && !open_.back().next_key;
  }

  void spend(std::size_t nodes, const Position& where) {
    nodes_ += nodes;
    if (nodes_ <= most_yaml_nodes) return;
    throw InputError(where,
                     fmt::format("the file expands to more than {} values", format_count(most_yaml_nodes)),
                     "use fewer aliases, or split it and use 'include'");
  }

  void check_depth(std::size_t more, const Position& where) const {
    if (open_.size() + more <= deepest_nesting) return;
    throw InputError(where, fmt::format("values nest more than {} deep", deepest_nesting),
                     "check the brackets and the indentation");
  }

  Node start(Kind kind, const YAML::Mark& mark, const std::string& tag) {
    const std::size_t offset = skip_properties(text(), static_cast<std::size_t>(mark.pos));
    const Position where = document_->source.position_of(offset);
    if (tag.size() > 1 && tag != "tag:yaml.org,2002:str") {
      throw InputError(where, fmt::format("the YAML tag '{}' has no meaning in a scenario", excerpt(tag)),
                       "remove it, or quote a value that starts with '!'");
    }
    spend(1, where);
    return {.kind = kind, .where = where, .document = document_, .offset = offset};
  }

  void open(Node node, YAML::anchor_t anchor, YAML::EmitterStyle::value style) {
    check_depth(1, node.where);
    node.bracketed = style == YAML::EmitterStyle::Flow;
    open_.push_back({.node = std::move(node), .height = 1, .anchor = anchor});
  }

  void close() {
    Subtree closed = std::move(open_.back());
    open_.pop_back();
    const YAML::anchor_t anchor = closed.anchor;
    finish(std::move(closed), anchor);
  }

  void finish(Subtree done, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      spend(done.size, done.node.where);
      anchors_[anchor] = done;
    }
    if (open_.empty()) return finish_document(std::move(done.node));
    Subtree& parent = open_.back();
    parent.size += done.size;
    parent.height = std::max(parent.height, done.height + 1);
    if (expects_key()) {
      if (done.height > 0) {
        throw InputError(done.node.where, "a key must be a name, not a list or a map",
                         "quote a name that starts with a bracket, or leave the brackets out");
      }
      parent.next_key = {done.node.text, done.node.where};
      return;
    }
    done.node.key = std::exchange(parent.next_key, std::nullopt).value_or(Located<std::string>{});
    if (done.node.is_blank())
      done.node.where = parent.node.is(Kind::map) ? done.node.key.where : parent.node.where;
    parent.node.children.push_back(std::move(done.node));
  }

  void finish_document(Node root) {
    if (root.is_blank()) return;
    if (!root_.is_blank()) {
      throw InputError(root.where, "a second YAML document starts here",
                       "remove the '---' before it, or check the indentation and quotes");
    }
    root_ = std::move(root);
  }

  std::shared_ptr<const Document> document_;
  std::vector<Subtree> open_;
  std::map<YAML::anchor_t, Subtree> anchors_;
  std::size_t nodes_ = 0;
  Node root_;
};

std::string_view line_around(std::string_view text, std::size_t at) {
  const std::size_t start = at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
  return text.substr(start, text.find('\n', at) - start);
}

std::string advice_for(const std::string& fault, std::string_view line) {
  if (line.substr(0, line.find_first_not_of(" \t")).find('\t') != std::string_view::npos) {
    return "indent with spaces, not tabs";
  }
  if (fault == YAML::ErrorMsg::MAP_VALUE) {
    return "check the indentation; a value that holds ': ' needs quotes, or | and a line of its own";
  }
  if (fault.starts_with(YAML::ErrorMsg::UNKNOWN_ANCHOR) || fault == YAML::ErrorMsg::ALIAS_NOT_FOUND) {
    return "quote a value that starts with '*', or define the anchor earlier in this file";
  }
  if (fault.starts_with(YAML::ErrorMsg::INVALID_ESCAPE) || fault == YAML::ErrorMsg::INVALID_HEX) {
    return "double the backslash, or use single quotes";
  }
  return "check the indentation; a value that starts with a bracket, a quote, @ or % needs quotes around all "
         "of it, or | and a line of its own";
}

InputError syntax_error(const YAML::ParserException& fault, const SourceText& source, const Node* bracket) {
  const std::size_t at = std::min(static_cast<std::size_t>(fault.mark.pos), source.text.size());
  if (bracket != nullptr && !fault.msg.starts_with(YAML::ErrorMsg::UNKNOWN_ANCHOR) &&
      !fault.msg.starts_with(YAML::ErrorMsg::INVALID_ESCAPE)) {
    return {bracket->where,
            fmt::format("invalid YAML: this '{}' is not closed properly", bracket->is(Kind::map) ? '{' : '['),
            "close it, and quote any value inside that holds a bracket, a comma, ': ' or '?'"};
  }
  return {source.position_of(at), "invalid YAML: " + fault.msg,
          advice_for(fault.msg, line_around(source.text, at))};
}

}  // namespace

Node parse_yaml(const std::shared_ptr<const Document>& document) {
  for (const auto& where : {first_control_byte(document->source), first_replaced_byte(document->source)}) {
    if (where) throw InputError(*where, "these bytes are not text", std::string(encoding_advice));
  }
  std::istringstream in(document->source.text + "\n");
  TreeBuilder builder(document);
  try {
    YAML::Parser parser(in);
    // Bounded, since yaml-cpp yields empty documents for ever at a stray comma.
    constexpr int most_documents = 4;
    for (int documents = 0; parser.HandleNextDocument(builder); ++documents) {
      if (documents < most_documents) continue;
      throw InputError(document->source.position_of(0), "invalid YAML: the text is not one document",
                       "remove any stray comma at the start of a line, and any repeated '---'");
    }
  } catch (const YAML::ParserException& fault) {
    throw syntax_error(fault, document->source, builder.innermost_bracket());
  }
  return builder.take_root();
}

Node read_yaml_file(const std::filesystem::path& file, const Position& named_at) {
  SourceText source = read_text_file(file, named_at, largest_yaml_file);
  // YAML lets a lone CR end a line, but yaml-cpp does not.
  for (std::size_t i = 0; i < source.text.size(); ++i) {
    if (source.text[i] == '\r' && source.text[i + 1] != '\n') source.text[i] = '\n';
  }
  // Text pasted from a web page or a mail is indented with no-break spaces, which YAML takes for letters.
  boost::algorithm::replace_all(source.text, "\xC2\xA0", " ");
  return parse_yaml(std::make_shared<const Document>(Document{std::move(source), file.parent_path()}));
}

}  // namespace poolsim::reader
