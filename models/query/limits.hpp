#pragma once

#include <cstddef>

namespace poolsim {

// Documented: "Capacity limits for dedicated SQL pool" and "SELECT - GROUP BY (Transact-SQL)".
inline constexpr std::size_t deepest_views = 32;
inline constexpr std::size_t most_grouping_sets = 4'096;
inline constexpr std::size_t widest_select = 4'096;

// Assumed, far above real use. They hold for a statement with its views and CTEs written out, and keep
// every walk of it short and within the stack.
inline constexpr std::size_t most_operators = 10'000;
inline constexpr std::size_t deepest_plan = 500;
inline constexpr std::size_t most_keys_of_sets = 64;  // of a GROUP BY with several grouping sets
inline constexpr std::size_t most_bound_columns = 200'000;
inline constexpr std::size_t most_terms = 500'000;  // of all expressions together
inline constexpr std::size_t deepest_expression = 1'000;
inline constexpr std::size_t deepest_binding = 1'500;  // queries, joins and expressions inside one another

// Assumed. Longer text is taken as unknown, since a string that is joined to itself doubles at every step.
inline constexpr std::size_t longest_computed_text = 1'000'000;  // bytes

// Assumed. A scalar function beyond them stays a call, of which only the type is known.
inline constexpr std::size_t largest_written_out = 2'000;  // terms
inline constexpr std::size_t deepest_calls_written_out = 4;

}  // namespace poolsim
