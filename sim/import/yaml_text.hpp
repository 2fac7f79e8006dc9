#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace poolsim::importing {

// A scalar that every YAML reader takes as this very text, inside brackets too.
std::string yaml_scalar(std::string_view text);

std::string yaml_count(double count);  // in full
std::string yaml_share(double share);  // never more than it is, so that shares stay within 100 %

// `# text`, wrapped; users' text cannot end the comment.
void write_comment(std::ostream& out, std::size_t indent, std::string_view text);

// `lead [a, b, c]`, wrapped.
void write_list(std::ostream& out, std::size_t indent, std::string_view lead,
                const std::vector<std::string>& items, std::string_view brackets = "[]");

}  // namespace poolsim::importing
