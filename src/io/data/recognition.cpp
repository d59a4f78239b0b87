// A header's names do not come again below it, and a table's values keep to their columns. A basket's items
// come again, in any position, packed to the left. Each rule here rests on those two observations.
#include "io/data/recognition.h"

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "io/data/column_names.h"
#include "io/data/column_values.h"
#include "io/data/condition.h"
#include "io/data/grid_shape.h"
#include "io/data/header_evidence.h"
#include "io/data/layouts.h"

namespace fb {
namespace {

constexpr std::size_t kSampleCells = 4000;
constexpr std::size_t kMostTitles = 30;
// Shares of a sample.
constexpr double kNearlyAll = 0.9;
constexpr double kMost = 0.5;
constexpr double kSome = 0.2;
// Fewer rows say nothing by keeping to their columns.
constexpr std::size_t kTellingRows = 10;

const std::string& first_name(const GridRow& row) {
  return *std::ranges::find_if(row.cells, [](const std::string& cell) { return !cell.empty(); });
}

bool is_comment(const GridRow& row, char separator) {
  const std::string& first = first_name(row);
  return first.starts_with("# ") || (first == "#" && separator == kSpaces);
}

// Whether the row differs from all the names below it in two of the ways that a title would.
bool reads_as_prose(const GridRow& row, Rows others, char separator) {
  struct Manner {
    void see(const GridRow& seen) {
      for (const std::string& cell : seen.cells) {
        spaces = std::max(spaces, std::ranges::count(cell, ' '));
        capital = capital || (!cell.empty() && cell[0] >= 'A' && cell[0] <= 'Z');
        colon = colon || cell.contains(':');
      }
    }
    std::ptrdiff_t spaces = 0;
    bool capital = false;
    bool colon = false;
  };
  Manner own;
  Manner usual;
  own.see(row);
  for (const GridRow* other : others) usual.see(*other);
  if (separator == kSpaces) own.spaces = row.extent() > 2 ? 1 : 0;
  const std::ptrdiff_t signs = std::max<std::ptrdiff_t>(own.spaces - usual.spaces, 0) +
                               (own.capital && !usual.capital ? 1 : 0) + (own.colon && !usual.colon ? 1 : 0);
  return signs >= 2 && GridShape(others).recurring > kMost;
}

class Recognizer {
 public:
  Recognizer(CellFile& file, const ReadOptions& options)
      : file_(file), options_(options), grid_(file.sample(kSampleCells)), rows_(filled_rows(grid_)) {}

  Heading read(Layout layout) {
    const std::size_t sampled = grid_.empty() ? 0 : grid_.back().end_offset;
    if (rows_.empty() && layout != Layout::baskets && file_.text->peek(sampled + 1).size() > sampled)
      fail("{}: the first {} are blank; pass over them with --skip, or give --layout baskets", file_.name,
           counted(grid_.size(), "line"));
    if (rows_.empty()) return {};
    if (layout == Layout::baskets) return baskets(comments());
    const GridShape whole(rows_);
    if (options_.no_header) return headless_table(whole);
    const std::size_t header = find_header(whole);
    if (has_weights(*rows_[header])) return table(header);
    if (layout != Layout::automatic) {
      if (options_.layout == Layout::automatic) check_for_units(header);
      return table(header);
    }
    if (!is_table(header)) {
      const std::size_t first = preamble(whole);
      check_for_numbered_lines(first);
      return baskets(first);
    }
    if (GridShape(below(header)).yes_no < 1 && !lacks_index_cell(header) &&
        reads_as_record(rows_[header]->cells, below(header)))
      ask_layout(header, "this line looks like the records below it, not like a header");
    check_for_units(header);
    return table(header);
  }

 private:
  [[nodiscard]] Rows below(std::size_t row) const { return Rows(rows_).subspan(row + 1); }
  static bool has_weights(const GridRow& row) { return std::ranges::contains(row.cells, kWeightColumn); }
  [[nodiscard]] bool blank_follows(std::size_t row) const {
    return row + 1 < rows_.size() && rows_[row + 1] != rows_[row] + 1;
  }

  [[noreturn]] void ask(std::size_t row, std::string_view doubt, std::string_view advice) const {
    fail("{}, line {}: {}; {}", file_.name, rows_[row]->line, doubt, advice);
  }
  [[noreturn]] void ask_layout(std::size_t row, std::string_view doubt) const {
    ask(row, doubt,
        fmt::format(
            "give --layout table if this line is a header, --no-header if it is a table's first record, or "
            "--layout baskets if each line is a basket (with --skip {} to pass over this one)",
            rows_[row]->next_line - 1));
  }

  [[nodiscard]] std::size_t find_header(const GridShape& whole) const {
    if (options_.skip) return 0;
    const std::size_t last = std::min(kMostTitles, rows_.size() - 1);
    for (std::size_t row = 0; row <= last; ++row) {
      const auto is_named = [&](const std::string& cell) {
        return equal_ignoring_case(cell, options_.basket);
      };
      if (has_weights(*rows_[row]) ||
          (!options_.basket.empty() && std::ranges::any_of(rows_[row]->cells, is_named)))
        return row;
    }
    // Titles may outnumber the rows of a small table, so its width is taken from the end.
    const std::size_t width = std::max(
        whole.usual_extent, GridShape(Rows(rows_).last(std::min<std::size_t>(3, rows_.size()))).usual_extent);
    for (std::size_t row = 0; row < last; ++row) {
      if (!is_title(row, width)) return row;
    }
    return is_title(last, width) ? 0 : last;
  }

  [[nodiscard]] bool is_title(std::size_t place, std::size_t width) const {
    const GridRow& row = *rows_[place];
    if (first_name(row).ends_with(':') && row.filled() <= 2) return true;
    if (is_comment(row, file_.separator) && (row.extent() != width || file_.separator == kSpaces))
      return true;
    // A header lacks a name only for a column of row names.
    if (row.filled() + 1 == width && (row.cells[0].empty() || row.filled() > 1) && !blank_follows(place))
      return false;
    return row.filled() * 2 <= width ? row.filled() < width : row.extent() < width && blank_follows(place);
  }

  // As R writes it: each row starts with its name, and the header has no cell above that.
  [[nodiscard]] bool lacks_index_cell(std::size_t header) const {
    ankerl::unordered_dense::set<std::string_view> names;
    const std::size_t width = rows_[header]->cells.size() + 1;
    const auto fits = [&](const GridRow* row) {
      return row->cells.size() == width && names.insert(row->cells[0]).second;
    };
    const auto full = [&](const GridRow* row) { return row->extent() == width; };
    return !file_.sheet && width > 2 && below(header).size() > 2 &&
           std::ranges::all_of(below(header), fits) && std::ranges::any_of(below(header), full);
  }

  [[nodiscard]] bool is_table(std::size_t header) const {
    const GridRow& top = *rows_[header];
    if (below(header).empty()) {
      if (top.extent() > 1 && file_.separator != kSpaces && rows_.size() == 1)
        ask_layout(header, "the file has only this line");
      return false;
    }
    const GridShape body(below(header));
    const GridShape own(Rows(rows_).subspan(header, 1));
    if (body.yes_no == 1 && own.yes_no < 1 && (own.numeric < 1 || body.with_repeats > kMost)) return true;
    if (counts_from_zero(top.cells) && body.numeric < 1)
      ask_layout(header, "these may be the numbers of the columns");
    const double found = share_found_in(top, below(header));
    if (names_positions(top.cells) && found == 0 && body.crossing > 0 && body.with_repeats < kMost &&
        body.with_holes == 0)
      return false;
    const bool title_recurs = std::ranges::any_of(Rows(rows_).first(header), [&](const GridRow* row) {
      return share_found_in(*row, below(header)) == 1;
    });
    const bool numbered = own.numeric == 1 && !top.cells[0].empty();
    if (found * 3 <= 1 && !title_recurs && !numbered) return is_table_under(header, body, found);
    check_for_headless_table(header, body);
    return false;
  }

  void check_for_headless_table(std::size_t header, const GridShape& body) const {
    const bool even = body.same_width >= kNearlyAll && body.same_extent >= kMost && body.usual_extent > 1;
    if (even && body.rows > 1 && body.with_repeats > kMost &&
        (body.same_extent >= kNearlyAll || body.with_holes > 0))
      ask_layout(header, "the rows repeat values as a table's do, but this line does not look like a header");
    if (body.same_width >= kNearlyAll && body.numeric == 1 && body.with_holes > kSome)
      ask_layout(
          header,
          "the numbers have gaps between them as a table's do, but this line does not look like a header");
    if (!even || body.same_extent < kNearlyAll) return;
    const bool spaced = file_.separator == kSpaces;
    if (body.usual_extent == 2 && runs_like_baskets(below(header), 0, 1))
      ask_layout(header, "this looks like one line for each basket and item, with no header");
    if (body.rows > 1 && has_typed_columns(below(header), spaced))
      ask_layout(header,
                 "the columns differ in kind as a table's do, but this line does not look like a header");
    if (spaced) return;
    const bool telling = body.rows >= kTellingRows || (body.rows > 2 && body.numeric > 0 && body.numeric < 1);
    if (body.yes_no == 1 || (telling && body.crossing < kSome && body.recurring > kSome))
      ask_layout(
          header,
          "the values keep to their columns as a table's do, but this line does not look like a header");
  }

  // The line at `header` could be one.
  [[nodiscard]] bool is_table_under(std::size_t header, const GridShape& body, double found) const {
    const GridRow& top = *rows_[header];
    if (body.widest_extent == 1 && top.extent() == 1) {
      if (body.rows >= kTellingRows && body.recurring == 1 && body.numeric < 1)
        ask_layout(header, "this name does not come again, so it may be a header");
      return false;
    }
    if (lacks_index_cell(header) && (body.with_repeats > kSome || body.crossing < kSome)) return true;
    const bool packed = body.with_holes == 0 && body.with_repeats < kSome &&
                        body.crossing > (body.different_extents > 2 ? 0 : kSome);
    if (body.with_holes == 0 && body.different_extents > 1 && body.widest_extent > top.extent() &&
        (packed || top.extent() == 1))
      return false;
    const bool even = file_.sheet ? body.widest_extent <= top.extent() + 1
                                  : body.same_width >= kNearlyAll && body.usual_width >= top.extent() &&
                                        body.usual_extent <= top.cells.size();
    if (!even) {
      const bool columns = body.with_holes > kSome || body.yes_no > kMost || body.with_repeats > kMost ||
                           (body.crossing < kSome && body.recurring > kSome && body.same_width >= kMost);
      if (columns && top.extent() >= body.usual_extent && body.usual_extent > 1)
        ask_layout(header, "this looks like a header, but the rows differ in length");
      return false;
    }
    const bool ragged = body.same_extent < 1 - kSome || body.different_extents > 2;
    if (packed && found > 0 && ragged) return false;
    if (packed && (found > 0 || ragged)) ask_layout(header, "this may be a header or a basket");
    if (body.recurring == 0 && body.numeric == 0 && body.with_holes == 0)
      ask_layout(header, "no name comes twice, so this may be a header or a basket");
    if (file_.separator == kSpaces && body.numeric == 0 && body.with_repeats < kSome &&
        (packed || body.rows < kTellingRows))
      ask_layout(header, "this may be a header or a basket");
    return true;
  }

  // A second line of the header, such as units, stands above numbers and is none.
  void check_for_units(std::size_t header) const {
    if (below(header).size() < 4) return;
    const GridRow& second = *rows_[header + 1];
    const MissingMarks missing(options_, file_.style);
    std::size_t words_above_numbers = 0;
    for (std::size_t column = 0; column < second.cells.size(); ++column) {
      const std::string& cell = second.cells[column];
      if (looks_numeric(cell) || cell_truth(cell)) return;
      const auto number = [&](const GridRow* row) {
        return column < row->cells.size() && looks_numeric(row->cells[column]);
      };
      if (!missing.contains(cell) && !is_usual_missing_mark(cell) &&
          std::ranges::all_of(below(header + 1), number))
        ++words_above_numbers;
    }
    // Any other condition removes such a line, or is an error on it.
    const auto lets_pass = [&](const std::string& text) {
      const Condition condition = parse_condition(text);
      return condition.test == Condition::Test::not_among &&
             std::ranges::find_first_of(condition.values, second.cells) == condition.values.end();
    };
    if (words_above_numbers != 0 && share_found_in(second, below(header + 1)) == 0 &&
        std::ranges::all_of(options_.where, lets_pass)) {
      ask(header + 1, "this looks like units or a second line of the header",
          fmt::format(
              "remove it, pass over the lines above the true header with --skip, or give --layout {} to read "
              "it as a record",
              options_.basket.empty() ? "table" : "long"));
    }
  }

  // A number at the start of each basket would be taken for an item.
  void check_for_numbered_lines(std::size_t first) const {
    const Rows lines = Rows(rows_).subspan(first);
    if (const char* meaning = meaning_of_first_cells(lines, file_.separator == kSpaces)) {
      ask(first, fmt::format("each line seems to start with {}", meaning),
          fmt::format("give --layout baskets{}, with --drop column1 unless that is an item",
                      first == 0 || options_.skip ? "" : fmt::format(" --skip {}", lines[0]->line - 1)));
    }
  }

  [[nodiscard]] std::size_t comments() const {
    std::size_t count = 0;
    while (!options_.skip && count < rows_.size() && is_comment(*rows_[count], file_.separator)) ++count;
    return count;
  }

  // How many rows stand above the first basket.
  [[nodiscard]] std::size_t preamble(const GridShape& whole) const {
    if (options_.skip) return 0;
    std::size_t first = comments();
    if (first + 1 >= rows_.size()) return first;
    if (names_positions(rows_[first]->cells) && share_found_in(*rows_[first], below(first)) == 0 &&
        GridShape(below(first)).recurring > kSome &&
        !std::ranges::any_of(below(first), [](const GridRow* row) { return names_positions(row->cells); }))
      return first + 1;
    const auto has_word = [](const GridRow* row) {
      return std::ranges::any_of(
          row->cells, [](const std::string& cell) { return !cell.empty() && !looks_numeric(cell); });
    };
    if (whole.numeric < 1 && has_word(rows_[first])) {
      // SPMF's files open with such lines.
      while (first + 1 < rows_.size() && first_name(*rows_[first]).find_first_of("@%#") == 0) ++first;
      if (first > comments() && std::ranges::none_of(Rows(rows_).subspan(first), has_word)) return first;
      first = comments();
    }
    for (std::size_t row = first; row < std::min(first + 3, rows_.size() - 1); ++row) {
      if (share_found_in(*rows_[row], below(row)) > 0) break;
      const bool words_end =
          has_word(rows_[row]) && below(row).size() > 2 && std::ranges::none_of(below(row), has_word);
      const bool no_other_blanks = rows_.back() - rows_[row + 1] + 1 == std::ssize(below(row));
      const bool set_apart = blank_follows(row) && (no_other_blanks || GridShape(below(row)).recurring == 1);
      const bool names_columns =
          rows_[row]->extent() > 1 && std::ranges::all_of(rows_[row]->cells, [](const std::string& cell) {
            return cell.empty() || names_identifier(cell) || names_basket(cell) || names_item(cell) ||
                   names_several_items(cell);
          });
      if (words_end || set_apart || names_columns ||
          reads_as_prose(*rows_[row], below(row), file_.separator)) {
        ask(row, "this may be a title or a basket",
            fmt::format("give --skip {} to pass over it, or --skip 0 to keep it", rows_[row + 1]->line - 1));
      }
    }
    return first;
  }

  Heading baskets(std::size_t first) {
    if (first != 0) file_.skip_through(*rows_[first - 1]);
    return {{}, first, {}};
  }

  Heading headless_table(const GridShape& whole) {
    const std::size_t first = comments();
    Heading heading = baskets(first);
    if (first == rows_.size()) return heading;
    const std::size_t width = file_.sheet ? whole.widest_extent : rows_[first]->cells.size();
    while (heading.header.size() < width)
      heading.header.push_back(fmt::format("column{}", heading.header.size() + 1));
    for (const GridRow* row : Rows(rows_).subspan(first)) heading.first_rows.push_back(*row);
    return heading;
  }

  Heading table(std::size_t header) {
    const auto place = static_cast<std::size_t>(rows_[header] - grid_.data());
    if (has_weights(*rows_[header]) && !file_.sheet) {
      file_.style = CellStyle::verbatim;
      if (place != 0) file_.skip_through(grid_[place - 1]);
      const GridRow names = file_.sample(1).at(0);
      file_.skip_through(names);
      return {names.cells, header, {}};
    }
    Heading heading{rows_[header]->cells, header, {}};
    if (lacks_index_cell(header)) heading.header.insert(heading.header.begin(), "");
    file_.skip_through(*rows_[header]);
    for (const GridRow* row : below(header)) heading.first_rows.push_back(*row);
    return heading;
  }

  CellFile& file_;
  const ReadOptions& options_;
  Grid grid_;
  // Those that are not blank.
  std::vector<const GridRow*> rows_;
};

}  // namespace

Heading read_heading(CellFile& file, Layout layout, const ReadOptions& options) {
  return Recognizer(file, options).read(layout);
}

}  // namespace fb
