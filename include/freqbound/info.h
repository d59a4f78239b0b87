#pragma once

#include "freqbound/data.h"
#include "freqbound/summary.h"
#include "freqbound/types/format.h"
#include "freqbound/types/sink.h"

namespace freqbound {

/// What a source holds: one record in CSV and JSON, and one property a line in a table. For data, a table
/// goes on to describe each column, or the most frequent items of baskets.
FREQBOUND_API void write_info(const Data& data, Sink& sink, Format format, const Control& control = {});
FREQBOUND_API void write_info(const Summary& summary, Sink& sink, Format format);

}  // namespace freqbound
