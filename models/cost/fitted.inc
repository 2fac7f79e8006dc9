// Written by scripts/fit, which docs/accuracy.md describes. To change a value, change its prior, a mechanism
// or the cases, and run the script.

constexpr auto fitted_values = std::to_array<FittedValue>({
    {"storage_bytes_per_s", 1.882e+09},
    {"compile_s", 0.08226},
    {"compile_table_s", 0.0329},
    {"dispatch_s", 0.5439},
    {"temp_table_s", 0.1289},
    {"control_step_s", 0.0311},
    {"segment_open_us", 219.2},
    {"column_value_ns", 1.698},
    {"column_byte_ns", 0.4245},
    {"page_row_ns", 607.7},
    {"page_byte_ns", 6.077},
    {"expression_ns", 1.274},
    {"hash_build_ns", 3808},
    {"hash_probe_ns", 86.71},
    {"group_ns", 259.7},
    {"aggregate_ns", 51.93},
    {"row_mode_factor", 2.645},
    {"move_row_ns", 197.6},
    {"move_byte_ns", 1.976},
    {"storage_write_bytes_per_s", 4.936e+08},
    {"compress_value_ns", 825.7},
    {"compress_byte_ns", 165.1},
    {"write_row_ns", 10780},
    {"write_byte_ns", 32.34},
    {"load_start_s", 0.4015},
    {"fetch_byte_ns", 13.14},
    {"text_row_ns", 4070},
    {"text_byte_ns", 23.9},
    {"parquet_row_ns", 10070},
    {"parquet_value_ns", 118.4},
    {"stream_weight", 0.004897},
    {"cached_lookup_share", 0.2313},
    {"string_byte_ns", 4.025},
    {"cache_fill_bytes_per_s", 2.538e+08},
    {"segment_fetch_s", 0.01576},
});

// The median and the 90th percentile, with each source left out.
constexpr ProfileErrors fitted_errors{{
    {1.61, 4.28},  // queries
    {3.76, 21.9},  // concurrent
    {1.24, 1.7},  // loads
    {1.66, 2},  // writes
    {1.66, 2.82},  // overheads
}};
