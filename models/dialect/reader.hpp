#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "models/dialect/marks.hpp"
#include "models/dialect/tokens.hpp"
#include "models/dialect/translator.hpp"

namespace poolsim::dialect {

struct Block;

// Why a statement is not translated.
struct Refusal {
  std::size_t offset = 0;
  std::string cause, advice;
};

// What is known while one statement is read.
struct StatementState {
  std::string object;  // that the notes are about
  Sql defines, preamble;
  std::vector<Assumption> notes;
  std::vector<Sql> common_tables;  // T-SQL has them only at the head of a statement
  std::map<std::string, std::vector<KnownColumn>> common_columns;
  Block* block = nullptr;  // the innermost query
  std::size_t columns_read = 0;
  int question_marks = 0;
  bool is_join_index = false;
};

struct Variable {
  std::string name;  // with its @
  Kind kind = Kind::unknown;
};

// What is known while a macro or a procedure is read.
struct Routine {
  std::map<std::string, Variable> variables;  // by lower-case name
  std::map<std::string, Sql> result_cursors;
  std::vector<std::string> loops;  // their labels
  std::string label;               // of the outermost block
  bool declares = false;
};

// A place among the tokens of a script, and what the statements before it have settled. Faults throw Refusal.
class Reader {
 public:
  Reader(const SourceText& text, Dialect language, Purpose use, KnownObjects& known);

  std::size_t index() const { return index_; }
  void seek(std::size_t to) { index_ = to; }
  const Token& token(std::size_t at) const { return tokens_[std::min(at, tokens_.size() - 1)]; }
  const Token& peek(std::size_t ahead = 0) const { return token(index_ + ahead); }
  std::size_t after(std::size_t at) const { return std::max(at, token(at).closer) + 1; }  // passes brackets
  bool finished() const { return peek().kind == Token::Is::end; }
  bool at(std::string_view words) const;  // in this order, separated by blanks
  bool accept(std::string_view words);    // all or none
  bool accept_any(Keys phrases);
  void expect(std::string_view words);
  const Token& take();
  void skip();  // a token, or brackets with all that they hold
  Sql here() const { return mark(peek().offset); }

  [[noreturn]] void refuse(std::string cause, std::string advice) const;
  [[noreturn]] void refuse_instead_of(std::string_view expected) const;
  void note(std::string field, std::string value, std::string reason);
  bool is_teradata() const { return dialect == Dialect::teradata; }

  template <class Read>
  auto list(Read read) {
    std::vector<decltype(read(*this))> items;
    do {
      items.push_back(read(*this));
    } while (accept(","));
    return items;
  }

  template <class Read>
  auto bracketed_list(Read read) {
    expect("(");
    auto items = list(read);
    expect(")");
    return items;
  }

  const SourceText& source;
  const Dialect dialect;
  const Purpose purpose;
  KnownObjects& objects;
  std::string default_schema;
  std::set<std::string> own_temporaries;  // made by this script
  StatementState statement;
  std::optional<Routine> routine;
  Translation result;

 private:
  friend class Nesting;

  std::vector<Token> tokens_;
  std::size_t index_ = 0;
  int depth_ = 0;
};

// Held while the translator recurses.
class Nesting {
 public:
  explicit Nesting(Reader& in);
  ~Nesting() { --in_.depth_; }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;

 private:
  Reader& in_;
};

}  // namespace poolsim::dialect
