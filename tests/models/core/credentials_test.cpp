#include "models/core/credentials.hpp"

#include <catch2/catch.hpp>

using namespace poolsim;

TEST_CASE("a credential is masked wherever it stands, and its surroundings stay") {
  const auto pair = GENERATE(table<std::string, std::string>({
      {"(IDENTITY = 'me', SECRET='hunter2')", "(IDENTITY = '***', SECRET='***')"},
      {"password = N'hun''ter2' AND a = 'b'", "password = N'***' AND a = 'b'"},
      {"EXEC('COPY (SECRET = ''hun''''ter2'') x')", "EXEC('COPY (SECRET = ''***'') x')"},
      {"SECRET = ''''hunter2'''' x", "SECRET = ''''***'''' x"},
      {"'(SECRET = ''' + 'hunter2' + ''')'", "'(SECRET = '''***''')'"},
      {"SECRET = 'hun' + N'ter2', b", "SECRET = '***' + N'***', b"},
      {"-- don't use secret = 'hunter2'\nSELECT 1", "-- don't use secret = '***'\nSELECT 1"},
      {"SECRET /* new */ = -- key\n 'hunter2'", "SECRET /* new */ = -- key\n '***'"},
      {"SECRET = 'hunter2", "SECRET = '***"},
      {"DECLARE @sas_key varchar(99) = 'hunter2'", "DECLARE @sas_key varchar(99) = '***'"},
      {"FROM 'https://a/b.csv?sv=1&x=hunter2' WITH", "FROM 'https://a/b.csv?***' WITH"},
      {"'wasbs://me:hun/ter2@a/b'", "'wasbs://***@a/b'"},
      {"SET @t = 'sv=1&SIG=hunter2'", "SET @t = 'sv=1&SIG=***'"},
      {"'Name=a;AccountKey=hunter2==;b'", "'Name=a;AccountKey=***;b'"},
      {"EXEC sp_addlogin 'a', hunter2", "EXEC sp_addlogin ***"},
      {"sys.[SP_PASSWORD] NULL, -- old\n  'hun;ter2';\nSELECT 1", "sys.[SP_PASSWORD] ***;\nSELECT 1"},
      {"sp_setapprole'r',1;\nsp_setapprole r, 2", "sp_setapprole***;\nsp_setapprole ***"},
  }));
  CHECK(mask_credentials(std::get<0>(pair)) == std::get<1>(pair));
}

TEST_CASE("text without a credential is left alone") {
  const std::string text =
      GENERATE("", "a int IDENTITY(1,1), b = 'x'", "SECRET = '', a = 'b'", "WHERE DateKey = 'Y'",
               "SET password = other", "abfss://box@account/202?/month=1/*", "design='a'",
               "EXEC usp_addlogin_times 1", "procedures.sp_addlogin.sql");
  CHECK(mask_credentials(text) == text);
}

TEST_CASE("a bare location keeps its wildcards and its container") {
  CHECK(bare_location("https://me:hunter2@a/202?/*?sv=1&sig=x") == "https://a/202?/*");
  CHECK(bare_location("abfss://box@account/year=2023/?.csv") == "abfss://box@account/year=2023/?.csv");
}
