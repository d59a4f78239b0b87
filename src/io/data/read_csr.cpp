#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "base/huge_pages.h"
#include "io/data/basket_builder.h"
#include "io/data/read_memory.h"

namespace fb {

template <class Index>
Reading read_csr(std::span<const Index> row_starts, std::span<const Index> items,
                 const std::vector<std::string>& names, const Run& run) {
  if (row_starts.size() < 2) fail("the matrix has no rows");
  if (row_starts[0] != 0 || !std::ranges::is_sorted(row_starts) ||
      std::cmp_greater(row_starts.back(), items.size()))
    fail("the row starts of a matrix must rise from 0 to at most its number of entries");
  Dictionary dictionary(CellStyle::value);
  std::vector<Code> codes;
  codes.reserve(names.size());
  for (const std::string& name : names) codes.push_back(dictionary.add(name));

  std::vector<Code> entries;
  reserve_large(entries, items.size());
  for (const Index item : items.first(static_cast<std::size_t>(row_starts.back()))) {
    if (item < 0 || std::cmp_greater_equal(item, names.size()))
      fail("the matrix has an entry in column {}, but only {} names", item, names.size());
    entries.push_back(codes[static_cast<std::size_t>(item)]);
  }
  run.throw_if_stopped();

  Reading reading;
  reading.source = "the matrix";
  reading.rows_read = row_starts.size() - 1;
  BasketBuilder builder(dictionary, {.keep_empty = true}, reading, run);
  for (const Code code : codes) builder.declare(code);
  builder.adopt(std::move(entries), std::vector<std::uint64_t>(row_starts.begin() + 1, row_starts.end()),
                [](std::size_t row) { return fmt::format("row {}", row + 1); });
  builder.finish();
  return reading;
}

template Reading read_csr(std::span<const std::int32_t>, std::span<const std::int32_t>,
                          const std::vector<std::string>&, const Run&);
template Reading read_csr(std::span<const std::int64_t>, std::span<const std::int64_t>,
                          const std::vector<std::string>&, const Run&);

}  // namespace fb
