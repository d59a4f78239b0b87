#include "bound/whole/row_mover.h"

#include <algorithm>
#include <cmath>

namespace fb {

RowMover::RowMover(const CellArray& guide, bool keep_to_guide)
    : guide_(guide), keep_to_guide_(keep_to_guide), counts_(guide) {
  // What rounding leaves of one cell goes to the next, which keeps the total.
  double owed = 0.5;
  for (std::uint32_t cell = 0; cell < counts_.rows.size(); ++cell) {
    owed += guide.rows[cell];
    owed -= counts_.rows[cell] = std::floor(owed);
    if (counts_.rows[cell] > 0) occupied_.push_back(cell);
  }
  random_.shuffle(occupied_);
  for (std::size_t axis = 0; axis < guide.sizes.size(); ++axis) strides_.push_back(guide.stride(axis));
}

// Its neighbours of `cell` need the opposite change, where there are such.
RowMover::Box RowMover::box_from(std::size_t cell, const Axes& axes, const CellArray& change) {
  Box box{{cell, 0, change.rows[cell] > 0 ? 1 : -1}};
  for (std::size_t k = 0; k < axes.size(); ++k) box[0].in_grid += change.value(cell, k) * strides_[axes[k]];
  for (std::size_t k = 0; k < axes.size(); ++k) {
    const std::size_t size = change.sizes[k];
    const std::size_t stride = change.stride(k);
    const std::size_t own = change.value(cell, k);
    std::size_t other = (own + 1 + random_.below(size - 1)) % size;
    // Now and then any value will do, to get round cells that cannot take the move.
    if (size > 2 && random_.below(8) != 0) {
      for (std::size_t tried = 0; tried < size; ++tried, other = (other + 1) % size) {
        if (change.rows[cell + (other - own) * stride] * box[0].sign < 0) break;
      }
    }
    for (std::size_t corner = 0, known = box.size(); corner < known; ++corner) {
      box.push_back({box[corner].in_table + (other - own) * stride,
                     box[corner].in_grid + (other - own) * strides_[axes[k]], -box[corner].sign});
    }
  }
  return box;
}

// Places the box at the other values of some row.
bool RowMover::move(const Box& box, const Axes& axes, bool anywhere, Budget& budget) {
  std::size_t places = counts_.rows.size();
  for (const std::uint32_t axis : axes) places /= counts_.sizes[axis];
  const std::size_t tries = std::min(4 * places, occupied_.size());
  for (std::size_t tried = 0, next = random_.below(SIZE_MAX); tried < tries; ++tried) {
    const std::uint32_t cell = occupied_[(next + tried) % occupied_.size()];
    std::size_t base = cell;
    for (const std::uint32_t axis : axes)
      base -= cell / strides_[axis] % counts_.sizes[axis] * strides_[axis];
    budget.charge(10 + 5 * axes.size());
    if (!std::ranges::all_of(box, [&](const Corner& corner) {
          return corner.sign < 0 ? counts_.rows[base + corner.in_grid] > 0
                                 : anywhere || guide_.rows[base + corner.in_grid] > 0;
        }))
      continue;
    for (const Corner& corner : box) {
      if (counts_.rows[base + corner.in_grid] == 0)
        occupied_.push_back(static_cast<std::uint32_t>(base + corner.in_grid));
      counts_.rows[base + corner.in_grid] += corner.sign;
    }
    return true;
  }
  return false;
}

bool RowMover::reshape(const Axes& axes, CellArray change, Budget& budget) {
  constexpr int kBoxesWeighed = 6;
  constexpr std::size_t kPatience = 200;
  std::vector<std::size_t> wrong;
  double distance = 0;
  for (std::size_t cell = 0; cell < change.rows.size(); ++cell) {
    if (change.rows[cell] != 0) wrong.push_back(cell);
    distance += std::abs(change.rows[cell]);
  }
  const auto growth = [&](const Box& box) {
    double sum = 0;
    for (const Corner& corner : box) sum += change.rows[corner.in_table] * corner.sign > 0 ? -1 : 1;
    return sum;
  };
  double nearest = distance;
  for (std::size_t idle = 0; distance > 0;) {
    const std::size_t pick = random_.below(wrong.size());
    if (change.rows[wrong[pick]] == 0) {
      wrong[pick] = wrong.back();
      wrong.pop_back();
      continue;
    }
    if (++idle > 2 * kPatience || budget.spent()) return false;
    Box box = box_from(wrong[pick], axes, change);
    // After a failure the best box is likely to be the one that failed.
    for (int weighed = 1; weighed < kBoxesWeighed && growth(box) >= 0 && idle % 4 != 0; ++weighed) {
      if (Box other = box_from(wrong[pick], axes, change); growth(other) < growth(box))
        box = std::move(other);
    }
    budget.charge(100 * box.size());
    if (growth(box) > 0 && distance > nearest) continue;
    if (!move(box, axes, !keep_to_guide_ || idle > kPatience, budget)) continue;
    distance += growth(box);
    for (const Corner& corner : box) {
      if (change.rows[corner.in_table] == 0) wrong.push_back(corner.in_table);
      change.rows[corner.in_table] -= corner.sign;
    }
    if (distance < nearest) idle = 0;
    nearest = std::min(nearest, distance);
  }
  return true;
}

}  // namespace fb
