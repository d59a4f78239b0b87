#pragma once

#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "io/cells/xlsx_view.h"
#include "release/labelled_table.h"

namespace fb {

// One sheet of an audited workbook, with the tables that the release reads from it.
struct SheetAccount {
  // A figure of one of those tables.
  struct Figure {
    LabelledTable* table;
    std::uint32_t entry;
    // A marker stands for it, and leaves more than one count.
    bool hidden;
  };

  const Workbook::Sheet* sheet;
  const StoredSheet* stored;
  std::vector<ViewedCell> cells;
  // "book.xlsx [T1]".
  std::string name;
  // Where its loose ends go: that of its first table, or of the workbook's.
  Ledger* ledger;
  std::vector<LabelledTable*> tables{};
  std::map<Address, Figure> figures{};

  [[nodiscard]] std::string place(Address at) const { return name + ", cell " + cell_name(at); }
  [[nodiscard]] const ViewedCell* find(Address at) const {
    const StoredCell* cell = stored->find(at);
    return cell == nullptr ? nullptr : &cells[static_cast<std::size_t>(cell - stored->cells.data())];
  }
  [[nodiscard]] bool hides(Address at) const { return figures.contains(at) && figures.at(at).hidden; }

  // `key` is what `ignore` lists to set it aside.
  void add_unused(std::string where, std::string why, std::string key) const {
    ledger->add({LooseEnd::Kind::unused, std::move(where), std::move(why), std::move(key)});
  }
  // The file gives this value for the cell. That is a count left in it if the cell is a figure of a table.
  void add_left(Address at, double value, std::string why, std::string key) const {
    constexpr double kLargestCount = 1e15;
    const auto figure = figures.find(at);
    if (figure == figures.end() || value < 0 || value > kLargestCount || value != std::floor(value))
      return add_unused(place(at), std::move(why), std::move(key));
    figure->second.table->ledger.add({LooseEnd::Kind::left_in_file, place(at), std::move(why), std::move(key),
                                      figure->second.entry, static_cast<std::uint64_t>(value)});
  }
};

}  // namespace fb
