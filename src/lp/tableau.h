#pragma once

#include <hwy/aligned_allocator.h>

#include <cstdint>
#include <vector>

#include "kernels/aligned_vector.h"
#include "kernels/dense_columns.h"
#include "lp/scaled_program.h"

namespace fb {

// The basic variables as a dense linear function of the others: basic = T * nonbasic. A nonbasic variable
// has a "slot", which is a column of T. A column of the program may also be parked: left out, at 0.
// Nonbasic rows always have a slot, and so T holds the inverse of the basis.
class Tableau {
 public:
  using Vector = AlignedVector<double>;
  static constexpr std::uint32_t kParked = UINT32_MAX;

  // Every row basic, every column parked.
  explicit Tableau(const ScaledProgram& program);

  [[nodiscard]] std::size_t rows() const { return basic_.size(); }
  [[nodiscard]] std::size_t height() const { return height_; }
  [[nodiscard]] std::size_t slots() const { return nonbasic_.size(); }
  [[nodiscard]] std::uint32_t basic(std::size_t row) const { return basic_[row]; }
  [[nodiscard]] std::uint32_t nonbasic(std::size_t slot) const { return nonbasic_[slot]; }
  [[nodiscard]] bool is_basic(std::size_t variable) const { return is_basic_[variable] != 0; }
  // Its row if it is basic, else its slot or kParked.
  [[nodiscard]] std::uint32_t position(std::size_t variable) const { return position_[variable]; }
  [[nodiscard]] const double* column(std::size_t slot) const { return entries_.get() + slot * height_; }
  [[nodiscard]] DenseColumns columns() const { return {entries_.get(), height_, slots()}; }
  // By slot: the squared length of its column, while they are kept. Pivots are faster without.
  void keep_norms(bool wanted);
  [[nodiscard]] const std::vector<double>& norms() const { return norms_; }

  void columns_added();
  // Gives a parked column the last slot.
  void activate(std::size_t variable);
  // The last slot takes the place of this one.
  void park(std::size_t slot);

  // Row `row` of T, with rounding dust cleared. Valid until the next change.
  const std::vector<double>& read_row(std::size_t row);
  // Exchanges the variables of a slot and of the row last read, and brings a row of reduced costs along.
  void pivot(std::size_t slot, std::vector<double>& reduced_costs);
  // Computes T afresh for the same basis, or as much of it as is not singular. Slots change.
  void rebuild();

 private:
  [[nodiscard]] double* writable(std::size_t slot) { return entries_.get() + slot * height_; }
  void make_rows_basic();

  const ScaledProgram& program_;
  std::size_t height_;
  std::size_t capacity_ = 0;
  hwy::AlignedFreeUniquePtr<double[]> entries_;  // NOLINT(*-avoid-c-arrays): Highway's own type
  std::vector<double> norms_;
  bool weighing_ = false;
  std::vector<std::uint32_t> basic_;
  std::vector<std::uint32_t> nonbasic_;
  std::vector<std::uint32_t> position_;
  std::vector<std::uint8_t> is_basic_;
  std::size_t read_ = 0;
  std::vector<double> row_;
  Vector direction_;
};

}  // namespace fb
