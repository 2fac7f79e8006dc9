#pragma once

#include <span>
#include <string_view>

#include "models/core/units.hpp"
#include "models/pool/service_level.hpp"

namespace poolsim {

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
};

enum class Basis { documented, measured, assumed };

// One declaration serves the default profile, the scenario reader and the docs.
struct ProfileConstant {
  std::string_view key;
  double Profile::*member;
  double fallback, minimum, maximum;
  Basis basis;
  std::string_view doc;
};

std::span<const ProfileConstant> profile_constants();
Profile default_profile();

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
