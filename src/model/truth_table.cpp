#include "model/truth_table.h"

#include <algorithm>

#include "base/errors.h"

namespace fb {
namespace {

constexpr std::uint64_t kAll = ~std::uint64_t{0};

void set_bits(std::uint64_t* words, std::size_t first, std::size_t last) {
  while (first < last) {
    const std::size_t length = std::min(last - first, 64 - first % 64);
    words[first / 64] |= (kAll >> (64 - length)) << (first % 64);
    first += length;
  }
}

}  // namespace

TruthTables::TruthTables(const CellGrid& grid) {
  std::vector<std::uint32_t> largest;
  for (const CellGrid::Axis& axis : grid.axes) {
    attributes_.push_back(axis.attribute);
    largest.push_back(axis.values.back());
  }
  allocate(static_cast<std::size_t>(grid.size()), largest);
  std::size_t run = 1;
  for (std::size_t axis = 0; axis < grid.axes.size(); ++axis) {
    const std::vector<std::uint32_t>& values = grid.axes[axis].values;
    // The pattern repeats after `period` bits, and so after as many words.
    const std::size_t period = run * values.size();
    const std::size_t repeat = std::min(words_, period >> std::min(6, std::countr_zero(period)));
    for (std::size_t k = 0; k < values.size(); ++k) {
      std::uint64_t* words = writable(axis, values[k]);
      for (std::size_t first = k * run; first < 64 * repeat; first += period)
        set_bits(words, first, std::min(first + run, 64 * repeat));
      for (std::size_t w = repeat; w < words_; ++w) words[w] = words[w - repeat];
    }
    run = period;
  }
}

TruthTables::TruthTables(const Cells& cells) : attributes_(cells.attributes) {
  const std::size_t axes = attributes_.size();
  std::vector<std::uint32_t> largest(axes);
  for (std::size_t cell = 0; cell < cells.count; ++cell) {
    for (std::size_t axis = 0; axis < axes; ++axis)
      largest[axis] = std::max(largest[axis], cells.values[cell * axes + axis]);
  }
  allocate(cells.count, largest);
  for (std::size_t axis = 0; axis < axes; ++axis) {
    for (std::size_t cell = 0; cell < cells.count; ++cell) {
      writable(axis, cells.values[cell * axes + axis])[cell / 64] |= std::uint64_t{1} << (cell % 64);
    }
  }
}

void TruthTables::allocate(std::size_t cells, const std::vector<std::uint32_t>& largest) {
  cells_ = cells;
  words_ = padded_words(cells);
  first_value_.push_back(0);
  for (const std::uint32_t value : largest) first_value_.push_back(first_value_.back() + value + 1);
  tables_by_value_.resize(first_value_.back());
  tables_.reserve(words_ * (2 * largest.size() + 1));
  tables_.resize(words_);
}

std::uint64_t* TruthTables::writable(std::size_t axis, std::uint32_t value) {
  std::uint32_t& table = tables_by_value_[first_value_[axis] + value];
  if (table == 0) {
    table = static_cast<std::uint32_t>(tables_.size() / words_);
    tables_.resize(tables_.size() + words_);
  }
  return tables_.data() + table * words_;
}

const Word* TruthTables::atom_bits(Atom atom) const {
  // A search without branches: the atoms of a long formula come in no order that a processor can predict.
  std::size_t axis = 0;
  for (std::size_t left = attributes_.size(); left > 1; left -= left / 2) {
    axis += attributes_[axis + left / 2] <= atom.attribute ? left / 2 : 0;
  }
  ensure(axis < attributes_.size() && attributes_[axis] == atom.attribute,
         "the cells have a formula's attributes");
  const std::size_t place = first_value_[axis] + atom.value;
  return tables_.data() + (place < first_value_[axis + 1] ? tables_by_value_[place] * words_ : 0);
}

std::span<const std::uint64_t> TruthTables::evaluate(const Formula& formula) {
  return {evaluator_.evaluate(formula, cells_, [this](Atom atom) { return atom_bits(atom); }),
          (cells_ + kWordBits - 1) / kWordBits};
}

}  // namespace fb
