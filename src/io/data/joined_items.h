#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/cells/batch.h"
#include "io/data/reading.h"

// Cells that each hold several items, as "milk, bread" or ['milk', 'bread'] does.
namespace fb {

// What --split names, in the text of a cell. Empty if it asks for no split.
std::string parse_joint(std::string_view option);

// What is between the brackets of a list that a program has printed, or else all of `cell`.
std::string_view without_brackets(std::string_view cell);

// Adds the items of a cleaned cell to `items`. An item may be in quotes, and a list in brackets.
void split_cell(std::string_view cell, std::string_view joint, std::vector<std::string>& items);

// Turns lists of cells into lists of their items.
class ItemSplitter {
 public:
  // `cells` must have no names yet.
  ItemSplitter(Dictionary& cells, std::string joint);

  // Adds the codes of the cell's items to `codes`.
  void add_items(Code cell, std::vector<Code>& codes);
  // The items in the first column, which holds cells or lists of them. Valid until the next call.
  const Batch& lists_of(const Batch& batch);

  Dictionary items{CellStyle::value};

 private:
  const Dictionary& cells_;
  std::string joint_;
  std::vector<std::string> parts_;
  Batch lists_;
};

// Nothing unless the options ask for a split, which is then entered in `reading`. `may_forget` says that
// nothing else keeps the codes of `cells`, which are nearly all different.
std::optional<ItemSplitter> splitter_of(Dictionary& cells, const ReadOptions& options, bool may_forget,
                                        Reading& reading);

}  // namespace fb
