#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "sim/trials/study.hpp"

namespace poolsim::trials {

Shard parse_shard(const std::string& text);  // K/N. Throws InputError.

// Checks all the variants, runs them (or the shard's), and concludes. Throws InputError.
Study sweep(const Plan& plan, const std::vector<Variant>& variants, std::size_t baseline,
            std::optional<Shard> shard = {});

// Sets a sweep's `best` and `verdict` from its runs and its baseline.
void conclude_sweep(Study& study);

}  // namespace poolsim::trials
