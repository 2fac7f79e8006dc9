// scripts/fit replaces this file. These values were chosen to suit published timings; the errors are assumed.

constexpr auto fitted_values = std::to_array<FittedValue>({
    {"temp_table_s", 0.145},
    {"control_step_s", 0.022},
    {"page_row_ns", 500},
    {"page_byte_ns", 4},
    {"group_ns", 380},
    {"aggregate_ns", 80},
    {"row_mode_factor", 3.5},
    {"move_row_ns", 700},
    {"move_byte_ns", 6},
    {"compress_value_ns", 1100},
    {"compress_byte_ns", 150},
    {"load_start_s", 0.75},
    {"text_byte_ns", 35},
    {"parquet_row_ns", 14000},
    {"parquet_value_ns", 100},
});

constexpr ProfileErrors fitted_errors{{{2, 4}, {2, 4}, {2, 4}, {2, 4}, {2, 4}}};
