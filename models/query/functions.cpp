#include "models/query/functions.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "models/core/text.hpp"

namespace poolsim {
namespace {

using enum TypeKind;

DataType common_of_all(const Function::Args& args) {
  DataType type = args[0]->type;
  for (const ExprPtr& arg : args) type = common_type(type, arg->type);
  return type;
}

template <bool Greatest>
Function::Result extreme(const CallValues& args) {
  Value best;
  for (const Value& value : args.values) {
    if (is_null(best) || (Greatest ? compare(value, best) > 0 : compare(value, best) < 0)) best = value;
  }
  return convert(best, args.call.type);
}

// Documented: "Transact-SQL language elements for dedicated SQL pool" and each function's reference page.
std::vector<Function> other_functions() {
  constexpr auto name = returns<nvarchar, 128>;
  constexpr auto cipher = returns<varbinary, 8000>;
  return {
      {"greatest", "a*", common_of_all, extreme<true>, true},
      {"least", "a*", common_of_all, extreme<false>, true},
      {"binary_checksum", "a*", returns<integer>, nullptr, true},
      {"checksum", "a*", returns<integer>, nullptr, true},
      {"compress", "a", returns<varbinary, DataType::max_size>},
      {"decompress", "a", returns<varbinary, DataType::max_size>},
      {"datalength", "a", returns<integer>},
      {"hashbytes", "sa", returns<varbinary, 8000>},
      {"isdate", "a", returns<integer>, nullptr, true},
      {"isnumeric", "a", returns<integer>, nullptr, true},
      {"isjson", "s", returns<integer>},
      {"json_modify", "ssa", returns<nvarchar, DataType::max_size>, nullptr, true},
      {"json_query", "sS", returns<nvarchar, 4000>},
      {"json_value", "ss", returns<nvarchar, 4000>},
      {"newid", "", returns<uniqueidentifier>},
      {"col_name", "nn", name},
      {"columnproperty", "nss", returns<integer>},
      {"indexproperty", "nss", returns<integer>},
      {"stats_date", "nn", returns<datetime>},
      {"current_user", "", name},
      {"databasepropertyex", "ss", name},
      {"db_id", "S", returns<integer>},
      {"db_name", "N", name},
      {"is_member", "s", returns<integer>},
      {"is_rolemember", "sS", returns<integer>},
      {"object_id", "sS", returns<integer>},
      {"object_name", "nN", name},
      {"object_schema_name", "nN", name},
      {"objectproperty", "ns", returns<integer>},
      {"parsename", "sn", name},
      {"schema_id", "S", returns<integer>},
      {"schema_name", "N", name},
      {"serverproperty", "s", name},
      {"session_context", "s", name},
      {"session_id", "", returns<nvarchar, 32>},
      {"session_user", "", name},
      {"suser_name", "N", name},
      {"suser_sname", "A", name},
      {"system_user", "", name},
      {"type_id", "s", returns<integer>},
      {"type_name", "n", name},
      {"user", "", name},
      {"user_name", "N", name},
      {"app_name", "", name},
      {"host_name", "", name},
      {"host_id", "", name},
      {"original_login", "", name},
      {"original_db_name", "", name},
      {"version", "", name},
      {"current_timezone", "", name},
      {"current_request_id", "", returns<integer>},
      {"context_info", "", returns<varbinary, 128>},
      {"connectionproperty", "s", name},
      {"sessionproperty", "s", name},
      {"collationproperty", "ss", name},
      {"databaseproperty", "ss", returns<integer>},
      {"typeproperty", "ss", returns<integer>},
      {"objectpropertyex", "ns", name},
      {"sql_variant_property", "as", name},
      {"object_definition", "n", returns<nvarchar, DataType::max_size>},
      {"index_col", "snn", name},
      {"indexkey_property", "nnns", returns<integer>},
      {"database_principal_id", "S", returns<integer>},
      {"user_id", "S", returns<integer>},
      {"suser_id", "S", returns<integer>},
      {"suser_sid", "SN", returns<varbinary, 85>},
      {"has_dbaccess", "s", returns<integer>},
      {"has_perms_by_name", "aaaAA", returns<integer>, nullptr, true},
      {"is_srvrolemember", "sS", returns<integer>},
      {"formatmessage", "a*", returns<nvarchar, 2047>, nullptr, true},
      {"json_path_exists", "ss", returns<integer>},
      {"in_culture", "ss", returns<nvarchar, 4000>},  // PARSE (text AS type USING culture)
      {"bit_count", "a", returns<bigint>},
      {"get_bit", "an", returns<bit>},
      {"set_bit", "anN", returns<bigint>},
      {"left_shift", "an", returns<bigint>},
      {"right_shift", "an", returns<bigint>},
      {"key_guid", "s", returns<uniqueidentifier>},
      {"key_id", "s", returns<integer>},
      {"key_name", "a", name},
      {"cert_id", "s", returns<integer>},
      {"asymkey_id", "s", returns<integer>},
      {"encryptbykey", "aaAA", cipher},
      {"decryptbykey", "aAA", cipher},
      {"decryptbykeyautocert", "aaaAA", cipher, nullptr, true},
      {"decryptbykeyautoasymkey", "aaaAA", cipher, nullptr, true},
      {"encryptbypassphrase", "aaAA", cipher},
      {"decryptbypassphrase", "aaAA", cipher},
      {"encryptbycert", "aa", cipher},
      {"decryptbycert", "aaA", cipher},
      {"encryptbyasymkey", "aa", cipher},
      {"decryptbyasymkey", "aaA", cipher},
  };
}

const std::map<std::string_view, Function>& table() {
  static const auto functions = [] {
    std::map<std::string_view, Function> all;
    for (const auto& rows : {date_functions(), number_functions(), text_functions(), other_functions()}) {
      for (const Function& function : rows) all.emplace(function.name, function);
    }
    return all;
  }();
  return functions;
}

}  // namespace

int CallValues::whole(std::size_t i) const {
  return static_cast<int>(std::clamp(number(i), -1e9, 1e9));
}

std::size_t Function::least() const {
  return static_cast<std::size_t>(std::ranges::count_if(parameters, [](char c) { return c >= 'a'; }));
}

std::size_t Function::most() const {
  return parameters.ends_with('*') ? most_arguments : parameters.size();
}

char Function::parameter(std::size_t i) const {
  const std::size_t last = parameters.find_last_not_of('*');
  return static_cast<char>(std::tolower(parameters[std::min(i, last)]));
}

const Function* find_function(std::string_view lower_case_name) {
  const auto found = table().find(lower_case_name);
  return found == table().end() ? nullptr : &found->second;
}

std::vector<std::string> function_names() {
  std::vector<std::string> names;
  for (const auto& entry : table()) {
    if (entry.first.size() > 1) names.push_back(upper(entry.first));
  }
  return names;
}

std::optional<DataType> conversion_for(char parameter, const DataType& given) {
  if (parameter == 'n' && !is_number(given)) return DataType{floating};
  if (parameter == 's' && !is_string(given)) return text_type(given, text_length(given));
  if (parameter == 'd' && given.kind < time) return DataType{datetime};
  return std::nullopt;
}

}  // namespace poolsim
