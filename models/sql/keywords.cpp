#include "models/sql/keywords.hpp"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "models/core/diagnostics.hpp"

namespace poolsim::sql {
namespace {

using WordSet = std::unordered_set<std::string_view>;

WordSet words_of(std::string_view text) {
  WordSet words;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(' ', start), text.size());
    words.insert(text.substr(start, end - start));
    start = end + 1;
  }
  return words;
}

}  // namespace

bool is_verb(std::string_view word) {
  static const WordSet verbs = words_of(
      "ALTER BACKUP BEGIN BREAK BULK CHECKPOINT CLOSE COMMIT CONTINUE CREATE DBCC DEALLOCATE DECLARE "
      "DELETE DENY DROP EXEC EXECUTE FETCH GOTO GRANT IF INSERT KILL MERGE OPEN PRINT RAISERROR "
      "RECONFIGURE RESTORE RETURN REVERT REVOKE ROLLBACK SAVE SELECT SET TRUNCATE UPDATE USE WAITFOR WHILE");
  return verbs.contains(word);
}

// Of "Reserved keywords (Transact-SQL)", those that the grammar needs to tell from a name.
bool is_reserved(std::string_view word) {
  static const WordSet others = words_of(
      "ALL AND ANY AS ASC BETWEEN BY CASE CHECK CLUSTERED COLLATE CONSTRAINT CROSS CURRENT_DATE "
      "CURRENT_TIMESTAMP CURRENT_USER DEFAULT DESC DISTINCT ELSE END ESCAPE EXCEPT EXISTS FOR FOREIGN FROM "
      "FULL GROUP HAVING IN INDEX INNER INTERSECT INTO IS JOIN LEFT LIKE NONCLUSTERED NOT NULL ON OPTION "
      "OR ORDER OUTER OVER PERCENT PIVOT PRIMARY REFERENCES RIGHT SESSION_USER SOME SYSTEM_USER TABLE "
      "TABLESAMPLE THEN TOP UNION UNIQUE UNPIVOT VALUES VIEW WHEN WHERE WITH");
  return others.contains(word) || is_verb(word);
}

std::string did_you_mean(const std::string& keyword) {
  return "did you mean '" + keyword + "'?";
}

std::optional<std::string> meant_keyword(std::string_view word, const std::vector<std::string>& keywords) {
  constexpr std::size_t shortest_slip = 3;  // any shorter name is one edit from AS, ON or BY
  if (word.size() < shortest_slip) return std::nullopt;
  const std::string advice = suggest(word, keywords);
  const auto meant = std::ranges::find_if(
      keywords, [&](const std::string& keyword) { return advice == did_you_mean(keyword); });
  return meant == keywords.end() || *meant == word ? std::nullopt : std::optional(*meant);
}

std::optional<std::string> meant_verb(std::string_view word) {
  static const std::vector<std::string> common{"SELECT", "CREATE", "INSERT",  "UPDATE",   "DELETE", "MERGE",
                                               "ALTER",  "DROP",   "DECLARE", "TRUNCATE", "WITH",   "EXEC"};
  return meant_keyword(word, common);
}

std::optional<std::string> advice_on(std::string_view word) {
  static const std::map<std::string_view, std::string_view> foreign{
      {"LIMIT", "T-SQL has no LIMIT: use SELECT TOP (n)"},
      {"QUALIFY", "T-SQL has no QUALIFY: filter in an outer query"},
      {"USING", "write the join's condition with ON"},
      {"ILIKE", "use LIKE, which ignores case"},
      {"MINUS", "use EXCEPT"},
      {"NULLS", "T-SQL has no NULLS FIRST or LAST: sort by a CASE"},
      {"INTERVAL", "use DATEADD(day, n, date)"},
      {"||", "join strings with + or CONCAT"},
      {"::", "use CAST(value AS type)"},
      {"==", "compare with ="},
      {"`", "quote a name as [name]"},
  };
  static const std::vector<std::string> inner{
      "FROM",    "WHERE",    "GROUP",     "ORDER",        "HAVING",  "JOIN",   "INNER",      "LEFT",
      "RIGHT",   "OUTER",    "CROSS",     "UNION",        "EXCEPT",  "SELECT", "INTERSECT",  "DISTINCT",
      "BETWEEN", "LIKE",     "AND",       "WHEN",         "THEN",    "ELSE",   "END",        "OVER",
      "DESC",    "OPTION",   "PARTITION", "WITH",         "NULL",    "NOT",    "IDENTITY",   "DEFAULT",
      "PRIMARY", "ENFORCED", "CLUSTERED", "NONCLUSTERED", "COLLATE", "INDEX",  "COLUMNSTORE"};
  if (const auto known = foreign.find(word); known != foreign.end()) return std::string(known->second);
  const auto meant = meant_keyword(word, inner);
  return meant ? std::optional(did_you_mean(*meant)) : std::nullopt;
}

}  // namespace poolsim::sql
