#pragma once

#include <cstddef>
#include <string_view>

namespace poolsim {

// System procedures such as sp_addlogin take a password by position, even without quotes, so nothing but the
// procedure's name tells of it. Gives where the first such name in `text` ends, or npos.
std::size_t after_password_procedure(std::string_view text);

}  // namespace poolsim
