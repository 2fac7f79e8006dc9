#pragma once

#include "models/cost/files.hpp"
#include "models/cost/flow.hpp"

namespace poolsim {

// Files of equal size, on their way to the distributions.
struct FileInput {
  std::string table;
  double rows = 0;
  std::int64_t files = 1;
  FileRow row;
  Bytes width;                     // of a row once it is parsed
  bool hashed = false;             // the rows are shuffled rather than dealt out
  std::string sorted_on_hash_key;  // the column, if they come in its order

  // A core's time to send one row, or to receive it.
  double passing_ns(const Profile& profile) const {
    return profile.move_row_ns + width.value * profile.move_byte_ns;
  }
};

// A step that reads the files, with no work in it yet.
Step file_step(const FileInput& input);

// Adds the readers to a step that holds the work of writing what they read. `received` rows reach each
// distribution. The times given back are this step's.
Observations::Input add_readers(Step& step, const FileInput& input, const PerDistribution& received,
                                const Setting& setting);

// Whoever produces rows stops while they are written. Adds to `work`, which holds both sides, the wait that
// makes it take `producing` + `writing` after its fixed time when alone.
void take_turns(Work& work, Seconds producing, Seconds writing, const Hardware& hardware);

// As time_alone, with the links too. Without the fixed time.
Seconds busy_time(const Work& work, const Hardware& hardware);

// As busy_time, for work that only a load's writers can do.
Seconds writers_time(const Work& work, const Hardware& hardware);

// PolyBase: a step that pulls all the files into a table in tempdb.
Step pull_step(const FileInput& input, const PerDistribution& received, const Setting& setting,
               Observations& observed);

}  // namespace poolsim
