#pragma once

#include "freqbound/data.h"
#include "io/data/reading.h"
#include "mine/parts/driver.h"
#include "mine/source.h"

namespace freqbound {

struct Data::Impl {
  fb::Reading reading;
  // If the rows are on a cluster.
  std::optional<fb::Driver> driver{};
};

// An InputError if the rows have weights, which only counting takes, or are not in memory.
const fb::Dataset& dataset_of(const Data& data);

// For searches at `min_count` or above, whose results have at most `max_size` items.
fb::MiningSource source_of(const Data& data, std::uint64_t min_count, std::size_t max_size,
                           const fb::Run& run);

// For a search that has run out of memory: names any basket that may be the cause.
void warn_of_huge_baskets(const Data& data, const fb::Run& run);

// An InputError if the rows are on a cluster.
const fb::Reading& local_reading_of(const Data& data);

}  // namespace freqbound
