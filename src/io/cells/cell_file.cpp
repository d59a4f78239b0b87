#include "io/cells/cell_file.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/errors.h"
#include "base/number_text.h"
#include "base/text.h"
#include "io/cells/separator.h"
#include "io/cells/xlsx.h"
#include "io/input.h"
#include "io/summary_file.h"
#include "io/text_stream.h"

namespace fb {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kSampleBytes = 1 << 15;
constexpr std::size_t kEnoughRows = 40;

struct GridCollector {
  void cell(std::string_view raw) {
    // A sample need only show that the row is too wide for a table.
    if (!strict && row.cells.size() > kMaxColumns) return;
    try {
      row.cells.push_back(clean_cell(raw, file.style));
    } catch (const InputError&) {
      // A column that is never used may hold anything.
      if (strict) fail("{}, line {}: the text is not valid UTF-8", file.name, row.line);
      row.cells.emplace_back("\uFFFD");
    }
  }
  static bool end_record(std::uint64_t /*lines*/) { return false; }

  const CellFile& file;
  bool strict;
  GridRow row;
};

// `whole` says that nothing follows `text`.
Grid scan_grid(const CellFile& file, std::string text, bool whole, std::size_t cells) {
  if (!whole) text.resize(whole_lines_length(text));
  if (!text.empty() && !text.ends_with('\n') && !text.ends_with('\r')) text += '\n';
  const std::size_t size = text.size();
  text.append(kScanPadding, '\0');

  Grid grid;
  std::uint64_t line = file.line;
  std::size_t seen = 0;
  for (std::size_t offset = 0; offset < size && (seen < cells || grid.size() < kEnoughRows);) {
    GridCollector collector{file, cells == SIZE_MAX, {line, {}}};
    const ScanEnd end = scan_records({text.data() + offset, size - offset}, 1, file.separator, collector);
    if (end.cause == ScanEnd::Cause::open_quote && !whole) break;
    if (end.cause != ScanEnd::Cause::limit) file.fail_quote(line);
    collector.row.end_offset = offset += end.bytes;
    collector.row.next_line = line += end.lines;
    seen += collector.row.cells.size() + 1;
    grid.push_back(std::move(collector.row));
  }
  return grid;
}

void discard(ByteStream& text, std::size_t bytes) {
  std::string passed(bytes, '\0');
  text.read(passed.data(), bytes);
}

// By lines, not records, since a title need not have balanced quotes.
void skip_lines(CellFile& file, std::uint64_t count) {
  while (count > 0) {
    const std::string_view text = file.text->peek(kSampleBytes);
    const bool last = text.size() < kSampleBytes;
    std::size_t length = 0;
    for (; count > 0 && length + (last ? 0 : 1) < text.size(); ++length) {
      if (text[length] != '\n' && (text[length] != '\r' || text.substr(length).starts_with("\r\n"))) continue;
      --count;
      ++file.line;
    }
    discard(*file.text, length);
    if (last) return;
  }
}

void refuse_other_formats(std::string_view start, const std::string& name) {
  constexpr std::string_view kJson = "JSON; save the data as CSV, or read it with the Python package";
  constexpr std::string_view kPickle = "a pickle; load it in Python, and pass what it holds";
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 16> kFormats{{
      {kSummarySignature, "a summary, not the data itself"},
      {"PAR1\x15", "a Parquet file; read it with the Python package, or save it as CSV"},
      {"ARROW1\0"sv, "an Arrow file; read it with the Python package, or save it as CSV"},
      {"\xD0\xCF\x11\xE0", "an old or encrypted Excel file; save it as xlsx or CSV"},
      {"\xFD\x37zXZ", "compressed with xz; unpack it, or use gzip or zstd"},
      {"BZh91AY", "compressed with bzip2; unpack it, or use gzip or zstd"},
      {"[{", kJson},
      {"[\"", kJson},
      {"[[", kJson},
      {"['", "a list in Python's notation; save the data as CSV, or read it with the Python package"},
      {"\x80\x04\x95", kPickle},
      {"\x80\x05\x95", kPickle},
      {"<table ", "HTML; save the data as CSV"},
      {"%PDF-", "a PDF file, not data"},
      {"```", "Markdown: line 1 is a code fence; remove it and the one that closes it"},
      {"{\"", kJson},
  }};
  for (const auto& [magic, meaning] : kFormats) {
    if (start.starts_with(magic)) fail("{}: this is {}", name, meaning);
  }
  // Laid out for people, it has its first bracket on a line of its own.
  if (start.size() > 1 && (start[0] == '[' || start[0] == '{') && (start[1] == '\n' || start[1] == '\r'))
    fail("{}: this is {}", name, kJson);
  constexpr std::size_t kTarMagic = 257;
  if (start.size() > kTarMagic && start.substr(kTarMagic - 1).starts_with("\0ustar"sv))
    fail("{}: this is a tar archive; unpack it, and give the file inside", name);
}

void choose_separator(CellFile& file, const ReadOptions& options) {
  // Excel's way to name it.
  const std::string_view first = file.text->peek(kSampleBytes);
  const bool named = first.size() > 5 && first.starts_with("sep=") && (first[5] == '\r' || first[5] == '\n');
  if (named) {
    file.separator = parse_separator(first.substr(4, 1));
    skip_lines(file, 1);
  }
  skip_lines(file, options.skip.value_or(0) - std::min(options.skip.value_or(0), file.line - 1));
  if (!options.separator.empty()) file.separator = parse_separator(options.separator);
  if (named || !options.separator.empty()) return;

  std::size_t size = kSampleBytes;
  while (size < kMaxRecordBytes && whole_lines_length(file.text->peek(size)) == 0 &&
         file.text->peek(size).size() == size)
    size *= 4;
  const std::string_view text = file.text->peek(size);
  const SeparatorGuess guess =
      guess_separator(text.size() < size ? text : text.substr(0, whole_lines_length(text)), file.name);
  file.separator = guess.separator;
  file.separator_assumed = guess.assumed;
}

}  // namespace

std::size_t GridRow::extent() const {
  std::size_t size = cells.size();
  while (size > 0 && cells[size - 1].empty()) --size;
  return size;
}

std::size_t GridRow::filled() const {
  return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, ""));
}

const std::string& GridRow::first_name() const {
  return *std::ranges::find_if_not(cells, [](const std::string& cell) { return cell.empty(); });
}

Grid CellFile::sample(std::size_t cells) const {
  constexpr std::size_t kLargeSample = std::size_t{2} << 20;
  for (std::size_t size = kSampleBytes;; size = std::min(4 * size, kMaxRecordBytes)) {
    const std::string_view start = text->peek(size);
    Grid grid = scan_grid(*this, std::string(start), start.size() < size, cells);
    if (start.size() < size || grid.size() >= (size < kLargeSample ? kEnoughRows : 2)) return grid;
    if (size < kMaxRecordBytes) continue;
    if (grid.empty()) fail("{}, line {}: a row may take at most {} MB", name, line, kMaxRecordBytes >> 20);
    return grid;
  }
}

void CellFile::skip_through(const GridRow& row) {
  discard(*text, row.end_offset);
  line = row.next_line;
}

void CellFile::fail_quote(std::uint64_t at) const {
  fail(R"({}, line {}: a cell opens with a quote that does not close; inside quotes, write a quote as "")",
       name, at);
}

CellFile open_cells(const std::string& path, const ReadOptions& options, const Run& run) {
  return open_cells(open_bytes(path, run), display_name(path), options, run);
}

CellFile open_cells(std::unique_ptr<ByteStream> bytes, std::string name, const ReadOptions& options,
                    const Run& run) {
  constexpr std::size_t kMagicBytes = 8;
  CellFile file{std::move(name), std::move(bytes)};
  refuse_other_formats(file.text->peek(kMagicBytes), file.name);
  if (is_workbook(*file.text)) {
    file.text = sheet_as_csv(file.text->read_all(file.name, kMaxWholeFile), file.name, options.sheet, run);
    file.sheet = true;
    skip_lines(file, options.skip.value_or(0));
    return file;
  }
  if (!options.sheet.empty()) fail("{}: --sheet is for xlsx workbooks, and this is not one", file.name);
  file.text = open_text(std::move(file.text), file.name, options.encoding, run);
  const std::string_view start = file.text->peek(kSampleBytes);
  refuse_other_formats(start, file.name);
  if (static_cast<std::size_t>(std::ranges::count(start, '\0')) * 4 > start.size())
    fail("{}: this is not text; if it is UTF-16 with no byte-order mark, give --encoding UTF-16LE",
         file.name);
  choose_separator(file, options);
  return file;
}

Grid read_grid(const CellFile& file) {
  std::string text = file.text->read_all(file.name, kMaxGridBytes);
  const auto ends_cell = [&](char c) { return c == file.separator || c == '\n'; };
  if (std::cmp_greater(std::ranges::count_if(text, ends_cell), kMaxGridCells))
    fail("{}: a file of this kind may have at most {} cells", file.name, grouped_text(kMaxGridCells));
  return scan_grid(file, std::move(text), true, SIZE_MAX);
}

}  // namespace fb
