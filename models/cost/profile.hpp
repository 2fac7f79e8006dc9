#pragma once

#include <array>
#include <span>
#include <string_view>

#include "models/core/units.hpp"
#include "models/pool/service_level.hpp"

namespace poolsim {

enum class WorkKind { queries, concurrent, loads, writes, overheads };

inline constexpr std::array<std::string_view, 5> work_kind_names{"queries", "concurrent", "loads", "writes",
                                                                 "overheads"};

// Of max(predicted / measured, measured / predicted), over timings that the fit did not see.
struct ErrorRange {
  double median = 1, p90 = 1;
};

using ProfileErrors = std::array<ErrorRange, work_kind_names.size()>;  // by WorkKind

// Every constant of time that the service does not document. `profile_constants` explains each.
struct Profile {
  double node_cores = 0, control_cores = 0;
  double disk_bytes_per_s = 0, storage_bytes_per_s = 0, link_bytes_per_s = 0, result_bytes_per_s = 0;
  double compile_s = 0, compile_table_s = 0, dispatch_s = 0, temp_table_s = 0, control_step_s = 0;
  double partition_open_us = 0, segment_open_us = 0, seek_us = 0;
  double column_value_ns = 0, column_byte_ns = 0, page_row_ns = 0, page_byte_ns = 0;
  double expression_ns = 0, hash_build_ns = 0, hash_probe_ns = 0, group_ns = 0, aggregate_ns = 0, sort_ns = 0;
  double row_mode_factor = 0, move_row_ns = 0, move_byte_ns = 0, spill_row_ns = 0, hash_entry_bytes = 0;
  double storage_write_bytes_per_s = 0, commit_s = 0, insert_s = 0, literal_us = 0;
  double compress_value_ns = 0, compress_byte_ns = 0, write_row_ns = 0, write_byte_ns = 0;
  double tree_row_ns = 0, remove_row_ns = 0, log_byte_ns = 0, undo_byte_ns = 0;
  double load_start_s = 0, node_readers = 0, file_open_s = 0, csv_split_bytes = 0;
  double fetch_byte_ns = 0, inflate_byte_ns = 0;
  double text_row_ns = 0, text_byte_ns = 0, parquet_row_ns = 0, parquet_value_ns = 0;
  double pause_s = 0, resume_s = 0, scale_s = 0, node_cache_bytes = 0;
  double cache_fill_bytes_per_s = 0, segment_fetch_s = 0;
  double stream_us = 0, stream_weight = 0, segment_memory_bytes = 0;
  double cached_lookup_share = 0, string_byte_ns = 0, create_table_s = 0;
  ProfileErrors errors{};
};

// What `calibrate` can scale as one. `none` is for constants that are not the speed of a statement.
enum class CostArea {
  none,
  fixed,
  columns,
  pages,
  joins,
  grouping,
  moves,
  results,
  cold,
  files,
  compressing,
  writing
};

// What is believed of a constant before any measurement.
struct Prior {
  double value = 0;
  double spread = 1;        // one standard deviation, as a factor; at 1 the fit leaves it alone
  std::string_view family;  // constants that measurements cannot tell apart share one, and a factor
  bool is_documented = false;
};

// One declaration serves the default profile, the fit, the scenario reader and the docs.
struct ProfileConstant {
  std::string_view key;
  double Profile::*member;
  Prior prior;
  double minimum, maximum;
  CostArea area;
  std::string_view doc;
};

enum class Basis { documented, measured, assumed };

std::span<const ProfileConstant> profile_constants();
Basis basis_of(const ProfileConstant& constant);  // in the default profile
Profile prior_profile();
Profile default_profile();  // the priors, but for what scripts/fit has fitted

// The machines behind a service level.
struct Hardware {
  std::size_t nodes = 1;  // node n holds distributions n * 60 / nodes and onwards
  int cores = 1;          // of each compute node
  int parallelism = 1;    // the most cores that one request uses in one distribution
  int control_cores = 1;  // a request uses at most one
  Bandwidth disk, link;   // of each node; the link carries this much in each direction
};

Hardware hardware_of(const ServiceLevel& level, const Profile& profile);

}  // namespace poolsim
