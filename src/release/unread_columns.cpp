#include "release/unread_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "io/escape.h"
#include "release/stray_figures.h"
#include "release/tokens.h"
#include "release/wording.h"

namespace fb {
namespace {

using Entry = LabelledTable::Entry;

class ColumnAccount {
 public:
  ColumnAccount(LabelledTable& table, std::size_t column, std::span<const std::size_t> rows)
      : table_(table), sheet_(*table.sheet), column_(column), rows_(rows) {
    for (std::size_t row = table.layout.header.first; row <= table.layout.header.last; ++row) {
      if (!text(row).empty()) header_ = plain_label(text(row));
    }
  }

  void settle() {
    if (question_flags()) return;
    // Remarks are few. A column that is full, and is not headed as remarks, describes the rows.
    const bool remarks = 10 * rows_.size() < 9 * table_.printed.row_labels.size() ||
                         has_any_word(header_, "note notes comment comments remark remarks footnote");
    const bool codes = holds_codes();
    const bool limits = has_any_word(header_, "ci interval range limits iqr");
    std::set<std::string_view> seen;
    for (const std::size_t row : rows_) {
      if (codes || !seen.insert(text(row)).second) continue;
      const bool figure = holds_figure(text(row), remarks, limits);
      if (figure)
        return add(LooseEnd::Kind::unused, row, "holds figures that were not read, such as",
                   figures_advice());
    }
    for (const std::size_t row : rows_)
      table_.ledger.mark(row, column_, remarks ? CellUse::note : CellUse::label);
  }

 private:
  [[nodiscard]] const std::string& text(std::size_t row) const { return sheet_.text(row, column_); }

  static bool holds_figure(const std::string& cell, bool remark, bool limits) {
    const std::vector<TextToken> tokens = tokens_of(cell);
    const auto numbers = std::ranges::count_if(tokens, &TextToken::is_number);
    const auto words = std::ranges::count_if(tokens, &TextToken::is_word);
    if (numbers == 0) return remark && could_be_count(cell);
    // An amount or a mean gives a count away as well as a count does.
    const bool amount = numbers == 1 && words <= 1 &&
                        (tokens[0].among("£ $ € ¥") || tokens.back().among("£ $ € ¥") ||
                         (tokens[0].is_number() && !tokens[0].value && parse_percentage(tokens[0].text)));
    if (limits || amount || is_stray_figure(cell)) return true;
    return remark || numbers > words || (tokens[0].is_number() && tokens.size() == 2 && !tokens[1].capital)
               ? could_be_count(cell)
               : !figures_in_label(cell).empty();
  }

  [[nodiscard]] bool holds_codes() const {
    if (is_code_heading(header_)) return true;
    const std::optional<Integer> first = parse_count(text(rows_[0]));
    const auto rises_by = [&](int step) {
      return std::ranges::all_of(std::views::enumerate(rows_), [&](const auto& numbered) {
        return parse_count(text(std::get<1>(numbered))) == *first + Integer(step * std::get<0>(numbered));
      });
    };
    // The number of the row, or a unit of 1.
    return first && *first <= 1 && rows_.size() > 2 &&
           ((rises_by(1) && !has_any_word(header_, "rank ranking position")) || rises_by(0));
  }

  // A flag that only hidden counts have may say how small they are, and one that only zeros have may say that
  // they are not zeros.
  bool question_flags() {
    constexpr std::size_t kMostFlags = 4;
    const auto is_plain = [](const Entry& entry) { return !entry.marked && entry.shown != 0; };
    std::set<std::size_t> telling_rows;
    for (const Entry& entry : table_.entries) {
      if (!is_plain(entry)) telling_rows.insert(entry.row);
    }
    std::set<std::string_view> usual;
    for (const Entry& entry : table_.entries) {
      if (!telling_rows.contains(entry.row)) usual.insert(text(entry.row));
      if (usual.size() > kMostFlags) return false;
    }
    const bool headed = is_status_heading(header_);
    if (!headed && (usual.empty() || std::ranges::any_of(usual, [](std::string_view flag) {
                      return flag.size() > 2 || looks_like_figure(flag);
                    })))
      return false;
    std::map<std::string_view, std::string_view> by_marker;
    for (const Entry& entry : table_.entries) {
      if (is_plain(entry)) continue;
      const std::string& flag = text(entry.row);
      const bool unusual = !flag.empty() && !usual.contains(flag) && !is_stray_figure(flag);
      if (!entry.marked && unusual && (headed || usual.contains(""))) {
        add(LooseEnd::Kind::misreading, entry.row, "may say that a 0 hides a count, with",
            status_advice(flag));
        return true;
      }
      if (!entry.marked || !entry.count) continue;
      const std::optional<double> limit = upper_limit_in(flag);
      const std::string_view other =
          by_marker.try_emplace(sheet_.text(entry.row, entry.column), flag).first->second;
      const bool telling =
          limit ? !entry.count->upper || entry.count->upper->to_double() > *limit
                : (other != flag && (headed || usual.contains("")) && !looks_like_figure(flag)) ||
                      (!entry.count->upper && has_any_word(flag, "small low few primary zero nil none"));
      if (!telling) continue;
      const auto flagged =
          std::ranges::find(rows_, other, [&](std::size_t row) { return std::string_view(text(row)); });
      const std::size_t row = flag.empty() && flagged != rows_.end() ? *flagged : entry.row;
      add(LooseEnd::Kind::unused, row, "says more of a hidden count than its marker does, with",
          status_advice(text(row)));
      return true;
    }
    return false;
  }

  [[nodiscard]] std::string status_advice(const std::string& flag) const {
    if (!table_.spec->columns.empty() || header_.empty()) return "";
    return fmt::format(
        R"(To have it read, add status = {} to {}, and say what each flag means, as in markers = {{ {} = "{}" }})",
        toml_string(header_), table_.spec->entry, toml_string(flag),
        upper_limit_in(flag)
            .transform([](double limit) { return fmt::format("0..{}", limit); })
            .value_or(">=0"));
  }

  [[nodiscard]] std::string figures_advice() const {
    if (header_.empty() || !std::ranges::all_of(rows_, [&](std::size_t row) {
          return !looks_like_figure(text(row)) || parse_count(text(row));
        }))
      return "";
    return fmt::format("If they are counts too, read them in a further [[table]] with value = {}",
                       toml_string(header_));
  }

  void add(LooseEnd::Kind kind, std::size_t row, std::string_view what, std::string advice) {
    const std::string cell = cell_name(sheet_.place(row, column_));
    const auto ignored = table_.layout.ignored_columns.find(column_);
    table_.ledger.add(
        {.kind = kind,
         .where = sheet_.place(row, column_),
         .why = fmt::format("{} {} {}",
                            header_.empty() ? "a column with no header" : "the column " + excerpt(header_),
                            what, excerpt(text(row))),
         .name = ignored != table_.layout.ignored_columns.end() ? ignored->second
                 : header_.empty() ? "column " + cell.substr(5, cell.find_first_of("123456789") - 5)
                                   : header_,
         .advice = std::move(advice)});
  }

  LabelledTable& table_;
  const Sheet& sheet_;
  std::size_t column_;
  std::span<const std::size_t> rows_;
  std::string header_;
};

}  // namespace

void account_for_column(LabelledTable& table, std::size_t column, std::span<const std::size_t> rows) {
  ColumnAccount(table, column, rows).settle();
}

}  // namespace fb
