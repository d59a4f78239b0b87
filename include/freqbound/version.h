#pragma once

#include <string_view>

#include "freqbound/types/export.h"

namespace freqbound {

/// Such as "1.2.0".
FREQBOUND_API std::string_view version();

}  // namespace freqbound
