// Written by scripts/fit, which docs/accuracy.md describes. To change a value, change its prior, a mechanism
// or the cases, and run the script.

constexpr auto fitted_values = std::to_array<FittedValue>({
    {"storage_bytes_per_s", 1.795e+09},
    {"compile_s", 0.0318},
    {"compile_table_s", 0.01272},
    {"dispatch_s", 0.4961},
    {"temp_table_s", 0.1133},
    {"control_step_s", 0.02913},
    {"segment_open_us", 154.3},
    {"column_value_ns", 2.39},
    {"column_byte_ns", 0.5976},
    {"page_row_ns", 128.5},
    {"page_byte_ns", 1.285},
    {"expression_ns", 1.793},
    {"hash_build_ns", 3669},
    {"hash_probe_ns", 46.97},
    {"group_ns", 316.3},
    {"aggregate_ns", 63.27},
    {"row_mode_factor", 3.095},
    {"move_row_ns", 159.9},
    {"move_byte_ns", 1.599},
    {"storage_write_bytes_per_s", 4.496e+08},
    {"compress_value_ns", 553.4},
    {"compress_byte_ns", 110.7},
    {"write_row_ns", 6623},
    {"write_byte_ns", 19.87},
    {"load_start_s", 0.471},
    {"fetch_byte_ns", 11.02},
    {"text_row_ns", 6044},
    {"text_byte_ns", 26.03},
    {"parquet_row_ns", 13440},
    {"parquet_value_ns", 124.7},
    {"stream_weight", 0.004188},
    {"cached_lookup_share", 0.2471},
    {"string_byte_ns", 4.151},
    {"cache_fill_bytes_per_s", 2.517e+08},
    {"segment_fetch_s", 0.01589},
});

// The median and the 90th percentile, with each source left out.
constexpr ProfileErrors fitted_errors{{
    {1.6, 4.28},  // queries
    {3.82, 19.2},  // concurrent
    {1.21, 1.56},  // loads
    {1.77, 2.04},  // writes
    {3.05, 3.49},  // overheads
}};
