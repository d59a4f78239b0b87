#include "lp/interior/feature_grid.h"

#include <utility>

namespace fb {

std::size_t count_cells(const CellSet& set) {
  std::size_t count = 0;
  for (const std::uint64_t word : set) count += static_cast<std::size_t>(std::popcount(word));
  return count;
}

FeatureGrid::FeatureGrid(std::vector<std::uint32_t> sizes) : sizes_(std::move(sizes)) {
  for (const std::uint32_t size : sizes_) {
    for (std::uint32_t bit = 1; bit < size; bit *= 2) bit_strides_.push_back(bit * strides_.back());
    strides_.push_back(strides_.back() * size);
  }
  while (bits_ < axes() && sizes_[bits_] == 2) ++bits_;
}

CellSet FeatureGrid::all_cells() const {
  CellSet all((cells() + 63) / 64, ~std::uint64_t{0});
  if (cells() % 64 != 0) all.back() >>= 64 - cells() % 64;
  return all;
}

Feature FeatureGrid::feature(std::uint32_t number) const {
  const std::uint64_t binary = number & ((1U << bits_) - 1);
  Feature feature{number, binary, binary};
  for (std::size_t axis = bits_, shift = bits_; axis < axes(); ++axis) {
    const auto width = static_cast<std::size_t>(std::bit_width(sizes_[axis] - 1));
    if (const std::uint64_t digit = value(number, axis); digit != 0) {
      feature.values |= digit << shift;
      feature.fields |= ((std::uint64_t{1} << width) - 1) << shift;
    }
    shift += width;
  }
  return feature;
}

template <class Value>
void FeatureGrid::transform(Value* values, Summing way, Budget& budget) const {
  using Sums = CellSums<Value>;
  constexpr unsigned kChunkBits = std::countr_zero(kCellsInChunk);
  const Run& run = budget.run();
  budget.charge(transform_work());
  // Calls job(first, length, blocks) on pieces of about a chunk, for axes with `size` values between them.
  const auto in_pieces = [&](std::size_t step, std::size_t size, auto job) {
    const std::size_t block = step * size;
    const std::size_t length = std::min(step, std::max(kCellsInChunk / size, kCellPadding));
    const std::size_t across = (step + length - 1) / length;
    const std::size_t together = std::max<std::size_t>(1, kCellsInChunk / block);
    const std::size_t blocks = cells() / block;
    run.parallel_for((blocks + together - 1) / together * across, [&](std::size_t piece) {
      const std::size_t first = piece / across * together;
      const std::size_t offset = piece % across * length;
      job(values + first * block + offset, std::min(length, step - offset),
          std::min(together, blocks - first));
    });
  };
  unsigned done = bits_ < 3 ? 0 : std::min(bits_, kChunkBits);
  if (done > 0) {
    for_each_chunk(run, cells(), [&](std::size_t first, std::size_t count) {
      Sums::sum_low_bits(values + first, count, done, way);
    });
  }
  while (done > 0 && done < bits_) {
    const unsigned group = std::min(3U, bits_ - done);
    in_pieces(strides_[done], std::size_t{1} << group, [&](Value* first, std::size_t length, std::size_t) {
      Sums::sum_high_bits(first, strides_[done], group, length, way);
    });
    done += group;
  }
  for (std::size_t axis = done; axis < axes(); ++axis) {
    in_pieces(strides_[axis], sizes_[axis], [&](Value* first, std::size_t length, std::size_t blocks) {
      Sums::sum_axis(first, strides_[axis], sizes_[axis], length, blocks, way);
    });
  }
}

template void FeatureGrid::transform(double*, Summing, Budget&) const;
template void FeatureGrid::transform(std::int64_t*, Summing, Budget&) const;

}  // namespace fb
