#include "release/table_layout.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <ranges>
#include <span>
#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "io/escape.h"
#include "io/unicode.h"
#include "release/wording.h"

namespace fb {
namespace {

bool begins_note(std::string_view text) {
  const std::string lower = folded(text);
  return lower.starts_with("source") || lower.starts_with("note") || lower.starts_with('#') ||
         lower.starts_with('*') || lower.starts_with('[') || lower.ends_with(':') ||
         lower.find('=') < lower.find_first_of("<>");
}

class LayoutFinder {
 public:
  LayoutFinder(const Sheet& sheet, const TableSpec& spec, const Run& run)
      : sheet_(sheet),
        spec_(spec),
        run_(run),
        header_(find_header(sheet, spec)),
        first_body_(header_.last + 1) {}

  TableLayout find() && {
    for (std::size_t k = 0; k < spec_.rows.size(); ++k)
      layout_.label_columns.push_back(spec_.row_headers.empty() ? header_.first_column + k
                                                                : named_column(spec_.row_headers[k]));
    past_labels_ = spec_.rows.empty() ? header_.first_column : std::ranges::max(layout_.label_columns) + 1;
    spec_.columns.empty() ? find_long_columns() : find_wide_columns();
    if (layout_.figures.empty()) {
      fail("{}: no column of counts follows the {} of labels that {} names", sheet_.name(),
           counted(spec_.rows.size(), "column"), spec_.entry);
    }
    layout_.header = header_;
    find_body();
    return std::move(layout_);
  }

 private:
  [[nodiscard]] std::size_t named_column(const std::string& header) const {
    for (std::size_t row = header_.first; row <= header_.last; ++row) {
      if (const auto column = column_headed(sheet_[row], header)) return *column;
    }
    fail("{}, line {}: no column is headed {}, as {} expects; the headers are {}", sheet_.name(),
         sheet_[header_.first].line, excerpt(header), spec_.entry,
         fmt::join(sheet_[header_.first].cells, ", "));
  }

  [[nodiscard]] bool ignored(std::string_view label) const {
    return std::ranges::count(spec_.ignore, plain_label(label)) != 0;
  }

  [[nodiscard]] bool holds_percentages(std::size_t column) const {
    for (std::size_t row = header_.first; row <= header_.last; ++row) {
      if (is_percent_heading(sheet_.text(row, column))) return true;
    }
    for (std::size_t row = header_.last + 1; row < sheet_.rows(); ++row) {
      const std::string& text = sheet_.text(row, column);
      if (looks_like_figure(text)) return text.ends_with('%');
    }
    return false;
  }

  // It has percentages with their signs, and a count.
  [[nodiscard]] bool has_base(std::size_t column) const {
    const auto any = [&](auto test) {
      return std::ranges::any_of(std::views::iota(header_.last + 1, sheet_.rows()),
                                 [&](std::size_t row) { return test(sheet_.text(row, column)); });
    };
    return any([](const std::string& text) { return text.ends_with('%'); }) &&
           any([](const std::string& text) { return parse_count(text) > Integer(0); });
  }

  // Every row of figures has one here too, or a marker, as in a column of totals.
  [[nodiscard]] bool is_full(std::size_t column) const {
    return holds_counts(column) &&
           std::ranges::all_of(std::views::iota(header_.last + 1, sheet_.rows()), [&](std::size_t row) {
             return !looks_like_figure(sheet_.text(row, column - 1)) || !sheet_.text(row, column).empty();
           });
  }

  [[nodiscard]] bool holds_counts(std::size_t column) const {
    for (std::size_t row = header_.last + 1; row < sheet_.rows(); ++row) {
      const std::string& text = sheet_.text(row, column);
      if (looks_like_figure(text) || (!text.empty() && spec_.markers.contains(text))) return true;
    }
    return false;
  }

  void find_long_columns() {
    if (!spec_.status.empty()) layout_.status = named_column(spec_.status);
    std::vector<std::size_t> counts;
    std::optional<std::size_t> percent;
    for (std::size_t column = past_labels_; column < sheet_[header_.first].extent(); ++column) {
      const std::string& header = sheet_.text(header_.first, column);
      if (column == layout_.status || ignored(header) || spec_.select.contains(header)) continue;
      if (!holds_percentages(column)) counts.push_back(column);
      if (holds_percentages(column) && !percent) percent = column;
      if (holds_percentages(column) && spec_.percent_of == "ignore")
        layout_.set_aside_columns.push_back(column);
    }
    // A last column of remarks or means is not the counts.
    while (counts.size() > 1 &&
           (!holds_counts(counts.back()) || names_statistic(sheet_.text(header_.first, counts.back()))))
      counts.pop_back();
    // Percentages alone, with their base in a row of its own.
    if (counts.empty() && percent && has_base(*percent))
      counts.push_back(*std::exchange(percent, std::nullopt));
    const auto is_headed = [&](std::size_t column) {
      return is_count_heading(sheet_.text(header_.first, column));
    };
    if (std::ranges::count_if(counts, is_headed) == 1) std::erase_if(counts, std::not_fn(is_headed));
    if (spec_.value.empty() && counts.empty()) return;
    const std::size_t value = spec_.value.empty() ? counts.back() : named_column(spec_.value);
    layout_.figures.push_back({value, percent});
    if (!spec_.value.empty()) return;
    const std::string& header = sheet_.text(header_.first, value);
    const bool headless = counts.size() == 1 && (looks_like_figure(header) || spec_.markers.contains(header));
    if (headless) first_body_ = header_.first;
    if (counts.size() > 1 && first_body_ < sheet_.rows() &&
        looks_like_figure(sheet_.text(first_body_, counts[counts.size() - 2]))) {
      run_.warn(
          fmt::format("{}: only the last column, {}, is read as counts; if the header holds an attribute, "
                      "add columns = \"NAME\" to {}",
                      sheet_.name(), excerpt(header), spec_.entry));
    }
  }

  void find_wide_columns() {
    std::vector<std::size_t> rows;
    std::size_t width = 0;
    for (std::size_t row = header_.first; row <= header_.last; ++row) {
      width = std::max(width, sheet_[row].extent());
      if (sheet_[row].extent() > past_labels_ && !is_measure_row(sheet_[row], past_labels_))
        rows.push_back(row);
    }
    // An upper row of merged cells ends early, and so was taken for a title.
    while (rows.size() < spec_.columns.size() && header_.first > 0 &&
           sheet_[header_.first - 1].extent() > past_labels_)
      rows.insert(rows.begin(), --header_.first);
    if (rows.size() < spec_.columns.size()) {
      fail("{}, line {}: the header has {} of labels, but {} names {}", sheet_.name(),
           sheet_[header_.first].line, counted(rows.size(), "row"), spec_.entry,
           counted(spec_.columns.size(), "attribute"));
    }
    rows.erase(rows.begin(), rows.end() - static_cast<std::ptrdiff_t>(spec_.columns.size()));
    std::vector<TableLayout::Heading> headings(rows.size());
    bool after_counts = false;
    for (std::size_t column = past_labels_; column < width; ++column) {
      if (holds_percentages(column) && !ignored(sheet_.text(header_.last, column)) && !has_base(column)) {
        if (spec_.percent_of == "ignore") layout_.set_aside_columns.push_back(column);
        if (std::exchange(after_counts, false)) {
          layout_.figures.back().percent = column;
        } else if (spec_.percent_of != "ignore") {
          fail(
              "{}: these percentages do not follow a column of counts; to leave them out, add percent_of = "
              "\"ignore\" to {}",
              sheet_.place(header_.last, column), spec_.entry);
        }
        continue;
      }
      // A blank heading repeats the one to its left, as under a merged cell, until a row above changes.
      bool changed = false;
      for (std::size_t k = 0; k < rows.size(); ++k) {
        const std::string& text = sheet_.text(rows[k], column);
        if (text.empty() && !changed) continue;
        changed = changed || k + 1 == rows.size() || text != headings[k].text;
        headings[k] = {text, rows[k], column};
      }
      const auto left_out =
          std::ranges::find_if(headings, [&](const auto& heading) { return ignored(heading.text); });
      if (left_out != headings.end()) layout_.ignored_columns[column] = plain_label(left_out->text);
      after_counts = changed && !spec_.select.contains(headings.back().text) && left_out == headings.end();
      if (after_counts) layout_.figures.push_back({column, std::nullopt, headings});
      if (!changed) unheaded_.push_back(column);
    }
    if (rows.size() == 1 && !layout_.figures.empty() && is_full(width)) {
      layout_.figures.push_back({width, std::nullopt, {{"", rows[0], width}}});
      ++width;
    }
    width_ = width;
  }

  [[nodiscard]] bool has_entry(std::size_t row) const {
    return (layout_.status && !sheet_.text(row, *layout_.status).empty()) ||
           std::ranges::any_of(layout_.figures,
                               [&](const auto& figure) { return !sheet_.text(row, figure.column).empty(); });
  }

  // Below the last number, a row is still part of the table if it reads as labels and markers.
  [[nodiscard]] bool continues_table(std::size_t row) const {
    constexpr std::size_t kLongestMarker = 12;
    constexpr std::ptrdiff_t kMostSpacesInLabel = 3;
    const auto entries = [&](auto test) {
      return std::ranges::all_of(layout_.figures,
                                 [&](const auto& figure) { return test(sheet_.text(row, figure.column)); });
    };
    const std::string& first = sheet_.text(row, spec_.rows.empty() ? past_labels_ : layout_.label_columns[0]);
    if (has_entry(row) && entries([&](const std::string& text) { return spec_.markers.contains(text); }))
      return true;
    if (sheet_[row].filled() == 0 || begins_note(first)) return false;
    if (has_entry(row)) return entries([](const std::string& text) { return text.size() <= kLongestMarker; });
    const bool labelled =
        layout_.label_columns.size() > 1 && !sheet_.text(row, layout_.label_columns.back()).empty();
    return labelled || (spec_.markers.contains("") && std::ranges::count(first, ' ') <= kMostSpacesInLabel);
  }

  void find_body() {
    std::size_t end = first_body_;
    for (std::size_t row = first_body_; row < sheet_.rows(); ++row) {
      const bool numbers = std::ranges::any_of(layout_.figures, [&](const auto& figure) {
        return looks_like_figure(sheet_.text(row, figure.column));
      });
      const std::string& first = sheet_.text(row, 0);
      if (numbers && !(row > end && begins_note(first) && first.find(':') != std::string::npos))
        end = row + 1;
    }
    while (end < sheet_.rows() && continues_table(end)) ++end;
    std::vector<std::pair<std::size_t, std::string>> selection;
    for (const auto& [header, value] : spec_.select) selection.emplace_back(named_column(header), value);
    layout_.set_aside_columns.append_range(selection | std::views::keys);
    for (std::size_t row = 0; row < sheet_.rows(); ++row) {
      if (sheet_[row].filled() == 0) continue;
      const auto holds_row = [&](const auto& run) {
        return sheet_[row].line >= run.first && sheet_[row].line <= run.second;
      };
      const auto label = std::ranges::find_if(
          layout_.label_columns, [&](std::size_t column) { return ignored(sheet_.text(row, column)); });
      if (row > header_.last && !spec_.line_runs.empty() &&
          std::ranges::none_of(spec_.line_runs, holds_row)) {
        layout_.outside.push_back(row);
      } else if (row < header_.first || row >= end) {
        layout_.outside.push_back(row);
        const auto cells = std::span(sheet_[row].cells).first(sheet_[row].extent());
        layout_.notes.push_back(fmt::format(
            "{}", fmt::join(std::ranges::find_if_not(cells, &std::string::empty), cells.end(), ", ")));
      } else if (row < first_body_ ||
                 (first_body_ != header_.first && sheet_[row].cells == sheet_[header_.first].cells)) {
        continue;
      } else if (!std::ranges::all_of(selection, [&](const auto& wanted) {
                   return sheet_.text(row, wanted.first) == wanted.second;
                 })) {
        layout_.unselected_rows.push_back(row);
      } else if (label != layout_.label_columns.end()) {
        layout_.ignored_rows[plain_label(sheet_.text(row, *label))].push_back(row);
      } else {
        refuse_stray_figures(row);
        layout_.body.push_back(row);
      }
    }
    if (layout_.body.empty())
      fail("{}: no rows of figures follow the header on line {}", sheet_.name(), sheet_[header_.first].line);
  }

  // An unquoted 1,204 is two cells, and shifts all that follow.
  void refuse_stray_figures(std::size_t row) const {
    std::vector<std::size_t> columns = unheaded_;
    for (std::size_t column = std::max(width_, sheet_[header_.first].extent()); column < sheet_[row].extent();
         ++column)
      columns.push_back(column);
    for (const std::size_t column : columns) {
      if (looks_like_figure(sheet_.text(row, column)))
        fail(
            "{}: this figure has no heading; if a cell before it holds the separator, put that cell in "
            "quotes",
            sheet_.place(row, column));
    }
  }

  const Sheet& sheet_;
  const TableSpec& spec_;
  const Run& run_;
  HeaderRows header_;
  std::size_t first_body_;
  std::size_t past_labels_ = 0;
  std::size_t width_ = 0;
  std::vector<std::size_t> unheaded_;
  TableLayout layout_;
};

}  // namespace

TableLayout find_layout(const Sheet& sheet, const TableSpec& spec, const Run& run) {
  return LayoutFinder(sheet, spec, run).find();
}

}  // namespace fb
