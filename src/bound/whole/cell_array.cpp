#include "bound/whole/cell_array.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace fb {
namespace {

class Summer {
 public:
  Summer(const CellArray& array, std::span<const Axes> wanted)
      : array_(array), wanted_(wanted), tables_(wanted.size()) {}

  std::vector<CellArray> sum() && {
    std::vector<std::size_t> all(wanted_.size());
    std::ranges::iota(all, 0);
    descend(array_.rows, array_.sizes.size(), all);
    return std::move(tables_);
  }

 private:
  // `rows` has the first `axes` axes, and of the later ones those that all of `numbers` keep.
  void descend(const std::vector<double>& rows, std::size_t axes, std::span<std::size_t> numbers) {
    if (numbers.empty()) return;
    if (axes == 0) {
      for (const std::size_t number : numbers) {
        for (const std::uint32_t axis : wanted_[number]) tables_[number].sizes.push_back(array_.sizes[axis]);
        tables_[number].rows = rows;
      }
      return;
    }
    const std::size_t axis = axes - 1;
    const std::span<std::size_t> without = std::ranges::partition(
        numbers, [&](std::size_t number) { return std::ranges::binary_search(wanted_[number], axis); });
    descend(rows, axis, numbers.first(numbers.size() - without.size()));
    if (without.empty()) return;
    const std::size_t run = array_.stride(axis);
    std::vector<double> sums(rows.size() / array_.sizes[axis]);
    const double* next = rows.data();
    for (std::size_t first = 0; first < sums.size(); first += run) {
      for (std::uint32_t value = 0; value < array_.sizes[axis]; ++value, next += run) {
        for (std::size_t k = 0; k < run; ++k) sums[first + k] += next[k];
      }
    }
    descend(sums, axis, without);
  }

  const CellArray& array_;
  std::span<const Axes> wanted_;
  std::vector<CellArray> tables_;
};

}  // namespace

std::size_t CellArray::stride(std::size_t axis) const {
  return std::ranges::fold_left(std::span(sizes).first(axis), std::size_t{1}, std::multiplies());
}

std::vector<CellArray> CellArray::tables(std::span<const Axes> wanted) const {
  return Summer(*this, wanted).sum();
}

CellArray CellArray::merged(const Axes& axes) const {
  CellArray result{{}, std::vector<double>(rows.size())};
  std::vector<std::size_t> strides(sizes.size());
  std::size_t cells = 1;
  for (const bool last : {false, true}) {
    const std::size_t before = cells;
    for (std::uint32_t axis = 0; axis < sizes.size(); ++axis) {
      if (std::ranges::binary_search(axes, axis) != last) continue;
      strides[axis] = std::exchange(cells, cells * sizes[axis]);
      if (!last) result.sizes.push_back(sizes[axis]);
    }
    if (last) result.sizes.push_back(static_cast<std::uint32_t>(cells / before));
  }
  std::vector<std::uint32_t> values(sizes.size());
  std::size_t place = 0;
  for (const double count : rows) {
    result.rows[place] = count;
    for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
      place += strides[axis];
      if (++values[axis] < sizes[axis]) break;
      place -= std::exchange(values[axis], 0) * strides[axis];
    }
  }
  return result;
}

}  // namespace fb
