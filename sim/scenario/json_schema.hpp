#pragma once

#include <string>

namespace poolsim::reader {

// JSON Schema, draft 7, of a scenario or an overlay. It checks each key by itself: how keys combine, and
// which are required once the layers are merged, is the reader's to say.
std::string json_schema();

}  // namespace poolsim::reader
