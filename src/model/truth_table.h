#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "model/bit_evaluator.h"
#include "model/grid.h"

namespace fb {

// Calls visit(number) for each bit that is set.
template <class Visit>
void for_each_bit(std::span<const std::uint64_t> words, Visit visit) {
  for (std::size_t w = 0; w < words.size(); ++w) {
    for (std::uint64_t word = words[w]; word != 0; word &= word - 1) {
      visit(static_cast<std::uint32_t>(64 * w + static_cast<std::size_t>(std::countr_zero(word))));
    }
  }
}

// Evaluates formulae on many cells at once, a bit for each cell. One thread uses it.
class TruthTables {
 public:
  explicit TruthTables(const CellGrid& grid);
  explicit TruthTables(const Cells& cells);

  // Valid until the next call. Every attribute of the formula must be among the cells'.
  std::span<const std::uint64_t> evaluate(const Formula& formula);

  // Calls visit(cell) wherever the formula holds, in rising order.
  template <class Visit>
  void for_each_cell(const Formula& formula, Visit visit) {
    for_each_bit(evaluate(formula), visit);
  }

 private:
  // Makes room for the atoms, given the largest value on each axis.
  void allocate(std::size_t cells, const std::vector<std::uint32_t>& largest);
  std::uint64_t* writable(std::size_t axis, std::uint32_t value);
  [[nodiscard]] const Word* atom_bits(Atom atom) const;

  std::size_t cells_ = 0;
  std::size_t words_ = 0;
  std::vector<std::uint32_t> attributes_;
  // By axis: where its values start in `tables_by_value_`, which numbers the tables. Table 0 is all zeros.
  std::vector<std::size_t> first_value_;
  std::vector<std::uint32_t> tables_by_value_;
  std::vector<std::uint64_t> tables_;
  BitEvaluator evaluator_;
};

}  // namespace fb
