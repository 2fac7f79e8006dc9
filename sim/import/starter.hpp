#pragma once

#include <string>
#include <vector>

#include "sim/import/inputs.hpp"
#include "sim/import/table_facts.hpp"

namespace poolsim::importing {

struct Starter {
  const Inputs& inputs;
  const Project& project;
  const std::vector<TableFacts>& facts;  // for each table
  const std::vector<Skipped>& remarks;   // on the files and the exports
  bool is_defined = true;                // the tables have DDL
  std::filesystem::path home;            // as in Request
};

std::string remark_on(const Assumption& unread);  // one of the project's

std::string text_of(const Starter& starter);

}  // namespace poolsim::importing
