#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "bindings.h"
#include "freqbound/mine.h"

namespace freqbound::python {

// Flat sets of item numbers, which become frozensets of the labels at those numbers on request.
class Frozensets {
 public:
  using Places = nb::ndarray<const std::int64_t, nb::ndim<1>, nb::c_contig>;

  // Leaves `sets` empty, so that a column does not keep the rest of a result alive.
  Frozensets(SetList& sets, const nb::list& labels);

  [[nodiscard]] std::size_t size() const { return sets_.size(); }
  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] SetList& flat() { return sets_; }
  [[nodiscard]] const std::vector<nb::object>& labels() const { return labels_; }
  [[nodiscard]] nb::object one(std::size_t place) const;
  // A NumPy array of objects.
  [[nodiscard]] nb::object many(const Places& places) const;

 private:
  [[nodiscard]] std::span<const std::uint32_t> items_at(std::size_t place) const;

  SetList sets_;
  std::vector<nb::object> labels_;
  // Sets of these labels can be part of no cycle, and making them runs no Python code.
  bool acyclic_ = true;
};

}  // namespace freqbound::python
