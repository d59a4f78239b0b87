#include "io/data/table_rows.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/errors.h"
#include "base/huge_pages.h"

namespace fb {
namespace {

// So few that the rows being filled stay in the cache.
constexpr std::size_t kBlockRows = 1024;

class RowFiller {
 public:
  // `blanks` gets the rows of each column's missing answers, unless it is empty.
  RowFiller(std::span<const DefinedColumn> columns, std::span<BlankCells> blanks)
      : columns_(columns), blanks_(blanks), cursors_(columns.size()) {}

  void add_block(std::size_t first, std::size_t end, Dataset& data) {
    const auto each_cell = [&](const DefinedColumn& column, StoredColumn::Cursor& cursor, auto visit) {
      const StoredColumn& cells = column.column->cells();
      const bool with_usual =
          cells.usual() != NameTable::kAbsent && column.items[cells.usual()] != TableColumn::kNo;
      cells.for_each(first, end, with_usual, cursor,
                     [&](std::size_t row, Code code) { visit(row, column.items[code]); });
    };
    places_.assign(end - first, 0);
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      StoredColumn::Cursor ahead = cursors_[i];
      each_cell(columns_[i], ahead,
                [&](std::size_t row, Item item) { places_[row - first] += item < TableColumn::kNo ? 1 : 0; });
    }
    for (std::uint64_t& place : places_) {
      const std::uint64_t start = data.row_starts.back();
      data.row_starts.push_back(start + std::exchange(place, start));
    }
    reserve_large(data.entries, data.row_starts.back());
    data.entries.resize(data.row_starts.back());
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      each_cell(columns_[i], cursors_[i], [&](std::size_t row, Item item) {
        if (item < TableColumn::kNo) data.entries[places_[row - first]++] = item;
        if (item == TableColumn::kMissing && !blanks_.empty()) blanks_[i].rows.push_back(row);
      });
    }
  }

 private:
  std::span<const DefinedColumn> columns_;
  std::span<BlankCells> blanks_;
  std::vector<StoredColumn::Cursor> cursors_;
  std::vector<std::uint64_t> places_;
};

}  // namespace

void TableRows::append(const Batch& batch) {
  if (columns_.size() > LargestBaskets().bar()) note_lines(batch);
  held_rows_ += batch.rows;
  std::uint64_t bytes = held_rows_ * sizeof(std::uint64_t);
  for (TableColumn& column : columns_) {
    column.append(batch);
    bytes += column.cells().bytes();
  }
  if (!memory_.holds(bytes)) put_away();
}

void TableRows::note_lines(const Batch& batch) {
  constexpr std::size_t kMostJumps = 1 << 18;
  for (std::size_t row = 0; row < batch.rows && jumps_.size() < kMostJumps; ++row, ++placed_rows_) {
    if (jumps_.empty() || batch.line(row) - jumps_.back().line != placed_rows_ - jumps_.back().row)
      jumps_.push_back({placed_rows_, batch.line(row)});
  }
}

std::string TableRows::place(std::uint64_t row) const {
  if (row >= placed_rows_) return fmt::format("number {} of the rows kept", row + 1);
  const Jump& jump = *std::prev(std::ranges::upper_bound(jumps_, row, {}, &Jump::row));
  return fmt::format("{} {}", unit_, jump.line + row - jump.row);
}

void TableRows::put_away() {
  if (!file_) file_ = std::make_unique<ScratchFile>();
  BinaryWriter out;
  for (TableColumn& column : columns_) column.put_away(out);
  stretches_.push_back({file_->append(out.bytes), std::exchange(held_rows_, 0)});
}

void TableRows::close() {
  if (file_) put_away();
  for (TableColumn& column : columns_) column.close();
}

void TableRows::fill(std::span<const DefinedColumn> defined, Reading& reading) {
  Dataset& data = reading.dataset;
  const std::size_t items = data.vocabulary.items.size();
  for (const DefinedColumn& each : defined) {
    BlankCells& blanks = data.blanks.emplace_back(BlankCells{each.attribute, {}});
    for (const Code code : each.column->missing_marks()) blanks.count += each.column->rows_with(code);
  }
  std::unique_ptr<SpilledRows> spilled =
      file_ ? std::make_unique<SpilledRows>(memory_.bytes(), run_) : nullptr;
  std::uint64_t filled = 0;
  const auto fill_held = [&](std::size_t rows) {
    RowFiller filler(defined, spilled ? std::span<BlankCells>() : data.blanks);
    for (std::size_t first = 0; first < rows; first += kBlockRows) {
      run_.throw_if_stopped();
      const std::size_t held = data.rows();
      filler.add_block(first, std::min(rows, first + kBlockRows), data);
      reading.largest.count(data.rows() - held, data.entries.size() - data.row_starts[held]);
      for (std::size_t row = held; row < data.rows(); ++row, ++filled) {
        if (data.row(row).size() > reading.largest.bar())
          reading.largest.add(data.row(row).size(), place(filled));
      }
      if (spilled && spilled->fills_chunk(data.entries.size(), data.rows()))
        spilled->take(data.entries, data.row_starts, items);
    }
  };
  fill_held(held_rows_);
  for (const auto& [extent, rows] : stretches_) {
    const std::string bytes = file_->read(extent);
    BinaryReader in(bytes, "the scratch file");
    for (TableColumn& column : columns_) column.bring_back(in);
    fill_held(rows);
  }
  std::erase_if(data.blanks, [](const BlankCells& blanks) { return blanks.count == 0; });
  for (BlankCells& blanks : data.blanks) std::ranges::sort(blanks.rows);
  if (!spilled) return;
  spilled->take(data.entries, data.row_starts, items);
  data.entries.shrink_to_fit();
  std::vector<Item> numbers(items);
  std::ranges::iota(numbers, 0);
  spilled->number(std::move(numbers), items);
  reading.spilled = std::move(spilled);
}

}  // namespace fb
