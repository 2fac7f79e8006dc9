#include "models/cost/profile.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace poolsim {
namespace {

using enum Basis;

// "Measured" constants are read off the step timings of the WWI labs (docs/models/cost.md) and off
// published loads (docs/models/loads.md). The per-row costs are assumed: they were chosen to suit those
// timings, which cannot tell them apart.
constexpr auto constants = std::to_array<ProfileConstant>({
    {"node_cores", &Profile::node_cores, 40, 1, 1024, assumed, "Cores of a full compute node."},
    {"control_cores", &Profile::control_cores, 8, 1, 1024, assumed, "Cores of the control node."},
    {"disk_bytes_per_s", &Profile::disk_bytes_per_s, 4e9, 1e6, 1e15, assumed,
     "A full node's local disks, which hold cached columnstore segments and tempdb."},
    {"storage_bytes_per_s", &Profile::storage_bytes_per_s, 1.5e9, 1e6, 1e15, assumed,
     "A full node's reads of remote storage, which holds rowstore pages and delta stores."},
    {"link_bytes_per_s", &Profile::link_bytes_per_s, 1e9, 1e6, 1e15, assumed,
     "A full node's network link, in each direction."},
    {"result_bytes_per_s", &Profile::result_bytes_per_s, 3e7, 1e3, 1e15, assumed,
     "One result passing the control node to its client."},
    {"compile_s", &Profile::compile_s, 0.05, 0, 60, assumed, "Compiling any statement."},
    {"compile_table_s", &Profile::compile_table_s, 0.02, 0, 60, assumed, "Compiling, for each table read."},
    {"dispatch_s", &Profile::dispatch_s, 0.1, 0, 60, assumed, "Starting a step on the distributions."},
    {"temp_table_s", &Profile::temp_table_s, 0.145, 0, 60, measured,
     "Creating or dropping a temporary table on the distributions."},
    {"control_step_s", &Profile::control_step_s, 0.022, 0, 60, measured, "A step on the control node alone."},
    {"partition_open_us", &Profile::partition_open_us, 200, 0, 1e6, assumed,
     "Opening one partition in one distribution."},
    {"segment_open_us", &Profile::segment_open_us, 300, 0, 1e6, assumed,
     "Opening one column of one rowgroup."},
    {"seek_us", &Profile::seek_us, 30, 0, 1e6, assumed, "Fetching one page out of order."},
    {"column_value_ns", &Profile::column_value_ns, 4, 0, 1e6, assumed, "Decoding one compressed value."},
    {"column_byte_ns", &Profile::column_byte_ns, 1, 0, 1e6, assumed, "Decoding one compressed byte."},
    {"page_row_ns", &Profile::page_row_ns, 500, 0, 1e6, assumed, "Reading one row from a page."},
    {"page_byte_ns", &Profile::page_byte_ns, 4, 0, 1e6, assumed, "Reading one byte of a page."},
    {"expression_ns", &Profile::expression_ns, 3, 0, 1e6, assumed,
     "One operator of an expression, for one row."},
    {"hash_build_ns", &Profile::hash_build_ns, 150, 0, 1e6, assumed,
     "Putting one row in a join's hash table."},
    {"hash_probe_ns", &Profile::hash_probe_ns, 60, 0, 1e6, assumed,
     "Looking up or yielding one row of a join."},
    {"group_ns", &Profile::group_ns, 380, 0, 1e6, assumed, "Finding one row's group."},
    {"aggregate_ns", &Profile::aggregate_ns, 80, 0, 1e6, assumed, "Adding one row to one running total."},
    {"sort_ns", &Profile::sort_ns, 40, 0, 1e6, assumed, "One comparison of a sort."},
    {"row_mode_factor", &Profile::row_mode_factor, 3.5, 1, 100, assumed,
     "How much more an operator costs in row mode than in batch mode."},
    {"move_row_ns", &Profile::move_row_ns, 700, 0, 1e6, assumed,
     "Sending one row of a move, and again receiving it."},
    {"move_byte_ns", &Profile::move_byte_ns, 6, 0, 1e6, assumed, "The same, for each byte of its buffer."},
    {"spill_row_ns", &Profile::spill_row_ns, 1000, 0, 1e6, assumed,
     "Writing one row to tempdb and reading it back."},
    {"hash_entry_bytes", &Profile::hash_entry_bytes, 24, 0, 1e3, assumed,
     "Memory that a hash table or sort adds to each row."},
    {"storage_write_bytes_per_s", &Profile::storage_write_bytes_per_s, 5e8, 1e6, 1e15, assumed,
     "A full node's writes to remote storage: permanent tables, their log and exports."},
    {"commit_s", &Profile::commit_s, 0.02, 0, 60, assumed, "Making a write to a permanent table durable."},
    {"insert_s", &Profile::insert_s, 0.077, 0, 60, measured,
     "One INSERT VALUES of one row, from its compiling to its commit."},
    {"literal_us", &Profile::literal_us, 50, 0, 1e6, assumed,
     "Compiling each further value of an INSERT VALUES."},
    {"compress_value_ns", &Profile::compress_value_ns, 1100, 0, 1e6, assumed,
     "Compressing one value into a rowgroup."},
    {"compress_byte_ns", &Profile::compress_byte_ns, 150, 0, 1e6, assumed,
     "The same, for each byte that comes out."},
    {"write_row_ns", &Profile::write_row_ns, 1000, 0, 1e6, assumed, "Writing one row to a page."},
    {"write_byte_ns", &Profile::write_byte_ns, 3, 0, 1e6, assumed, "Writing one byte of a page."},
    {"tree_row_ns", &Profile::tree_row_ns, 5000, 0, 1e6, assumed,
     "Putting one row or index entry in its place in a B-tree."},
    {"remove_row_ns", &Profile::remove_row_ns, 10000, 0, 1e6, assumed,
     "Deleting one row, or marking it as deleted."},
    {"log_byte_ns", &Profile::log_byte_ns, 200, 0, 1e6, assumed,
     "Logging one byte of a fully logged change."},
    {"undo_byte_ns", &Profile::undo_byte_ns, 300, 0, 1e6, assumed, "Rolling back one byte of log."},
    {"load_start_s", &Profile::load_start_s, 0.75, 0, 60, measured,
     "Listing a location's files and starting their readers."},
    {"node_readers", &Profile::node_readers, 20, 1, 1024, documented, "Readers of files on a full node."},
    {"file_open_s", &Profile::file_open_s, 0.05, 0, 60, assumed,
     "A reader opening one file, or one split of it."},
    {"csv_split_bytes", &Profile::csv_split_bytes, 5.12e8, 1e3, 1e15, assumed,
     "The part of a plain CSV file that one reader takes."},
    {"fetch_byte_ns", &Profile::fetch_byte_ns, 10, 0, 1e6, assumed, "A reader fetching one byte of a file."},
    {"inflate_byte_ns", &Profile::inflate_byte_ns, 4, 0, 1e6, assumed,
     "Unpacking one byte of text from gzip."},
    {"text_row_ns", &Profile::text_row_ns, 5000, 0, 1e6, assumed, "Parsing or writing one row of CSV."},
    {"text_byte_ns", &Profile::text_byte_ns, 35, 0, 1e6, assumed, "The same, for each byte of its text."},
    {"parquet_row_ns", &Profile::parquet_row_ns, 14000, 0, 1e6, assumed,
     "Decoding or encoding one row of Parquet or ORC."},
    {"parquet_value_ns", &Profile::parquet_value_ns, 100, 0, 1e6, assumed,
     "The same, for each of its values."},
    {"pause_s", &Profile::pause_s, 120, 0, 86'400, assumed, "Pausing, once all rollbacks have ended."},
    {"resume_s", &Profile::resume_s, 240, 0, 86'400, assumed, "Resuming."},
    {"scale_s", &Profile::scale_s, 300, 0, 86'400, assumed,
     "Changing the level, once all rollbacks have ended."},
    {"node_cache_bytes", &Profile::node_cache_bytes, 1.5e12, 0, 1e15, assumed,
     "A full node's cache of columnstore segments."},
    {"cache_fill_bytes_per_s", &Profile::cache_fill_bytes_per_s, 2e8, 1e3, 1e15, assumed,
     "A full node's fetching of columnstore segments that its cache lacks."},
    {"segment_fetch_s", &Profile::segment_fetch_s, 0.02, 0, 60, assumed,
     "A thread's wait for one such segment."},
});

}  // namespace

std::span<const ProfileConstant> profile_constants() {
  return constants;
}

Profile default_profile() {
  Profile profile;
  for (const ProfileConstant& constant : constants) profile.*constant.member = constant.fallback;
  return profile;
}

Hardware hardware_of(const ServiceLevel& level, const Profile& profile) {
  const double share = level.node_share();
  const int cores = std::max(1, static_cast<int>(std::lround(profile.node_cores * share)));
  // Public plans carry MAXDOP 1 on one node, 2 on two and 4 on four: 60 threads a node. Assumed beyond that.
  return {.nodes = level.nodes(),
          .cores = cores,
          .parallelism = std::min(cores, static_cast<int>(level.nodes())),
          .control_cores = static_cast<int>(std::lround(profile.control_cores)),
          .disk = {profile.disk_bytes_per_s * share},
          .link = {profile.link_bytes_per_s * share}};
}

}  // namespace poolsim
