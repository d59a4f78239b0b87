// A header's names do not come again below it, and a table's values keep to their columns. A basket's items
// come again, in any position, packed to the left. Each rule here rests on those two observations.
#include "io/data/recognition.h"

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "io/data/column_names.h"
#include "io/data/column_values.h"
#include "io/data/condition.h"
#include "io/data/first_basket.h"
#include "io/data/first_lines.h"
#include "io/data/grid_shape.h"
#include "io/data/header_evidence.h"
#include "io/data/layouts.h"

namespace fb {
namespace {

constexpr std::size_t kMostTitles = 30;

class Recognizer {
 public:
  Recognizer(CellFile& file, const ReadOptions& options)
      : file_(file), options_(options), lines_(file, options) {}

  Heading read(Layout layout) {
    const std::size_t sampled = lines_.grid.empty() ? 0 : lines_.grid.back().end_offset;
    if (lines_.rows.empty() && layout != Layout::baskets && file_.text->peek(sampled + 1).size() > sampled)
      fail("{}: the first {} are blank; pass over them with --skip, or give --layout baskets", file_.name,
           counted(lines_.grid.size(), "line"));
    if (lines_.rows.empty()) return {};
    if (layout == Layout::baskets) return baskets(lines_.comments());
    const GridShape whole(lines_.rows);
    if (options_.no_header) return headless_table(whole);
    const std::size_t header = find_header(whole);
    if (has_weights(*lines_.rows[header])) return table(header);
    if (layout != Layout::automatic) {
      if (options_.layout == Layout::automatic) check_for_units(header);
      return table(header);
    }
    if (!is_table(header)) return baskets(find_first_basket(lines_, whole));
    if (GridShape(lines_.below(header)).yes_no < 1 && !lacks_index_cell(header) &&
        reads_as_record(lines_.rows[header]->cells, lines_.below(header)))
      ask_layout(header, "this line looks like the records below it, not like a header");
    check_for_units(header);
    return table(header);
  }

 private:
  static bool has_weights(const GridRow& row) { return std::ranges::contains(row.cells, kWeightColumn); }
  [[noreturn]] void ask_layout(std::size_t row, std::string_view doubt) const {
    lines_.ask(
        row, doubt,
        fmt::format(
            "give --layout table if this line is a header, --no-header if it is a table's first record, or "
            "--layout baskets if each line is a basket (with --skip {} to pass over this one)",
            lines_.rows[row]->next_line - 1));
  }

  [[nodiscard]] std::size_t find_header(const GridShape& whole) const {
    if (options_.skip) return 0;
    const std::size_t last = std::min(kMostTitles, lines_.rows.size() - 1);
    for (std::size_t row = 0; row <= last; ++row) {
      const auto is_named = [&](const std::string& cell) {
        return equal_ignoring_case(cell, options_.basket);
      };
      if (has_weights(*lines_.rows[row]) ||
          (!options_.basket.empty() && std::ranges::any_of(lines_.rows[row]->cells, is_named)))
        return row;
    }
    // Titles may outnumber the rows of a small table, so its width is taken from the end.
    const std::size_t width = std::max(
        whole.usual_extent,
        GridShape(Rows(lines_.rows).last(std::min<std::size_t>(3, lines_.rows.size()))).usual_extent);
    for (std::size_t row = 0; row < last; ++row) {
      if (!is_title(row, width)) return row;
    }
    return is_title(last, width) ? 0 : last;
  }

  [[nodiscard]] bool is_title(std::size_t place, std::size_t width) const {
    const GridRow& row = *lines_.rows[place];
    if (row.first_name().ends_with(':') && row.filled() <= 2) return true;
    if (lines_.is_comment(row) && (row.extent() != width || file_.separator == kSpaces)) return true;
    // A header lacks a name only for a column of row names.
    if (row.filled() + 1 == width && (row.cells[0].empty() || row.filled() > 1) &&
        !lines_.blank_follows(place))
      return false;
    return row.filled() * 2 <= width ? row.filled() < width
                                     : row.extent() < width && lines_.blank_follows(place);
  }

  // As R writes it: each row starts with its name, and the header has no cell above that.
  [[nodiscard]] bool lacks_index_cell(std::size_t header) const {
    ankerl::unordered_dense::set<std::string_view> names;
    const std::size_t width = lines_.rows[header]->cells.size() + 1;
    const auto fits = [&](const GridRow* row) {
      return row->cells.size() == width && names.insert(row->cells[0]).second;
    };
    const auto full = [&](const GridRow* row) { return row->extent() == width; };
    return !file_.sheet && width > 2 && lines_.below(header).size() > 2 &&
           std::ranges::all_of(lines_.below(header), fits) && std::ranges::any_of(lines_.below(header), full);
  }

  [[nodiscard]] bool is_table(std::size_t header) const {
    const GridRow& top = *lines_.rows[header];
    if (lines_.below(header).empty()) {
      if (top.extent() > 1 && file_.separator != kSpaces && lines_.rows.size() == 1)
        ask_layout(header, "the file has only this line");
      return false;
    }
    const GridShape body(lines_.below(header));
    const GridShape own(Rows(lines_.rows).subspan(header, 1));
    if (body.yes_no == 1 && own.yes_no < 1 && (own.numeric < 1 || body.with_repeats > kMost)) return true;
    if (counts_from_zero(top.cells) && body.numeric < 1)
      ask_layout(header, "these may be the numbers of the columns");
    const double found = share_found_in(top, lines_.below(header));
    if (names_positions(top.cells) && found == 0 && body.crossing > 0 && body.with_repeats < kMost &&
        body.with_holes == 0)
      return false;
    const bool title_recurs = std::ranges::any_of(Rows(lines_.rows).first(header), [&](const GridRow* row) {
      return share_found_in(*row, lines_.below(header)) == 1;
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
    if (body.usual_extent == 2 && runs_like_baskets(lines_.below(header), 0, 1))
      ask_layout(header, "this looks like one line for each basket and item, with no header");
    if (body.rows > 1 && has_typed_columns(lines_.below(header), spaced))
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
    const GridRow& top = *lines_.rows[header];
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
    if (lines_.below(header).size() < 4) return;
    const GridRow& second = *lines_.rows[header + 1];
    const MissingMarks missing(options_, file_.style);
    std::size_t words_above_numbers = 0;
    for (std::size_t column = 0; column < second.cells.size(); ++column) {
      const std::string& cell = second.cells[column];
      if (looks_numeric(cell) || cell_truth(cell)) return;
      const auto number = [&](const GridRow* row) {
        return column < row->cells.size() && looks_numeric(row->cells[column]);
      };
      if (!missing.contains(cell) && !is_usual_missing_mark(cell) &&
          std::ranges::all_of(lines_.below(header + 1), number))
        ++words_above_numbers;
    }
    // Any other condition removes such a line, or is an error on it.
    const auto lets_pass = [&](const std::string& text) {
      const Condition condition = parse_condition(text);
      return condition.test == Condition::Test::not_among &&
             std::ranges::find_first_of(condition.values, second.cells) == condition.values.end();
    };
    if (words_above_numbers != 0 && share_found_in(second, lines_.below(header + 1)) == 0 &&
        std::ranges::all_of(options_.where, lets_pass)) {
      lines_.ask(
          header + 1, "this looks like units or a second line of the header",
          fmt::format(
              "remove it, pass over the lines above the true header with --skip, or give --layout {} to read "
              "it as a record",
              options_.basket.empty() ? "table" : "long"));
    }
  }

  Heading baskets(std::size_t first) {
    if (first != 0) file_.skip_through(*lines_.rows[first - 1]);
    return {{}, first, {}};
  }

  Heading headless_table(const GridShape& whole) {
    const std::size_t first = lines_.comments();
    Heading heading = baskets(first);
    if (first == lines_.rows.size()) return heading;
    const std::size_t width = file_.sheet ? whole.widest_extent : lines_.rows[first]->cells.size();
    while (heading.header.size() < width)
      heading.header.push_back(fmt::format("column{}", heading.header.size() + 1));
    for (const GridRow* row : Rows(lines_.rows).subspan(first)) heading.first_rows.push_back(*row);
    return heading;
  }

  Heading table(std::size_t header) {
    const auto place = static_cast<std::size_t>(lines_.rows[header] - lines_.grid.data());
    if (has_weights(*lines_.rows[header]) && !file_.sheet) {
      file_.style = CellStyle::verbatim;
      if (place != 0) file_.skip_through(lines_.grid[place - 1]);
      const GridRow names = file_.sample(1).at(0);
      file_.skip_through(names);
      return {names.cells, header, {}};
    }
    Heading heading{lines_.rows[header]->cells, header, {}};
    if (lacks_index_cell(header)) heading.header.insert(heading.header.begin(), "");
    file_.skip_through(*lines_.rows[header]);
    for (const GridRow* row : lines_.below(header)) heading.first_rows.push_back(*row);
    return heading;
  }

  CellFile& file_;
  const ReadOptions& options_;
  FirstLines lines_;
};

}  // namespace

Heading read_heading(CellFile& file, Layout layout, const ReadOptions& options) {
  return Recognizer(file, options).read(layout);
}

}  // namespace fb
