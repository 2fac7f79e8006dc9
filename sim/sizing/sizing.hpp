#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sim/sizing/search.hpp"
#include "sim/trials/study.hpp"

namespace poolsim::sizing {

struct Sizing {
  std::vector<Answer> answers;  // one for each combination of --vary
  // Its runs are the answers' attempts, but for those that were refused. Its best is the cheapest of theirs.
  trials::Study study;

  std::optional<std::size_t> run_of(const Answer& answer, std::optional<std::size_t> attempt) const;
  const Answer& leading() const;  // the one that holds the best; without a best, the first
};

// Throws InputError.
Sizing size_pool(const trials::Plan& plan, const std::vector<trials::Variant>& variants,
                 const Options& options);

std::vector<std::string> verdict_of(const Sizing& sizing);
trials::Additions additions_of(const Sizing& sizing);  // which must outlive them

}  // namespace poolsim::sizing
