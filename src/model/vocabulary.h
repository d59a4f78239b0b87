#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/rational.h"
#include "model/omissions.h"
#include "model/schema.h"

namespace fb {

using Item = std::uint32_t;

// A text that stood for no answer in a column, or for no item if `attribute` is 0 in baskets.
struct MissingMark {
  std::uint32_t attribute = 0;
  // Empty for a blank.
  std::string text;
  std::uint64_t rows = 0;
};

// Bins of about equal size, whose cuts are values of the data.
struct FittedBins {
  struct Cut {
    Rational at;
    // The next lower value, if there is one.
    std::optional<Rational> below{};
    // That have the value `at`.
    std::uint64_t rows = 0;
  };

  std::uint32_t attribute = 0;
  std::size_t wanted = 0;
  std::vector<Cut> cuts{};
  // All the column's numbers are.
  bool whole = true;
};

// What the item numbers of a data set or summary mean, and how the data was read.
struct Vocabulary {
  // A basket item is a yes/no attribute. A table's column is a yes/no attribute, or an open one if it was
  // mined as it stood, or a closed one if it was binned and has no blanks.
  Schema schema;
  // By item number. The value of a yes/no item is Atom::kYes.
  std::vector<Atom> items;
  // Any name at all might be an item of baskets, whereas a table's attributes are in `schema`, unless
  // `omissions` says that some are rare.
  bool baskets = false;
  // The attributes whose values are bins. `schema` lists their bins even if they are not items.
  std::vector<std::uint32_t> binned;
  // The filters, dropped columns and bins, as the options that ask for them.
  std::vector<std::string> preparation;
  // The columns of a table that were not read. A summary names only some.
  std::vector<std::string> left_out;
  // Only for data, in order of attribute.
  std::vector<MissingMark> marks;
  std::vector<FittedBins> fitted;
  // Only for a summary that records them.
  std::optional<Omissions> omissions;

  [[nodiscard]] bool is_binned(std::uint32_t attribute) const {
    return std::ranges::contains(binned, attribute);
  }
  // Tells a summary's schema which of its numbers and dates have other spellings or times that it leaves out.
  void mark_split_values();
};

}  // namespace fb
