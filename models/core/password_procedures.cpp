#include "models/core/password_procedures.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "models/core/text.hpp"

namespace poolsim {

std::size_t after_password_procedure(std::string_view text) {
  // Most are SQL Server's, which scripts that were written for it still call.
  static constexpr auto procedures = std::to_array<std::string_view>(
      {"sp_addlogin", "sp_password", "sp_change_users_login", "sp_addapprole", "sp_approlepassword",
       "sp_setapprole", "sp_addlinkedserver", "sp_addlinkedsrvlogin", "sp_control_dbmasterkey_password",
       "sp_xp_cmdshell_proxy_account", "sp_adddistributor", "sp_changedistributor_password",
       "sp_pdw_add_network_credentials"});
  const auto is_in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  for (auto end = text.begin(); end != text.end();) {
    const auto begin = std::find_if(end, text.end(), is_in_name);
    end = std::find_if_not(begin, text.end(), is_in_name);
    const std::string_view word(begin, end);
    if (std::ranges::any_of(procedures, [&](std::string_view name) { return same_name(name, word); }))
      return static_cast<std::size_t>(end - text.begin());
  }
  return std::string_view::npos;
}

}  // namespace poolsim
