#pragma once

#include "bindings.h"
#include "freqbound/mine.h"

namespace freqbound::python {

// A NumPy array with one frozenset for each set, of the labels at its item numbers.
nb::object frozensets(const SetList& sets, const nb::list& labels);

}  // namespace freqbound::python
