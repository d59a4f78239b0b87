#pragma once

#include "freqbound/data.h"
#include "io/data/reading.h"

namespace freqbound {

struct Data::Impl {
  fb::Reading reading;
};

// For all but counting: an InputError if the rows have weights.
const fb::Dataset& dataset_of(const Data& data);

}  // namespace freqbound
