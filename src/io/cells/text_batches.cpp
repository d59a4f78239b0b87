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
  const bool plain = raw.back() == '"' && inside.front() > ' ' && inside.back() > ' ' &&
                     inside.find('"') == std::string_view::npos;
  return plain ? inside : raw;
}

struct ListCollector {
  void cell(std::string_view raw) { codes.push_back(piece.encode(dictionary, 0, NameKey::of_padded(raw))); }
  bool end_record(std::uint64_t /*lines*/) {
    piece.batch.list_ends.push_back(codes.size());
    return true;
  }

  const Dictionary& dictionary;
  Piece& piece;
  std::vector<Code> codes;
};

constexpr std::uint32_t kUnused = UINT32_MAX;

class ColumnCollector {
 public:
  ColumnCollector(const RowShape& shape, std::span<const std::uint32_t> slots,
                  std::span<const Dictionary> dictionaries, Piece& piece)
      : shape_(shape),
        slots_(slots),
        dictionaries_(dictionaries),
        piece_(piece),
        cells_(dictionaries.size()),
        above_(dictionaries.size()) {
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
      cells_[slots_[width_]] = raw;
    }
    ++width_;
  }

  bool end_record(std::uint64_t lines) {
    const std::size_t width = std::exchange(width_, 0);
    const bool blank = std::exchange(blank_, true);
    if (blank && !shape_.keep_blank) return ++piece_.batch.blank_rows, true;
    if (width != slots_.size() && !fit(width, blank, lines)) return false;
    for (std::size_t slot = 0; slot < cells_.size(); ++slot)
      piece_.batch.columns[slot].push_back(encode(slot));
    piece_.batch.line_offsets.push_back(static_cast<std::uint32_t>(lines));
    ++piece_.batch.rows;
    return true;
  }

 private:
  struct Above {
    NameKey key{{}, 0};
    Code code = kBlank;
  };

  // A basket's name usually repeats from line to line, and its dictionary is too large for the cache.
  Code encode(std::size_t slot) {
    constexpr Code kFitsCache = 1 << 16;
    const Dictionary& dictionary = dictionaries_[slot];
    const NameKey key = NameKey::of_padded(without_plain_quotes(cells_[slot]));
    if (dictionary.size() < kFitsCache) return piece_.encode(dictionary, slot, key);
    Above& above = above_[slot];
    if (key.word != above.key.word || (key.text.size() > NameKey::kShort && key.text != above.key.text))
      above = {key, piece_.encode(dictionary, slot, key)};
    return above.code;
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
      if (slot != kUnused) cells_[slot] = {kNothing.data(), 0};
    }
    return true;
  }

  const RowShape& shape_;
  std::span<const std::uint32_t> slots_;
  std::span<const Dictionary> dictionaries_;
  Piece& piece_;
  std::vector<std::string_view> cells_;
  std::vector<Above> above_;
  std::size_t width_ = 0;
  bool blank_ = true;
  bool overflows_ = false;
};

}  // namespace

void stream_lists(CellFile& file, Dictionary& dictionary, const TakeBatch& take, const Run& run) {
  const auto scan = [&](std::string_view text, std::size_t limit, Piece& piece) {
    Batch& batch = piece.batch;
    batch.list_ends.clear();
    ListCollector collector{dictionary, piece, std::move(batch.columns[0])};
    collector.codes.clear();
    collector.codes.reserve(limit / 2);
    const ScanEnd end = scan_records(text, limit, file.separator, collector);
    batch.rows = batch.list_ends.size();
    collector.codes.resize(batch.rows == 0 ? 0 : batch.list_ends.back());
    batch.columns[0] = std::move(collector.codes);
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
    return scan_records(text, limit, file.separator, collector);
  };
  scan_in_parallel(file, dictionaries, scan, take, run);
}

}  // namespace fb
