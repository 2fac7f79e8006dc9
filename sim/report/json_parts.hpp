#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sim/result/result.hpp"

namespace poolsim::json_parts {

using Json = nlohmann::ordered_json;

Json json_of(const Grid::Field& field);
Json number(double value);
Json bytes(Bytes size);
Json object_of(const Grid& grid, const Grid::Row& row);
Json array_of(const Grid& grid);

Json range_json(const std::optional<TimeRange>& range);
Json split_json(const std::optional<TimeSplit>& split);
Json unmeasured_json(const UnmeasuredAmounts& shares);
Json errors_json(const ProfileErrors& errors);

Json pool_json(const Result& result);
Json workload_json(const WorkloadResult& workload, const Result& result);
Json critical_paths_json(const Result& result);

}  // namespace poolsim::json_parts
