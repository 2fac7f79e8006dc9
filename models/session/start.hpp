#pragma once

#include "models/catalog/projection.hpp"
#include "models/session/audit.hpp"
#include "models/session/context.hpp"

namespace poolsim {

struct Start {
  Warehouse warehouse;
  Audit audit;
};

// Defines the objects, checks the program, and fills the tables; gaps in a table's description are filled
// from how the statements use it. Throws InputError with every error in `notes`, those of earlier stages too.
// With a projection, `settings` has its start.
Start prepare_start(Program& program, const std::vector<TableDescription>& described,
                    const std::vector<FileSet>& files, const PoolSettings& settings,
                    std::uint64_t placement_seed, Notes& notes,
                    const std::optional<Projection>& projection = {});

}  // namespace poolsim
