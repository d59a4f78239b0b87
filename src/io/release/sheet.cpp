#include "io/release/sheet.h"

#include <algorithm>

#include "base/errors.h"
#include "io/cells/indentation.h"

namespace fb {
namespace {

// Cleaned cells have lost their indentation, so it is measured on the raw ones.
struct IndentCollector {
  void cell(std::string_view raw) {
    if (const std::size_t first = raw.find_first_not_of(' '); first < raw.size() && raw[first] == '"')
      raw.remove_prefix(first + 1);
    indents.push_back(indent_width(raw));
  }
  static bool end_record(std::uint64_t /*lines*/) { return false; }

  std::vector<std::size_t> indents;
};

}  // namespace

Sheet::Sheet(const TableSpec& spec, const Run& run)
    : name_(spec.sheet.empty() ? spec.file : fmt::format("{} [{}]", spec.file, spec.sheet)) {
  ReadOptions options{.separator = spec.separator, .encoding = spec.encoding, .sheet = spec.sheet};
  if (spec.first_line > 1) options.skip = spec.first_line - 1;
  CellFile file = open_indented_cells(spec.path, options, run);
  std::string raw = file.text->read_all(file.name, kMaxGridBytes);
  file.text = owning_stream(raw);
  grid_ = read_grid(file);
  std::ranges::copy_if(grid_, std::back_inserter(cut_off_),
                       [&](const GridRow& row) { return row.line > spec.last_line; });
  std::erase_if(grid_, [&](const GridRow& row) { return row.line > spec.last_line; });
  raw.append(1, '\n').append(kScanPadding, '\0');
  std::size_t start = 0;
  for (const GridRow& row : grid_) {
    IndentCollector collector;
    scan_records({raw.data() + start, row.end_offset - start}, 1, file.separator, collector);
    while (!collector.indents.empty() && collector.indents.back() == 0) collector.indents.pop_back();
    indents_.push_back(collector.indents);
    start = row.end_offset;
  }
}

const std::string& Sheet::text(std::size_t row, std::size_t column) const {
  static const std::string blank;
  return column < grid_[row].cells.size() ? grid_[row].cells[column] : blank;
}

std::size_t Sheet::indent(std::size_t row, std::size_t column) const {
  return column < indents_[row].size() ? indents_[row][column] : 0;
}

std::string Sheet::place_of(std::uint64_t line, std::size_t column) const {
  constexpr std::size_t kLetters = 26;
  std::string letters;
  for (++column; column > 0; column = (column - 1) / kLetters)
    letters.insert(letters.begin(), static_cast<char>('A' + (column - 1) % kLetters));
  return fmt::format("{}, cell {}{}", name_, letters, line);
}

}  // namespace fb
