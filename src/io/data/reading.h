#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "freqbound/types/read_options.h"
#include "io/data/largest_baskets.h"
#include "model/dataset.h"
#include "model/spilled_rows.h"

namespace fb {

using freqbound::Layout;
using freqbound::ReadOptions;

// A data set, and an account of how its source was read.
struct Reading {
  struct Dropped {
    std::uint64_t rows;
    // Such as "empty".
    std::string reason;
  };

  // What one --where met.
  struct Tested {
    // The rows that were equal to each of its values.
    std::vector<std::uint64_t> rows_by_value;
    std::uint64_t removed = 0;
  };

  // It has no rows if they did not fit in memory, and no items either if they are on a cluster.
  Dataset dataset;
  std::unique_ptr<const SpilledRows> spilled;
  std::optional<std::uint64_t> rows_on_cluster;
  std::string source;
  Layout layout = Layout::baskets;
  // The rows or lines of the source below its header.
  std::uint64_t rows_read = 0;
  std::vector<Dropped> dropped;
  std::vector<Tested> tested;
  // The columns that were left out without being asked.
  std::vector<std::string> identifiers;
  // Each choice that was made for the user, as a short phrase.
  std::vector<std::string> remarks;
  LargestBaskets largest;

  void drop(std::uint64_t rows, std::string reason) {
    if (rows != 0) dropped.push_back({rows, std::move(reason)});
  }
  [[nodiscard]] std::uint64_t rows() const {
    return spilled ? spilled->rows() : rows_on_cluster.value_or(dataset.rows());
  }
  // All of this in one line.
  [[nodiscard]] std::string description() const;
};

// The word that --layout takes.
const char* layout_name(Layout layout);

// As a shell would need it.
std::string option_text(std::string_view option, std::string_view value);

// Adds an option to the record of how the data was prepared.
void record_option(Reading& reading, std::string_view option, std::string_view value);

// "a, b, c and 4 more".
std::string some_of(const std::vector<std::string>& names);

}  // namespace fb
