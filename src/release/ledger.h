// The account of one table's file: what each cell was read as, and what the facts leave out. A figure that
// is left out could give a count away, so an audit is not safe while there is one that the user has not set
// aside by name.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace fb {

// Blank cells stay unused. `set_aside` is for those that a key of the release file leaves out wholesale.
enum class CellUse : std::uint8_t { unused, label, count, percentage, marker, note, set_aside };

// Something in a file that the facts do not account for.
struct LooseEnd {
  enum class Kind : std::uint8_t {
    // A figure that could give a count away.
    unused,
    // A count that is in the file, although the table does not show it.
    left_in_file,
    // A structure that the figures hint at but do not prove.
    doubt,
    // A sign that the facts are false, so that nothing may be proved from them.
    misreading,
  };

  Kind kind = Kind::unused;
  // "t1.csv, cell B4".
  std::string where;
  // A clause in lower case.
  std::string why;
  // What `ignore` lists to set it aside. Empty if only `advice` settles it.
  std::string name{};
  // For a count left in the file: the entry of the table that it gives away, and the count, where known.
  std::optional<std::uint32_t> entry{};
  std::optional<std::uint64_t> count{};
  // Sentences on how to have it read.
  std::string advice{};
};

// "cell B4", from "t1.csv, cell B4".
inline std::string cell_name(const std::string& place) { return place.substr(place.rfind(", ") + 2); }

// Rows and columns are those of the table's Sheet.
class Ledger {
 public:
  void mark(std::size_t row, std::size_t column, CellUse use) {
    if (row >= uses_.size()) uses_.resize(row + 1);
    if (column >= uses_[row].size()) uses_[row].resize(column + 1);
    uses_[row][column] = use;
  }
  [[nodiscard]] CellUse use(std::size_t row, std::size_t column) const {
    return row < uses_.size() && column < uses_[row].size() ? uses_[row][column] : CellUse::unused;
  }

  void add(LooseEnd end) { loose_ends_.push_back(std::move(end)); }
  [[nodiscard]] std::span<const LooseEnd> loose_ends() const { return loose_ends_; }

 private:
  std::vector<std::vector<CellUse>> uses_;
  std::vector<LooseEnd> loose_ends_;
};

}  // namespace fb
