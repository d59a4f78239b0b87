#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/schema.h"

namespace fb {

using Item = std::uint32_t;

// What the item numbers of a data set or summary mean, and how the data was read.
struct Vocabulary {
  // A basket item is a yes/no attribute. A table's column is a yes/no attribute, or an open one if it was
  // mined as it stood, or a closed one if it was binned and has no blanks.
  Schema schema;
  // By item number. The value of a yes/no item is Atom::kYes.
  std::vector<Atom> items;
  // Any name at all might be an item of baskets, whereas a table's attributes are all in `schema`.
  bool baskets = false;
  // The attributes whose values are bins. `schema` lists all of their bins, whether or not they are items.
  std::vector<std::uint32_t> binned;
  // The filters, dropped columns and bins, as the options that ask for them.
  std::vector<std::string> preparation;
};

}  // namespace fb
