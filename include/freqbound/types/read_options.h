#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace freqbound {

enum class Layout : std::uint8_t {
  automatic,   ///< Recognised where it is clear; otherwise an InputError asks for it.
  baskets,     ///< One basket a line.
  table,       ///< A header, then one row a record.
  long_lines,  ///< A header, then one line for each basket and item.
};

/// How data is read. An empty field asks for the default.
struct ReadOptions {
  Layout layout = Layout::automatic;
  /// The columns of the long layout.
  std::string basket{};
  std::string item{};
  /// Conditions that a row must all meet: `Quantity>0`, `Country!=UK`, `Region in {North, East}`.
  std::vector<std::string> where{};
  /// The only columns of a table to use.
  std::vector<std::string> columns{};
  /// Columns of a table to leave out.
  std::vector<std::string> drop{};
  /// `age=18,40,65` cuts a column at those numbers; `age:4` makes four bins of about equal size.
  std::vector<std::string> bins{};
  /// The column that says how much each row counts. By default `_weight`, if there is one.
  std::string weight{};
  /// What stands for a missing answer, key or item, besides a blank. By default NA, N/A, NaN, ? and the like.
  std::optional<std::vector<std::string>> missing{};
  /// Keeps rows with no item, as empty baskets.
  bool keep_empty = false;
  /// One character, `tab` or `space`.
  std::string separator{};
  /// A name that ICU knows, such as `windows-1252`.
  std::string encoding{};
  /// The sheet of an xlsx workbook.
  std::string sheet{};
  /// How many lines at the top to pass over.
  std::optional<std::uint64_t> skip{};
  /// A size such as `1G`, or `auto` for what this process can have. Rows that cannot be mined within it go to
  /// a scratch file, and are counted in chunks. By default they all stay in memory.
  std::string memory{};
  /// What separates several items in one cell: any text, `space`, `tab` or `newline`. `none` keeps cells
  /// whole.
  std::string split{};
  /// Takes each numeric column of a table as the quantity of an item, so that a number above 0 is a yes.
  bool quantities = false;
  /// The first line of a table is a record, and its columns are called column1, column2 and so on.
  bool no_header = false;
};

}  // namespace freqbound
