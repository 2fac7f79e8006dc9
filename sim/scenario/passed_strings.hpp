#pragma once

#include <string>
#include <string_view>

namespace poolsim::reader {

// Whether SQL has the word SECRET, CREDENTIAL or PASSWORD anywhere, in any case, or names a procedure that
// takes a password.
bool mentions_secret(std::string_view script);

// The SQL with *** in each string that could reach a secret by way of a variable or an argument. It works on
// tokens, so that faulty SQL is covered too.
std::string hide_passed_strings(std::string_view script);

}  // namespace poolsim::reader
