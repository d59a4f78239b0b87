#pragma once

#include "bindings.h"
#include "freqbound/mine.h"

namespace freqbound::python {

// One frozenset for each set, of the labels at its item numbers.
nb::list frozensets(const SetList& sets, const nb::list& labels);

}  // namespace freqbound::python
