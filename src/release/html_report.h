#pragma once

#include <string>

#include "model/source.h"

namespace fb {

// One page that needs no other file and runs no script.
std::string html_report(const freqbound::Audit& audit, const Source& source, const CellFindings& cells);

}  // namespace fb
