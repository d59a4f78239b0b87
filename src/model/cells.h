#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/formula.h"

namespace fb {

// A list of possible rows, over some of a schema's attributes.
struct Cells {
  // In rising order.
  std::vector<std::uint32_t> attributes;
  // Cell by cell, a value for each attribute.
  std::vector<std::uint32_t> values{};
  std::size_t count = 0;

  [[nodiscard]] std::span<const std::uint32_t> operator[](std::size_t cell) const {
    return std::span(values).subspan(cell * attributes.size(), attributes.size());
  }
  void add(std::span<const std::uint32_t> cell) {
    values.append_range(cell);
    ++count;
  }
};

// A data set: how many rows each cell has. An attribute that it leaves out has its idle_value everywhere.
struct Population {
  Cells cells;
  std::vector<Rational> weights;

  [[nodiscard]] Rational total() const;
  // Every attribute of the form must be among the cells'.
  [[nodiscard]] Rational value_of(const LinearForm& form) const;
  [[nodiscard]] std::vector<Rational> values_of(std::span<const LinearForm* const> forms) const;
};

// "No", or the unnamed value if there is one.
inline std::uint32_t idle_value(const Attribute& attribute) {
  return attribute.kind == Attribute::Kind::open ? attribute.domain_size() - 1 : 0;
}

// Each weight rounded up or down, so that every run of cells keeps its total to within one row.
Population rounded_to_whole_rows(Population population);

// One data set that agrees with `first` on its attributes, and with `second` on the rest of its own. They
// must have the same total. Whole weights stay whole.
Population side_by_side(const Population& first, const Population& second);

}  // namespace fb
