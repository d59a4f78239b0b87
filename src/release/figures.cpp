#include "release/figures.h"

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "io/escape.h"
#include "release/wording.h"

namespace fb {
namespace {

// More than this are a spreadsheet's floating point, whose last digits are not to be trusted.
constexpr std::uint64_t kMostDecimals = 6;

Rational percent_unit(std::uint64_t decimals) { return {1, Integer::power(10, decimals + 2)}; }

bool is_lone_percentage(std::string_view text) { return text.ends_with('%') && !text.contains('('); }

}  // namespace

FigureReader::FigureReader(const Sheet& sheet, const TableLayout& layout, const TableSpec& spec)
    : sheet_(sheet), layout_(layout), spec_(spec) {
  if (spec.percent_of == "ignore") return;
  // Spreadsheets drop zeros, so 50 beside 33.3 is 50.0.
  for (const std::size_t row : layout.body) {
    for (const TableLayout::FigureColumn& column : layout.figures) {
      const std::optional<WrittenNumber> number = parse_percentage(percentage(row, column));
      if (!number) continue;
      const std::string place = sheet.place(row, column.percent.value_or(column.column));
      if (spec.percent_of.empty()) {
        fail("{}: what is this a percentage of? Add percent_of = {}, \"total\" or \"ignore\" to {}", place,
             spec.columns.empty() ? fmt::format("[{}]", toml_string(spec.rows[0])) : R"("row", "column")",
             spec.entry);
      }
      if (!spec.rounding.rule.empty() && !spec.percent_from_true_counts) {
        fail(
            "{}: was this percentage worked out from the true counts or the rounded ones? Add percent_from = "
            "\"true\" or \"shown\" to {}",
            place, spec.entry);
      }
      std::uint64_t decimals = decimals_.value_or(0);
      while (decimals < kMostDecimals && percent_unit(decimals) > number->last_digit) ++decimals;
      decimals_ = spec.percent_decimals.value_or(decimals);
    }
  }
}

bool FigureReader::is_blank(std::size_t row) const {
  return (!layout_.status || sheet_.text(row, *layout_.status).empty()) &&
         std::ranges::all_of(layout_.figures,
                             [&](const auto& figure) { return sheet_.text(row, figure.column).empty(); });
}

std::string_view FigureReader::percentage(std::size_t row, const TableLayout::FigureColumn& column) const {
  if (column.percent) return sheet_.text(row, *column.percent);
  const std::string& text = sheet_.text(row, column.column);
  if (spec_.markers.contains(text)) return {};
  return is_lone_percentage(text) ? text : split_percentage(text).second;
}

const std::pair<std::string, std::optional<Range>>* FigureReader::find_marker(std::string_view text) const {
  auto found = spec_.markers.find(text);
  if (found == spec_.markers.end()) {
    // A marker 0 is also printed as 0.0.
    if (const auto count = parse_count(text, spec_.point_groups_thousands))
      found = spec_.markers.find(count->to_string());
  }
  return found == spec_.markers.end() ? nullptr : &*found;
}

void FigureReader::refuse_marker(std::string_view text, std::size_t row, std::size_t column) const {
  if (const std::string_view flag = split_flag(text).second; !flag.empty() && column != layout_.status) {
    fail(
        "{}: {} is a count with a flag. If the flag leaves the count as it is, add markers = {{ {} = "
        "\"shown\" }} to {}",
        sheet_.place(row, column), excerpt(text), toml_string(flag), spec_.entry);
  }
  fail(
      "{}: {} is {}. Say what it stands for with a line such as markers = {{ {} = \">=0\" }} in {}: \">=0\" "
      "is any count, "
      "\"1..4\" a small one, \"0\" an impossible cell{}",
      sheet_.place(row, column), text.empty() ? "a blank" : excerpt(text),
      column == layout_.status ? "not a known marker" : "neither a count nor a known marker",
      toml_string(text), spec_.entry,
      column == layout_.status ? ", and \"shown\" leaves the figure as it is"
                               : R"(. To leave out a whole column, add ignore = ["HEADER"])");
}

void FigureReader::read_count(std::string_view text, std::size_t row, std::size_t column,
                              Figure& figure) const {
  if (const auto* marker = find_marker(text); marker != nullptr && marker->second) {
    figure.count = *marker->second;
    figure.marked = true;
    figure.markers.push_back(marker->first);
    return;
  }
  // A flag such as "[u]" may follow the figure.
  for (const auto& [flag, meaning] : spec_.markers) {
    if (meaning || !text.ends_with(flag)) continue;
    text = trim(text.substr(0, text.size() - flag.size()));
    figure.markers.push_back(flag);
  }
  const std::optional<Integer> count = parse_count(text, spec_.point_groups_thousands);
  if (!count && !spec_.point_groups_thousands && parse_count(text, true)) {
    fail("{}: the point in {} may mark thousands or decimals. If thousands, add thousands = \".\" to {}",
         sheet_.place(row, column), excerpt(text), spec_.entry);
  }
  if (!count && (looks_like_figure(text) || (text.starts_with('-') && looks_like_figure(text.substr(1))))) {
    fail(
        "{}: {} is not a count of whole rows. To leave out a column of amounts, means or rates, add ignore = "
        "[\"HEADER\"] to {}; "
        "if it is a marker, add markers = {{ {} = \">=0\" }}",
        sheet_.place(row, column), excerpt(text), spec_.entry, toml_string(text));
  }
  if (!count) refuse_marker(text, row, column);
  if (!count->is_small()) fail("{}: a count must be below 2^62", sheet_.place(row, column));
  figure.shown = count->small();
  figure.count = {*count, *count};
}

std::optional<Range> FigureReader::read_share(std::string_view text, std::size_t row,
                                              std::size_t column) const {
  if (text.empty() || !decimals_) return std::nullopt;
  const bool below = text.starts_with('<');
  const bool above = text.starts_with('>');
  const std::optional<WrittenNumber> number = parse_percentage(text.substr(below || above ? 1 : 0));
  // A marker speaks of counts, so in the place of a percentage it says nothing.
  if (spec_.markers.contains(text) && (!number || below || above)) return std::nullopt;
  if (!number) refuse_marker(text, row, column);
  if (number->value > 1) fail("{}: a share of the rows cannot be above 100%", sheet_.place(row, column));
  if (below || above) return below ? Range{0, number->value} : Range{number->value, 1};
  const Rational unit = percent_unit(*decimals_);
  const Rational nearest = unit * (number->value / unit + Rational(1, 2)).floor();
  const Rational slack = nearest == number->value ? unit / 2 : unit;
  return Range{std::max(nearest - slack, Rational(0)), std::min(nearest + slack, Rational(1))};
}

Figure FigureReader::read(std::size_t row, const TableLayout::FigureColumn& column) const {
  const std::string& text = sheet_.text(row, column.column);
  const std::string_view share = percentage(row, column);
  Figure figure{
      column.percent && !share.empty()
          ? fmt::format("{} ({}{})", text, share, parse_percentage(share) && !share.ends_with('%') ? "%" : "")
          : text};
  if (const std::string status = layout_.status ? sheet_.text(row, *layout_.status) : ""; !status.empty()) {
    const auto marker = spec_.markers.find(status);
    if (marker == spec_.markers.end()) refuse_marker(status, row, layout_.status.value_or(0));
    figure.text += (figure.text.empty() ? "" : " ") + status;
    figure.marked = marker->second.has_value();
    figure.count = marker->second.value_or(Range{});
    figure.markers.push_back(status);
  }
  if (!figure.marked && !column.percent && !share.empty() && is_lone_percentage(text)) {
    figure.count = {0, std::nullopt};
  } else if (!figure.marked) {
    read_count(share.empty() || column.percent ? text : split_percentage(text).first, row, column.column,
               figure);
  }
  // Where a 0 hides a count, the 0% beside it was made from the 0.
  const bool made_from_marker = figure.marked && parse_count(split_percentage(text).first) == 0;
  if (!made_from_marker) figure.share = read_share(share, row, column.percent.value_or(column.column));
  return figure;
}

}  // namespace fb
