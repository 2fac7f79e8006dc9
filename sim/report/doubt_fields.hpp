#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/result/range.hpp"
#include "sim/result/result.hpp"

namespace poolsim {

// How ranges, splits and unmeasured mechanisms are written, in every format.

struct SummaryFigure {
  std::string_view key;
  Seconds TimeSummary::*time;
};

inline constexpr auto summary_figures = std::to_array<SummaryFigure>({{"mean", &TimeSummary::mean},
                                                                      {"p50", &TimeSummary::p50},
                                                                      {"p95", &TimeSummary::p95},
                                                                      {"p99", &TimeSummary::p99},
                                                                      {"max", &TimeSummary::max}});

struct SplitPart {
  std::string_view key;
  Seconds TimeSplit::*time;
};

inline constexpr auto split_parts = std::to_array<SplitPart>({{"shrinks", &TimeSplit::shrinks},
                                                              {"stays", &TimeSplit::stays},
                                                              {"waits", &TimeSplit::waits},
                                                              {"stated", &TimeSplit::stated}});

struct Reliance {
  std::string_view key, words;
  double share = 0;
};

// The mechanisms that have a material share, the largest first.
std::vector<Reliance> material(const UnmeasuredAmounts& shares);

std::optional<TimeRange> range_of(const std::optional<SummaryRange>& range, Seconds TimeSummary::*figure);

std::optional<TimeRange> range_of_job(const Occurrence& job, const Result& result);
std::optional<TimeRange> range_of_path(const std::vector<Occurrence>& path, const Result& result);

Grid::Row range_fields(const std::optional<TimeRange>& range);  // low and high
Grid::Row split_fields(const std::optional<TimeSplit>& split);

// All that CSV has of a workload's or a statement's doubt.
std::vector<std::string> doubt_columns();
Grid::Row doubt_fields(const Times& times);

std::string range_text(const TimeRange& range);  // 1.2-4.8 s, 30 s-2 min, or over 30 s

}  // namespace poolsim
