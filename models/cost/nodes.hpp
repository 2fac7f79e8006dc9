#pragma once

#include <vector>

#include "models/cost/profile.hpp"
#include "models/cost/request.hpp"

namespace poolsim {

// A lower bound on the time of this work, when its request has the pool to itself.
Seconds time_alone(const Work& work, const Hardware& hardware);
Seconds time_alone(const Streams& streams, const Hardware& hardware);

// 1 for the distribution that holds each node's copy of replicated rows.
PerDistribution first_of_each_node(std::size_t nodes);

// Fills in the bytes that a step sends and receives. `written` is what each distribution ends up with.
void route(Step& step, const PerDistribution& written, std::size_t nodes);

}  // namespace poolsim
