#include "rows.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <functional>
#include <limits>
#include <numeric>
#include <span>
#include <utility>

namespace freqbound::python {
namespace {

std::int32_t narrow(std::size_t number) {
  if (number > std::numeric_limits<std::int32_t>::max())
    throw InputError(
        "this has over 2^31 rows or entries; give it as a SciPy matrix, an Arrow table or a file");
  return static_cast<std::int32_t>(number);
}

// Calls `visit` with the place of each byte that is not 0. In one-hot data, most lines of 64 have none.
template <class Visit>
void for_each_true(const char* bytes, std::size_t count, std::int64_t stride, const Visit& visit) {
  constexpr std::uint64_t kLow = 0x7F7F7F7F7F7F7F7F;
  constexpr std::uint64_t kGather = 0x0002040810204081;
  std::size_t place = 0;
  for (std::array<std::uint64_t, 8> words{};
       std::endian::native == std::endian::little && stride == 1 && place + 64 <= count; place += 64) {
    std::memcpy(words.data(), bytes + place, sizeof words);
    if (std::reduce(words.begin(), words.end(), std::uint64_t{0}, std::bit_or()) == 0) continue;
    std::uint64_t mask = 0;
    for (std::size_t i = 0; i < words.size(); ++i) {
      const std::uint64_t high_bits = (((words[i] & kLow) + kLow) | words[i]) & ~kLow;
      mask |= high_bits * kGather >> 56 << (8 * i);
    }
    for (; mask != 0; mask &= mask - 1) visit(place + static_cast<std::size_t>(std::countr_zero(mask)));
  }
  for (; place < count; ++place) {
    if (bytes[static_cast<std::int64_t>(place) * stride] != 0) visit(place);
  }
}

// Adds `count` rows from `each_cell`, which twice calls its argument with every row and item.
template <class EachCell>
void append_rows(Rows& rows, std::size_t count, const EachCell& each_cell) {
  std::vector<std::size_t> places(count);
  each_cell([&](std::size_t row, std::int32_t /*item*/) { ++places[row]; });
  std::size_t end = rows.items.size();
  for (std::size_t& place : places) {
    end += std::exchange(place, end);
    rows.starts.push_back(narrow(end));
  }
  rows.items.resize(end);
  each_cell([&](std::size_t row, std::int32_t item) { rows.items[places[row]++] = item; });
}

}  // namespace

Rows rows_of_matrix(const BoolMatrix& matrix) {
  const std::size_t height = matrix.shape(0);
  const std::int32_t width = narrow(matrix.shape(1));
  const auto at = [&](std::size_t row, std::int64_t column) {
    return reinterpret_cast<const char*>(matrix.data()) + static_cast<std::int64_t>(row) * matrix.stride(0) +
           column * matrix.stride(1);
  };
  Rows rows;
  rows.starts.reserve(height + 1);
  if (matrix.stride(0) != 1) {
    for (std::size_t row = 0; row < height; ++row) {
      for_each_true(at(row, 0), matrix.shape(1), matrix.stride(1),
                    [&](std::size_t column) { rows.items.push_back(static_cast<std::int32_t>(column)); });
      rows.starts.push_back(narrow(rows.items.size()));
    }
    return rows;
  }
  // Columns lie in one piece, so a block of rows is turned round while it is in the cache.
  constexpr std::size_t kBlockRows = 4096;
  std::vector<std::uint16_t> found;
  std::vector<std::size_t> ends(matrix.shape(1));
  for (std::size_t first = 0; first < height; first += kBlockRows) {
    const std::size_t count = std::min(kBlockRows, height - first);
    found.clear();
    for (std::int32_t column = 0; column < width; ++column) {
      for_each_true(at(first, column), count, 1,
                    [&](std::size_t row) { found.push_back(static_cast<std::uint16_t>(row)); });
      ends[column] = found.size();
    }
    // Room that is never written costs no memory, but each step of growing would leave a copy behind.
    if (first == 0) {
      const std::size_t likely = found.size() * (height / kBlockRows + 1);
      rows.items.reserve(std::min(2 * likely, matrix.size() / sizeof(std::int32_t)));
    }
    append_rows(rows, count, [&](const auto& visit) {
      std::size_t cell = 0;
      for (std::int32_t column = 0; column < width; ++column) {
        for (; cell < ends[column]; ++cell) visit(found[cell], column);
      }
    });
  }
  return rows;
}

Rows rows_of_columns(const std::vector<Indices<std::int32_t>>& columns, std::size_t count) {
  Rows rows;
  append_rows(rows, count, [&](const auto& visit) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
      for (const std::int32_t row : std::span(columns[column].data(), columns[column].size())) {
        if (static_cast<std::size_t>(row) >= count)
          throw InputError("a sparse column is longer than its frame");
        visit(static_cast<std::size_t>(row), static_cast<std::int32_t>(column));
      }
    }
  });
  return rows;
}

Rows rows_of_baskets(nb::handle baskets, nb::list& labels) {
  Rows rows;
  nb::dict numbers;
  for (const nb::handle basket : baskets) {
    PyObject* const raw = basket.ptr();
    if (PyUnicode_Check(raw) || PyBytes_Check(raw) || PyDict_Check(raw) ||
        !nb::isinstance<nb::iterable>(basket)) {
      throw InputError("basket " + std::to_string(rows.starts.size()) + " is of type " +
                       nb::inst_name(basket).c_str() +
                       ", not a list of items; split text into lists, and put records in a DataFrame");
    }
    for (const nb::handle item : basket) {
      if (PyObject* known = PyDict_GetItemWithError(numbers.ptr(), item.ptr())) {
        rows.items.push_back(static_cast<std::int32_t>(PyLong_AsLong(known)));
        continue;
      }
      if (PyErr_Occurred() != nullptr) throw nb::python_error();
      rows.items.push_back(narrow(labels.size()));
      numbers[item] = labels.size();
      labels.append(item);
    }
    rows.starts.push_back(narrow(rows.items.size()));
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
  }
  return rows;
}

}  // namespace freqbound::python
