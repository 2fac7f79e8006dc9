#include <catch2/catch.hpp>

#include "tests/models/sql/support.hpp"

namespace poolsim::test {
namespace {

// All that may be shown of a script.
std::string shown_of(const std::string& script) {
  std::string shown;
  const auto add_options = [&](const std::vector<sql::LoadOption>& options) {
    for (const sql::LoadOption& option : options) shown += option.value + "\n";
  };
  const auto add = [&](const sql::Statement& statement) {
    shown += statement.text + "\n" + sql::kind_of(statement) + "\n";
    std::visit(
        [&](const auto& body) {
          if constexpr (requires { body.fault; }) shown += to_string(body.fault);
          if constexpr (requires { body.label; }) shown += body.label.value_or("");
          if constexpr (requires { body.location; }) shown += body.location.value;
          if constexpr (requires { body.options.size(); }) add_options(body.options);
          if constexpr (requires { body.locations; }) {
            for (const sql::Location& location : body.locations) shown += location.value;
          }
        },
        statement.body);
  };
  for (const sql::Statement& statement : parse(script)) {
    add(statement);
    sql::for_each_nested(statement, add);
  }
  return shown;
}

const Texts& scripts_with_secrets() {
  static const Texts all{
      "COPY INTO t FROM 'x' WITH (CREDENTIAL = (IDENTITY = 'hunter2', SECRET = 'hunter2'), FIRSTROW = 2)",
      "COPY INTO t FROM 'x' WITH (ERRORFILE = 'https://h/e?sig=hunter2')",
      "COPY INTO t FROM 'x' WITH (ERRORFILE_CREDENTIAL = (SECRET = 'hunter2'))",
      "COPY INTO t FROM 'https://h/a?sv=1&sig=hunter2', 'wasbs://me:a/hunter2@h/b'",
      "COPY INTO t FROM 'x' WITH (CREDENTIAL (SECRET = \"hunter2\"))",
      "COPY INTO t FROM 'x' WITH (CREDENTIAL = (SECRET = a;hunter2))",
      "COPY INTO t FROM 'x' WITH (FIRSTROW = 2 /* SECRET = 'hunter2' */ -- hunter2\n)",
      "COPY INTO t FROM 'x' WITH (FILE_TYPE = 'hunter2')",
      "COPY INTO t FROM 'x' OPTION (LABEL = 'https://h/a?sig=hunter2')",
      "COPY INTO t FROM \"https://h/a?hunter2\"",
      "COPPY INTO t FROM 'hunter2'",
      "CREATE EXTERNAL DATA SOURCE s WITH (LOCATION = 'https://hunter2@h/', CONNECTION_OPTIONS = 'hunter2')",
      "CREATE EXTERNAL TABLE e WITH (LOCATION='/a?sig=hunter2', DATA_SOURCE=s, FILE_FORMAT=f) AS SELECT 1",
      "CREATE DATABASE SCOPED CREDENTIAL c WITH IDENTITY = 'hunter2', SECRET = 'hunter2'",
      "CREATE MASTER KEY ENCRYPTION BY PASSWORD = \"hunter2\"",
      "ALTER LOGIN l WITH PASSWORD = 'hunter2' OLD_PASSWORD = [hunter2]",
      "CREATE USER u WITH PASSWORD = a-hunter2",
      ":setvar key hunter2",
      "DECLARE @k varchar(99) = 'hunter2'",
      "SET @k = 'COPY INTO t FROM ''x'' WITH (CREDENTIAL = (SECRET = ''' + 'hunter2' + '''))'",
      "SELECT @k = 'hunter2'",
      "EXEC ('CREATE LOGIN l WITH PASSWORD = ''hunter2''')",
      "EXEC p 'hunter2', hunter2, \"hunter2\", @k = N'hunter2'",
      "CREATE PROC p @k varchar(9) = 'hunter2' AS BEGIN PRINT 'hunter2'; THROW 50000, 'hunter2', 1 END",
      "IF @SasToken <> 'hunter2' RETURN",
      "UPDATE settings SET [Password] = 'a' + 'hunter2'",
      "INSERT settings (name, secret) VALUES ('a', 'hunter2')",
      "INSERT log VALUES ('Server=h;Pwd = hunter2'), ('{\"client_secret\": \"hunter2\"}')",
      "INSERT log VALUES ('a'), ('sv=1&sig=hunter2')",
      "INSERT log VALUES ('see https://h/a and ftp://me:hunter2@h/b'), ('https://h/a;AccountKey=hunter2')",
      "SELECT * FROM 'hunter2'",
      "SELECT * FROM t x \"hunter2\"",
      "SELECT 'x FROM t; CREATE LOGIN l WITH PASSWORD = 'a hunter2'",
      "SET @secret = 'a hunter2",
      "EXEC sp_addlogin 'a', hunter2",
      "EXEC sp_addlogin a, 1 hunter2",
      "EXEC master.dbo.[sp_setapprole] r, a;hunter2",
      "INSERT jobs VALUES ('EXEC sp_addlogin a, hunter2')",
  };
  return all;
}

TEST_CASE("no credential is shown") {
  for (const std::string& script : scripts_with_secrets()) {
    INFO(script);
    CHECK_THAT(shown_of(script), !Catch::Contains("hunter2", Catch::CaseSensitive::No));
    CHECK_THAT(shown_of("IF 1 = 1 BEGIN\n" + script + "\nEND"),
               !Catch::Contains("hunter2", Catch::CaseSensitive::No));
  }
}

TEST_CASE("no credential is shown when a quote, a bracket or a comma is missing, or the text is cut short") {
  for (const std::string& script : scripts_with_secrets()) {
    for (std::size_t at = 0; at < script.size(); ++at) {
      Texts damaged{script.substr(0, at)};
      if (std::string_view("'(),").find(script[at]) != std::string_view::npos)
        damaged.push_back(std::string(script).erase(at, 1));
      for (const std::string& text : damaged) {
        INFO(text);
        CHECK_THAT(shown_of(text), !Catch::Contains("hunter2", Catch::CaseSensitive::No));
      }
    }
  }
}

TEST_CASE("what is no credential is still shown") {
  const auto text = [](const std::string& script) { return only_statement(script).text; };
  CHECK(text("COPY INTO t FROM 'https://me:pw@h/a?sig=x' WITH (CREDENTIAL = (SECRET = 'x'), FILE_TYPE = "
             "'ORC')") == "COPY INTO t FROM 'https://h/a' WITH (CREDENTIAL = ***, FILE_TYPE = 'ORC')");
  CHECK(text("CREATE LOGIN l WITH PASSWORD = 'x'") == "CREATE LOGIN l WITH PASSWORD = ***");
  CHECK(text("EXEC sp_addlogin 'a', 1234") == "EXEC sp_addlogin ***");
  CHECK(text("EXEC p 'x', 2") == "EXEC p '...', 2");
  for (const std::string script :
       {"SELECT N'it''s?' FROM t WHERE DateKey = '2031-01-01' AND a.Password = b.Password",
        "COPY INTO t FROM 'abfss://box@h:443/token=1/a@b.csv'",
        "CREATE TABLE t (a int IDENTITY, b date) WITH (PARTITION (b RANGE FOR VALUES ('2031-01-01')))"}) {
    CHECK(text(script) == script);
  }
}

TEST_CASE("dynamic SQL keeps its text in the tree") {
  const auto call = parse_as<sql::ExecuteText>("EXEC ('PRINT ''a''')");
  CHECK(std::get<sql::Literal>(call.text->node).text == "PRINT 'a'");
}

}  // namespace
}  // namespace poolsim::test
