#pragma once

#include <cstdint>
#include <vector>

#include "bindings.h"

// Turns what Python holds into the arrays that Data::from_csr takes.
namespace freqbound::python {

struct Rows {
  std::vector<std::int32_t> starts{0};
  std::vector<std::int32_t> items;
};

using BoolMatrix = nb::ndarray<const bool, nb::ndim<2>, nb::device::cpu>;
template <class Index>
using Indices = nb::ndarray<const Index, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

// The true cells, in any order of memory. It needs no GIL.
Rows rows_of_matrix(const BoolMatrix& matrix);
// Each column lists the rows that have it. It needs no GIL.
Rows rows_of_columns(const std::vector<Indices<std::int32_t>>& columns, std::size_t rows);
// Appends each distinct item to `labels`, whose places are the item numbers.
Rows rows_of_baskets(nb::handle baskets, nb::list& labels);

}  // namespace freqbound::python
