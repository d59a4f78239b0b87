#pragma once

#include "release/release_file.h"

namespace fb {

// Reads the tables. Each fact's origin names its cell, and Facts::release is set.
Facts read_release(const ReleaseSpec& spec, const Run& run);

}  // namespace fb
