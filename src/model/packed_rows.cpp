#include "model/packed_rows.h"

#include <algorithm>
#include <cstring>
#include <map>

#include "base/binary.h"
#include "base/string_map.h"

namespace fb {
namespace {

// Each block costs a visit to every candidate, so it must spare at least this part of the entries.
constexpr std::uint64_t kLeastSavingOneIn = 16;

// The bytes of a row's items, and how often the row is still to be written.
using DistinctRows = ankerl::unordered_dense::map<std::string_view, std::uint64_t, StringHash>;

// Calls `visit` with a value of the narrowest type that holds every item.
template <class Visit>
void with_width(std::size_t items, Visit visit) {
  if (items <= 1U << 8) return visit(std::uint8_t{});
  if (items <= 1U << 16) return visit(std::uint16_t{});
  visit(std::uint32_t{});
}

// The number of copies that spares most, or 1.
std::uint64_t best_copies(const DistinctRows& rows, std::uint64_t least_saving) {
  std::map<std::uint64_t, std::uint64_t> entries_by_times;
  for (const auto& [row, times] : rows) {
    if (times > 1) entries_by_times[times] += row.size() / sizeof(Item) + 1;
  }
  std::uint64_t best = 1;
  for (auto first = entries_by_times.begin(); first != entries_by_times.end(); ++first) {
    const std::uint64_t copies = first->first;
    std::uint64_t saving = 0;
    for (auto each = first; each != entries_by_times.end(); ++each)
      saving += each->first / copies * (copies - 1) * each->second;
    if (saving > least_saving) least_saving = saving, best = copies;
  }
  return best;
}

template <class Narrow>
void write_block(DistinctRows& rows, std::uint64_t copies, BinaryWriter& out) {
  BinaryWriter lengths;
  std::size_t entries = 0;
  for (const auto& [row, times] : rows) {
    for (std::uint64_t left = times; left >= copies; left -= copies) {
      lengths.number(row.size() / sizeof(Item));
      entries += row.size() / sizeof(Item);
    }
  }
  if (lengths.bytes.empty()) return;
  out.number(copies);
  out.text(lengths.bytes);
  out.number(entries * sizeof(Narrow));
  out.bytes.resize(out.bytes.size() + entries * sizeof(Narrow));
  char* to = out.bytes.data() + out.bytes.size() - entries * sizeof(Narrow);
  for (auto& [row, times] : rows) {
    for (; times >= copies; times -= copies) {
      for (const Item item :
           std::span(reinterpret_cast<const Item*>(row.data()), row.size() / sizeof(Item))) {
        const auto narrow = static_cast<Narrow>(item);
        std::memcpy(to, &narrow, sizeof narrow);
        to += sizeof narrow;
      }
    }
  }
}

template <class Narrow>
void read_block(BinaryReader& in, std::span<const Item> numbers, std::size_t shortest, Dataset& block) {
  BinaryReader lengths(in.text(), in.name());
  const std::string_view cells = in.text();
  std::size_t left = cells.size() / sizeof(Narrow);
  block.entries.resize(left);
  block.row_starts.assign(1, 0);
  const char* from = cells.data();
  Item* const entries = block.entries.data();
  std::size_t size = 0;
  while (!lengths.done()) {
    const std::size_t length = lengths.number_below(left + 1, "a row is too long");
    const std::size_t start = size;
    for (std::size_t i = 0; i < length; ++i, from += sizeof(Narrow)) {
      Narrow item = 0;
      std::memcpy(&item, from, sizeof item);
      in.require(item < numbers.size(), "an item has no name");
      const Item number = numbers[item];
      entries[size] = number;
      size += number != kLeftOut ? 1 : 0;
    }
    left -= length;
    if (size - start < shortest) {
      size = start;
    } else {
      block.row_starts.push_back(size);
    }
  }
  block.entries.resize(size);
}

}  // namespace

std::string pack_rows(const Item* entries, std::span<const std::uint64_t> row_starts, std::size_t items) {
  DistinctRows rows;
  rows.reserve(row_starts.size());
  for (std::size_t row = 0; row + 1 < row_starts.size(); ++row) {
    ++rows[{reinterpret_cast<const char*>(entries + row_starts[row]),
            (row_starts[row + 1] - row_starts[row]) * sizeof(Item)}];
  }
  const std::uint64_t size = row_starts.back() - row_starts.front() + row_starts.size();
  BinaryWriter out;
  out.number(items);
  for (std::uint64_t copies = 0; copies != 1;) {
    copies = best_copies(rows, size / kLeastSavingOneIn);
    with_width(items, [&](auto narrow) { write_block<decltype(narrow)>(rows, copies, out); });
  }
  return std::move(out.bytes);
}

void unpack_rows(std::string_view bytes, std::span<const Item> numbers, std::size_t shortest, Dataset& block,
                 const std::function<void(std::uint64_t copies)>& visit) {
  BinaryReader in(bytes, "a part of the data");
  const std::size_t items = in.number();
  while (!in.done()) {
    const std::uint64_t copies = in.number();
    with_width(items, [&](auto narrow) { read_block<decltype(narrow)>(in, numbers, shortest, block); });
    if (block.rows() != 0) visit(copies);
  }
}

}  // namespace fb
