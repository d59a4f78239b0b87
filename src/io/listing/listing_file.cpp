#include "io/listing/listing_file.h"

#include <algorithm>
#include <filesystem>

#include "base/errors.h"
#include "base/text.h"
#include "io/cells/cell_text.h"
#include "io/cells/scanner.h"
#include "io/escape.h"
#include "io/input.h"
#include "io/json.h"
#include "io/listing/itemset_text.h"
#include "io/listing/listing_builder.h"
#include "io/listing/saved_results.h"
#include "io/unicode.h"

namespace fb {
namespace {

// That of our own table, whose third cell is the rest of the line.
constexpr char kAligned = ' ';

// The places in a header. One that it lacks is past its end.
struct Columns {
  std::size_t line = 0;
  char separator = ',';
  std::size_t itemset = 0;
  std::size_t count = 0;
  std::size_t support = 0;
  std::size_t omits = 0;
  // As the command writes it.
  bool ours = false;
};

std::vector<std::string> aligned_cells(std::string_view line) {
  std::vector<std::string> cells;
  for (line = trim(line); !line.empty(); line = trim(line.substr(cells.back().size())))
    cells.emplace_back(cells.size() < 2 ? line.substr(0, line.find(' ')) : line);
  return cells;
}

std::vector<std::string> cells_of(std::string_view line, char separator) {
  if (separator == kAligned) return aligned_cells(line);
  struct Collector {
    void cell(std::string_view raw) { cells.push_back(clean_cell(raw, CellStyle::csv)); }
    static bool end_record(std::uint64_t /*lines*/) { return false; }
    std::vector<std::string> cells;
  } collector;
  const std::string padded = std::string(line) + '\n' + std::string(kScanPadding, ' ');
  scan_records(std::string_view(padded).substr(0, line.size() + 1), line.size() + 1, separator, collector);
  return std::move(collector.cells);
}

std::optional<Columns> find_columns(std::span<const Line> lines) {
  for (std::size_t line = 0; line < std::min(lines.size(), kMostLinesAboveHeader); ++line) {
    if (!folded(lines[line].text).contains("itemset")) continue;
    for (const char separator : {',', ';', '\t', '|', kAligned}) {
      const std::vector<std::string> cells = cells_of(lines[line].text, separator);
      const auto place = [&](std::string_view name) {
        const auto found = std::ranges::find_if(
            cells, [&](const std::string& cell) { return equal_ignoring_case(cell, name); });
        return found == cells.end() ? SIZE_MAX : static_cast<std::size_t>(found - cells.begin());
      };
      const Columns columns{line,
                            separator,
                            std::min(place("itemsets"), place("itemset")),
                            place("count"),
                            place("support"),
                            place("omits"),
                            separator != kAligned && place("itemset") != SIZE_MAX};
      if (separator == kAligned
              ? columns.count == 0 && columns.support == 1 && columns.itemset == 2
              : columns.itemset != SIZE_MAX && std::min(columns.count, columns.support) != SIZE_MAX)
        return columns;
    }
  }
  return std::nullopt;
}

// Each of its read functions is false if the line is not of its form.
class ListingReader {
 public:
  ListingReader(std::string name, const Run& run) : builder_(std::move(name), run) {}

  Listing read(std::span<const Line> lines, const ListingOptions& options) && {
    const std::optional<Columns> columns = find_columns(lines);
    if (columns) {
      builder_.unit = SupportUnit::share;
      builder_.marks_omissions = columns->ours;
    }
    for (const Line& line : lines.subspan(columns ? columns->line + 1 : 0)) {
      line_ = line.number;
      if (!(columns ? read_record(line.text, *columns) : read_line(trim(line.text)))) {
        fail("{}:{}: expected an itemset and its support, as in {}, not {}", builder_.name(), line_,
             columns ? "0.25,\"frozenset({'a', 'b'})\"" : "a b (42) or a b #SUP: 42", excerpt(line.text));
      }
    }
    return std::move(builder_).finish(options);
  }

 private:
  bool read_line(std::string_view line) {
    if (is_json_itemset(line)) return read_json(line);
    const std::optional<ItemsetLine> parts = split_itemset_line(line);
    if (!parts) return is_remark(line);
    return read_spaced_names(parts->items, false, names_) && add({.support = std::string(parts->support)});
  }

  bool read_record(std::string_view line, const Columns& columns) {
    if (line.find_first_not_of(",;|\t \"") == std::string_view::npos) return true;
    std::vector<std::string> cells = cells_of(line, columns.separator);
    const auto cell = [&](std::size_t place) { return place < cells.size() ? std::move(cells[place]) : ""; };
    ListedCells listed{cell(columns.count), cell(columns.support), cell(columns.omits)};
    // A share has no thousands, so a comma in it is the decimal mark.
    std::ranges::replace(listed.support, ',', '.');
    return read_itemset_cell(cell(columns.itemset), names_) && add(std::move(listed));
  }

  bool read_json(std::string_view line) {
    nlohmann::json record;
    try {
      record = parse_json(line);
    } catch (const InputError& error) {
      fail("{}:{}: {}", builder_.name(), line_, error.what());
    }
    const auto text_of = [](const nlohmann::json& value) {
      return value.is_null() ? "" : value.is_string() ? value.get<std::string>() : json_text(value);
    };
    // Only ours spells its items as a formula does.
    const bool ours = builder_.marks_omissions = record.contains("itemset");
    const nlohmann::json items = std::move(record[ours ? "itemset" : "itemsets"]);
    if (!items.is_array()) return false;
    for (const nlohmann::json& item : items) {
      if (!item.is_string() && !item.is_number()) return false;
      if (!ours) names_.push_back(text_of(item));
      if (ours && !read_spaced_names(text_of(item), true, names_)) return false;
    }
    builder_.unit = SupportUnit::share;
    return add({text_of(record["count"]), text_of(record["support"]), text_of(record["omits"])});
  }

  bool add(ListedCells cells) {
    if (cells.count.empty() && cells.support.empty()) return false;
    builder_.add(names_, std::move(cells), line_);
    return true;
  }

  ListingBuilder builder_;
  std::size_t line_ = 0;
  std::vector<std::string> names_;
};

}  // namespace

Listing read_listing(const std::string& path, const ListingOptions& options, const Run& run) {
  const std::string text = read_text(path, run);
  return ListingReader(display_name(path), run).read(split_lines(text), options);
}

bool looks_like_listing(const std::string& path, const Run& run) {
  std::error_code unreadable;
  if (path == "-" || !std::filesystem::is_regular_file(path, unreadable)) return false;
  const std::string sample = results_sample(*open_bytes(path, run));
  const std::vector<Line> lines = split_lines(sample);
  return find_columns(lines) || has_itemset_lines(lines);
}

}  // namespace fb
