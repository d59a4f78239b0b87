#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/binary.h"
#include "io/cells/dictionary.h"

namespace fb {

// A table's column, held until all of it has been seen and its kind is known. A cell that says 0 or false
// takes one bit, so a wide one-hot table takes little more than its ones.
class StoredColumn {
 public:
  // Reads the rows in order, a block at a time.
  struct Cursor {
    std::size_t next_code = 0;
  };

  void append(const std::vector<Code>& cells, const Dictionary& dictionary);

  // Adds, by code, how many of the rows that it holds have it.
  void add_counts(std::vector<std::uint64_t>& counts) const;
  [[nodiscard]] std::size_t bytes() const { return codes_.size() * sizeof(Code) + rows_ / 8; }
  // Moves the rows that it holds out, and brings such rows back instead of those that it holds.
  void put_away(BinaryWriter& out);
  void bring_back(BinaryReader& in);
  // The code that takes one bit, or NameTable::kAbsent.
  [[nodiscard]] Code usual() const { return usual_; }
  [[nodiscard]] Code last() const { return last_; }

  // Calls visit(row, code) for the rows from `first`, a multiple of 64, up to `end`; for rows that have the
  // usual code only if `with_usual`.
  template <class Visit>
  void for_each(std::size_t first, std::size_t end, bool with_usual, Cursor& cursor, Visit visit) const {
    for (std::size_t base = first; base < end; base += 64) {
      const std::uint64_t stored = stored_[base / 64];
      for (std::uint64_t bits = stored; bits != 0; bits &= bits - 1)
        visit(base + static_cast<std::size_t>(std::countr_zero(bits)), codes_[cursor.next_code++]);
      for (std::size_t row = base; with_usual && row < std::min(end, base + 64); ++row) {
        if ((stored >> (row - base) & 1) == 0) visit(row, usual_);
      }
    }
  }

 private:
  std::size_t rows_ = 0;
  Code usual_ = NameTable::kAbsent;
  Code last_ = kBlank;
  // A bit for each row whose code is in `codes_`.
  std::vector<std::uint64_t> stored_;
  std::vector<Code> codes_;
};

}  // namespace fb
