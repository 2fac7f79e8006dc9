#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "sim/result/grid.hpp"
#include "sim/result/result.hpp"

namespace poolsim {

std::string_view program_version();

using Writer = std::function<void(std::ostream&)>;

struct OutputFile {
  std::string name;
  Writer write;
};

// Every form of one command's answer. It refers to its subject, which must outlive it.
struct Report {
  Writer text, json, csv;
  std::vector<OutputFile> files;  // for --out
  Writer abridged_json;           // what report.html is drawn from, if `json` may be too long for that
};

Report report_of(const Result& result);
Report report_of(const Explanation& explanation);
Report report_of(const Grid& view, const std::string& name);

}  // namespace poolsim
