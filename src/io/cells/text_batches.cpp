#include "io/cells/text_batches.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "base/text.h"
#include "io/cells/parallel_scan.h"

namespace fb {
namespace {

// Drops quotes that change nothing, so that a file which quotes every cell stores each name once.
std::string_view without_plain_quotes(std::string_view raw) {
  if (raw.size() < 3 || raw.front() != '"') [[likely]]
    return raw;
  const std::string_view inside = raw.substr(1, raw.size() - 2);
  const bool plain =
      raw.back() == '"' && inside.front() > ' ' && inside.back() > ' ' && !inside.contains('"');
  return plain ? inside : raw;
}

// Every token of a basket file passes through here, so all that it touches stays in registers.
class ListCollector {
 public:
  ListCollector(const Dictionary& dictionary, Piece& piece)
      : dictionary_(dictionary),
        piece_(piece),
        look_(dictionary.first_look()),
        next_(piece.batch.columns[0].data()),
        end_(next_ + piece.batch.columns[0].size()) {
    piece.batch.list_ends.clear();
    piece.batch.line_offsets.clear();
  }

  void cell(std::string_view raw) {
    const NameKey key = NameKey::of_padded(raw);
    Code code = kBlank;
    if (!look_.find(key, code)) [[unlikely]]
      code = piece_.encode(dictionary_, 0, key);
    if (next_ == end_) [[unlikely]] {
      next_ = extend(piece_.batch.columns[0]);
      end_ = next_ + kExtension;
    }
    *next_++ = code;
  }
  bool end_record(std::uint64_t lines) {
    if (lines != piece_.batch.list_ends.size()) [[unlikely]]
      note_line(piece_.batch, lines);
    piece_.batch.list_ends.push_back(static_cast<std::uint64_t>(next_ - piece_.batch.columns[0].data()));
    return true;
  }

 private:
  static constexpr std::size_t kExtension = 2048;

  [[gnu::noinline]] static Code* extend(std::vector<Code>& codes) {
    codes.resize(codes.size() + kExtension);
    return &codes[codes.size() - kExtension];
  }

  // From the first cell that spans lines, a row's number no longer gives its line.
  [[gnu::noinline]] static void note_line(Batch& batch, std::uint64_t lines) {
    std::vector<std::uint32_t>& offsets = batch.line_offsets;
    while (offsets.size() < batch.list_ends.size())
      offsets.push_back(static_cast<std::uint32_t>(offsets.size()));
    offsets.push_back(static_cast<std::uint32_t>(lines));
  }

  const Dictionary& dictionary_;
  Piece& piece_;
  NameTable::FirstLook look_;
  Code* next_;
  Code* end_;
};

constexpr std::uint32_t kUnused = UINT32_MAX;

// Holds the cells of a few rows and looks them up a column at a time, so that a large dictionary can be
// fetched from memory ahead of need.
class ColumnCollector {
 public:
  ColumnCollector(const RowShape& shape, std::span<const std::uint32_t> slots,
                  std::span<const Dictionary> dictionaries, Piece& piece)
      : shape_(shape),
        slots_(slots),
        dictionaries_(dictionaries),
        piece_(piece),
        cells_(std::clamp<std::size_t>(kHeldCells / (dictionaries.size() + 1), 1, kHeldRows) *
               dictionaries.size()),
        row_(cells_.data()) {
    Batch& batch = piece.batch;
    for (std::vector<Code>& codes : batch.columns) codes.clear();
    batch.line_offsets.clear();
    batch.rows = batch.blank_rows = batch.short_rows = 0;
  }

  void cell(std::string_view raw) {
    if (blank_) blank_ = is_blank_cell(raw);
    if (width_ >= slots_.size()) [[unlikely]] {
      overflows_ = overflows_ || !is_blank_cell(raw);
    } else if (slots_[width_] != kUnused) {
      row_[slots_[width_]] = raw;
    }
    ++width_;
  }

  bool end_record(std::uint64_t lines) {
    const std::size_t width = std::exchange(width_, 0);
    const bool blank = std::exchange(blank_, true);
    if (blank && !shape_.keep_blank) return ++piece_.batch.blank_rows, true;
    if (width != slots_.size() && !fit(width, blank, lines)) return false;
    piece_.batch.line_offsets.push_back(static_cast<std::uint32_t>(lines));
    row_ += dictionaries_.size();
    ++held_;
    if (row_ == cells_.data() + cells_.size()) encode_held();
    return true;
  }

  void encode_held() {
    for (std::size_t slot = 0; slot < dictionaries_.size(); ++slot) encode_held(slot);
    piece_.batch.rows += std::exchange(held_, 0);
    row_ = cells_.data();
  }

 private:
  static constexpr std::size_t kHeldRows = 64;
  static constexpr std::size_t kHeldCells = 1 << 15;

  void encode_held(std::size_t slot) {
    constexpr Code kFitsCache = 1 << 12;
    const Dictionary& dictionary = dictionaries_[slot];
    const bool large = dictionary.size() > kFitsCache;
    for (std::size_t row = 0; row < held_; ++row) {
      keys_[row] = NameKey::of_padded(without_plain_quotes(cells_[row * dictionaries_.size() + slot]));
      if (large) dictionary.prefetch(keys_[row]);
    }
    std::vector<Code>& column = piece_.batch.columns[slot];
    column.resize(column.size() + held_);
    const std::span<Code> codes = std::span(column).last(held_);
    const NameTable::FirstLook look = dictionary.first_look();
    for (std::size_t row = 0; row < held_; ++row) {
      if (look.find(keys_[row], codes[row])) continue;
      // A basket's name is new, and then repeats from line to line.
      const bool repeats =
          row != 0 && keys_[row].word == keys_[row - 1].word &&
          (keys_[row].text.size() <= NameKey::kShort || keys_[row].text == keys_[row - 1].text);
      codes[row] = repeats ? codes[row - 1] : piece_.encode(dictionary, slot, keys_[row]);
    }
  }

  bool fit(std::size_t width, bool blank, std::uint64_t lines) {
    static constexpr std::array<char, sizeof(std::uint64_t)> kNothing{};
    const bool too_short = width < shape_.least_cells && !blank;
    if (overflows_ || (too_short && !shape_.allow_short)) {
      piece_.problem_line = lines;
      piece_.problem = fmt::format("this row has {}, but the header has {}; {}", counted(width, "cell"),
                                   shape_.least_cells,
                                   overflows_ ? "a cell that holds the separator needs quotes"
                                              : "if the rest are just blank, say the layout with --layout");
      return false;
    }
    if (too_short) ++piece_.batch.short_rows;
    for (const std::uint32_t slot : slots_.subspan(std::min(width, slots_.size()))) {
      if (slot != kUnused) row_[slot] = {kNothing.data(), 0};
    }
    return true;
  }

  const RowShape& shape_;
  std::span<const std::uint32_t> slots_;
  std::span<const Dictionary> dictionaries_;
  Piece& piece_;
  std::vector<std::string_view> cells_;
  std::string_view* row_;
  std::size_t held_ = 0;
  std::array<NameKey, kHeldRows> keys_{};
  std::size_t width_ = 0;
  bool blank_ = true;
  bool overflows_ = false;
};

}  // namespace

void stream_lists(CellFile& file, Dictionary& dictionary, const TakeBatch& take, const Run& run) {
  const auto scan = [&](std::string_view text, std::size_t limit, Piece& piece) {
    Batch& batch = piece.batch;
    batch.columns[0].reserve(limit / 2);
    ListCollector collector(dictionary, piece);
    const ScanEnd end = scan_records(text, limit, file.separator, collector);
    batch.rows = batch.list_ends.size();
    batch.columns[0].resize(batch.rows == 0 ? 0 : batch.list_ends.back());
    return end;
  };
  scan_in_parallel(file, {&dictionary, 1}, scan, take, run);
}

void stream_columns(CellFile& file, const RowShape& shape, std::span<const std::size_t> columns,
                    std::span<Dictionary> dictionaries, const TakeBatch& take, const Run& run) {
  std::vector<std::uint32_t> slots(shape.most_cells, kUnused);
  for (std::uint32_t slot = 0; slot < columns.size(); ++slot) slots[columns[slot]] = slot;
  const auto scan = [&](std::string_view text, std::size_t limit, Piece& piece) {
    ColumnCollector collector(shape, slots, dictionaries, piece);
    const ScanEnd end = scan_records(text, limit, file.separator, collector);
    collector.encode_held();
    return end;
  };
  scan_in_parallel(file, dictionaries, scan, take, run);
}

}  // namespace fb
