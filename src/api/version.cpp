#include "freqbound/version.h"

namespace freqbound {

std::string_view version() { return FREQBOUND_VERSION; }

}  // namespace freqbound
