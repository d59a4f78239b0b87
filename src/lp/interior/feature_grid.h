// A feature is a conjunction of "axis = value" with no value 0. There are as many features as cells, and each
// is numbered like the cell that has its values and 0 elsewhere. One zeta transform takes weights on cells to
// the supports of all features, and its transpose takes coefficients of features to a value for each cell.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "base/budget.h"
#include "kernels/cell_sums.h"

namespace fb {

// A bit for each cell.
using CellSet = std::vector<std::uint64_t>;

inline bool has_cell(const CellSet& set, std::size_t cell) {
  return ((set[cell / 64] >> (cell % 64)) & 1) != 0;
}
std::size_t count_cells(const CellSet& set);

// Fixed, so that sums do not depend on the number of threads.
inline constexpr std::size_t kCellsInChunk = std::size_t{1} << 16;

inline std::size_t chunks_in(std::size_t cells) { return (cells + kCellsInChunk - 1) / kCellsInChunk; }

// Calls job(first, count) for each chunk, on the run's threads.
template <class Job>
void for_each_chunk(const Run& run, std::size_t cells, Job job) {
  if (cells <= kCellsInChunk) return job(std::size_t{0}, cells);
  run.parallel_for(chunks_in(cells), [&](std::size_t chunk) {
    job(chunk * kCellsInChunk, std::min(kCellsInChunk, cells - chunk * kCellsInChunk));
  });
}

// What job(first, count) returns for each chunk, in order.
template <class Job>
auto map_chunks(const Run& run, std::size_t cells, Job job) {
  std::vector<decltype(job(cells, cells))> results(chunks_in(cells));
  for_each_chunk(run, cells, [&](std::size_t first, std::size_t count) {
    results[first / kCellsInChunk] = job(first, count);
  });
  return results;
}

struct Feature {
  std::uint32_t number = 0;
  // Its values, in a field of bits for each axis, and the fields that are not 0.
  std::uint64_t values = 0;
  std::uint64_t fields = 0;

  [[nodiscard]] bool holds_in(const Feature& cell) const { return (cell.values & fields) == values; }
};

class FeatureGrid {
 public:
  static constexpr std::size_t kMostCells = std::size_t{1} << 24;

  // The first axis changes fastest. Those with two values should come first.
  explicit FeatureGrid(std::vector<std::uint32_t> sizes);

  [[nodiscard]] std::size_t axes() const { return sizes_.size(); }
  [[nodiscard]] std::uint32_t size(std::size_t axis) const { return sizes_[axis]; }
  [[nodiscard]] std::uint32_t stride(std::size_t axis) const { return strides_[axis]; }
  [[nodiscard]] std::uint32_t value(std::uint32_t cell, std::size_t axis) const {
    return axis < bits_ ? (cell >> axis) & 1 : cell / strides_[axis] % sizes_[axis];
  }
  [[nodiscard]] std::size_t cells() const { return strides_.back(); }
  // The length of a vector by cell.
  [[nodiscard]] std::size_t padded() const {
    return (cells() + kCellPadding - 1) / kCellPadding * kCellPadding;
  }
  [[nodiscard]] bool all_binary() const { return bits_ == axes(); }
  [[nodiscard]] CellSet all_cells() const;
  [[nodiscard]] Feature feature(std::uint32_t number) const;

  // The support of the conjunction of two features, given those of all.
  [[nodiscard]] double support_of_both(const Feature& a, const Feature& b, const double* supports) const {
    const std::uint64_t shared = a.fields & b.fields;
    if (((a.values ^ b.values) & shared) != 0) return 0;
    std::uint32_t number = a.number + b.number;
    for (std::uint64_t twice = a.values & shared; twice != 0; twice &= twice - 1)
      number -= bit_strides_[static_cast<std::size_t>(std::countr_zero(twice))];
    return supports[number];
  }

  template <class Value>
  void transform(Value* values, Summing way, Budget& budget) const;
  // In the units of a Budget: one simple pass over the cells, and a transform.
  [[nodiscard]] std::size_t pass_work() const { return 50 + cells() / (cells() > 8 * kCellsInChunk ? 2 : 4); }
  [[nodiscard]] std::size_t transform_work() const { return pass_work() * (2 + axes() - bits_ + bits_ / 8); }

 private:
  std::vector<std::uint32_t> sizes_;
  // One more than the axes.
  std::vector<std::uint32_t> strides_{1};
  // What each bit of Feature::values adds to its number.
  std::vector<std::uint32_t> bit_strides_;
  // How many axes at the start have two values.
  unsigned bits_ = 0;
};

}  // namespace fb
