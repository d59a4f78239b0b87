#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "freqbound/data.h"
#include "freqbound/queries.h"
#include "freqbound/types/format.h"
#include "freqbound/types/sink.h"

namespace freqbound {

/// What a missing answer in a table means.
enum class Blanks : std::uint8_t {
  nothing,  ///< It matches no value.
  unknown,  ///< It may be any value of its column, so a count also has a range.
};

struct CountOptions {
  Blanks blanks = Blanks::nothing;
  /// For write_counts(): adds each number as a fraction.
  bool exact = false;
};

struct Count {
  struct Value {
    double number = 0;
    /// "12" or "3/7".
    std::string exact;
  };

  std::string query;
  /// The values are shares, since the query is a conditional rate.
  bool rate = false;
  /// With blanks matching no value. Empty for a rate whose condition holds in no row.
  std::optional<Value> count{};
  /// Only with Blanks::unknown: the least and the most over all ways to fill the blanks.
  std::optional<Value> lower{};
  std::optional<Value> upper{};
};

/// The true value of each formula, conditional rate or linear combination, with the rows' weights if they
/// have any. A name that the data does not have is an InputError.
FREQBOUND_API std::vector<Count> count(const Data& data, const std::vector<Query>& queries,
                                       const CountOptions& options = {}, const Control& control = {});

FREQBOUND_API void write_counts(const std::vector<Count>& counts, Sink& sink, Format format,
                                const CountOptions& options = {});

}  // namespace freqbound
