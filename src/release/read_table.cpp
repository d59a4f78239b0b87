#include "release/read_table.h"

#include <fmt/ranges.h>

#include <algorithm>

#include <ranges>
#include <set>
#include <tuple>
#include <utility>

#include "base/errors.h"
#include "io/escape.h"
#include "release/entries.h"
#include "release/figures.h"
#include "release/label_hints.h"
#include "release/sums.h"
#include "release/wording.h"

namespace fb {
namespace {

using Label = LabelledTable::Label;

// One stray space is not indentation.
constexpr std::size_t kLeastIndent = 2;

// Where a label stands to the parts that are indented from it.
enum class Wholes : std::uint8_t { above, below };

class LabelledTableReader {
 public:
  LabelledTableReader(const ReleaseSpec& release, const TableSpec& spec,
                      const std::shared_ptr<const Sheet>& sheet, Wholes wholes, const Run& run)
      : release_(release),
        spec_(spec),
        run_(run),
        wholes_(wholes),
        sheet_(*sheet),
        table_{.release = &release, .spec = &spec, .sheet = sheet, .layout = find_layout(sheet_, spec, run)},
        layout_(table_.layout),
        figures_(sheet_, layout_, spec),
        above_(spec.rows.size()),
        nests_(spec.rows.size()) {
    table_.printed = {sheet_.name(), layout_.notes, spec.rows};
    for (std::size_t k = 0; k < spec.rows.size(); ++k) {
      if (k == 0 || spec.rows[k] != spec.rows[k - 1]) table_.axes.push_back({spec.rows[k]});
      axis_of_.push_back(table_.axes.size() - 1);
    }
    row_axes_ = table_.axes.size();
    for (const std::string& attribute : spec.columns) table_.axes.push_back({attribute, true});
    numbers_.resize(table_.axes.size());
  }

  LabelledTable read() && {
    for (const std::size_t row : layout_.body) {
      for (const std::size_t column : layout_.set_aside_columns)
        table_.ledger.mark(row, column, CellUse::set_aside);
      // The numbers of the rows.
      if (layout_.header.first_column > 0)
        table_.ledger.mark(row, layout_.header.first_column - 1, CellUse::label);
    }
    for (const TableLayout::FigureColumn& figure : layout_.figures) read_headings(figure);
    for (std::size_t k = 0; k < layout_.body.size(); ++k) {
      run_.throw_if_stopped();
      read_row(layout_.body[k],
               k + 1 < layout_.body.size() ? std::optional(layout_.body[k + 1]) : std::nullopt);
    }
    for (LabelledTable::Entry& entry : table_.entries) entry.sum = is_sum(entry);
    finish_entries(table_);
    note_label_hints(table_);
    table_.printed.partial = !spec_.where.empty();
    table_.percent_decimals = figures_.percent_decimals();
    return std::move(table_);
  }

 private:
  struct Nest {
    std::size_t indent;
    std::uint32_t label;
  };

  [[nodiscard]] Label& label(std::size_t axis, std::uint32_t number) {
    return table_.axes[axis].labels[number];
  }

  [[nodiscard]] std::string renamed(const std::string& printed) const {
    const std::string plain = plain_label(printed);
    for (const std::string* spelling : {&printed, &plain}) {
      if (const auto found = spec_.rename.find(*spelling); found != spec_.rename.end()) return found->second;
    }
    return plain.empty() ? printed : plain;
  }

  [[nodiscard]] bool is_total(std::size_t axis, const std::string& text) const {
    return std::ranges::count(spec_.total_labels, text) != 0 ||
           (is_total_word(text) && !release_.explains(table_.axes[axis].attribute, text));
  }

  std::uint32_t number_of(std::size_t axis, const std::string& text, std::size_t row, std::size_t column) {
    std::vector<Label>& labels = table_.axes[axis].labels;
    const auto [known, added] = numbers_[axis].try_emplace(text, static_cast<std::uint32_t>(labels.size()));
    if (added) {
      labels.push_back({.text = text.empty() ? std::string(kBlankLabel) : text,
                        .place = sheet_.place(row, column),
                        .total = text.empty() || is_total(axis, text),
                        .row = row,
                        .column = column});
    }
    return known->second;
  }

  // A blank label beside a total is a total too.
  std::uint32_t implied_total(std::size_t axis, std::size_t row, std::size_t column) {
    const std::vector<Label>& labels = table_.axes[axis].labels;
    const auto known = std::ranges::find_if(labels, &Label::total);
    return known != labels.end() ? static_cast<std::uint32_t>(known - labels.begin())
                                 : number_of(axis, "Total", row, column);
  }

  void nest(std::size_t axis, std::uint32_t whole, std::uint32_t part) {
    if (whole != part && nested_.emplace(axis, whole, part).second) label(axis, whole).parts.push_back(part);
  }

  void read_headings(const TableLayout::FigureColumn& figure) {
    std::vector<std::uint32_t>& labels = across_.emplace_back();
    std::vector<std::string> texts;
    for (const auto& [text, row, column] : figure.headings) {
      const std::size_t axis = row_axes_ + labels.size();
      const std::optional<std::string> part = after_of_which(text);
      table_.ledger.mark(row, column, CellUse::label);
      const bool implied = text.empty() && !labels.empty() && label(axis - 1, labels.back()).total;
      labels.push_back(implied
                           ? implied_total(axis, row, column)
                           : number_of(axis, renamed(part && !part->empty() ? *part : text), row, column));
      if (!text.empty()) texts.push_back(text);
      if (labels.size() < figure.headings.size()) continue;
      if (!part) whole_column_ = labels.back();
      if (!part || !whole_column_) continue;
      nest(axis, *whole_column_, labels.back());
      label(axis, *whole_column_).partly = true;
    }
    table_.printed.column_labels.push_back(texts.empty() ? "count"
                                                         : fmt::format("{}", fmt::join(texts, ", ")));
  }

  // The label in the k-th column of labels, placed under the one that it is indented from.
  std::uint32_t read_label(std::size_t k, std::size_t row) {
    const std::size_t axis = axis_of_[k];
    const std::size_t column = layout_.label_columns[k];
    const std::optional<std::string> part = after_of_which(sheet_.text(row, column));
    const std::string text = renamed(part.value_or(sheet_.text(row, column)));
    const std::size_t indent =
        (spec_.indentation ? sheet_.indent(row, column) : 0) + (part ? kLeastIndent : 0);
    std::vector<Nest>& nests = nests_[k];
    if (wholes_ == Wholes::below && !text.empty()) {
      const std::uint32_t number = number_of(axis, text, row, column);
      for (; !nests.empty() && nests.back().indent >= indent + kLeastIndent; nests.pop_back())
        nest(axis, number, nests.back().label);
      nests.push_back({indent, number});
      return number;
    }
    while (!nests.empty() && nests.back().indent + kLeastIndent > indent) nests.pop_back();
    if (!nests.empty() && part) label(axis, nests.back().label).partly = true;
    if (!nests.empty() && (text.empty() || is_total(axis, text))) {
      // A total under a heading is that heading's. One that is only pushed to the right is everyone's.
      const std::uint32_t whole = nests.back().label;
      if (text.empty() || !figured_.contains({axis, whole})) return whole;
      nests.clear();
    }
    if (text.empty()) fail("{}: 'of which' follows no label", sheet_.place(row, column));
    const std::uint32_t number = number_of(axis, text, row, column);
    if (!nests.empty()) nest(axis, nests.back().label, number);
    nests.push_back({indent, number});
    return number;
  }

  // By axis. It stops short at a blank that cannot be filled in, as in a heading.
  std::vector<std::uint32_t> read_labels(std::size_t row, std::vector<std::string>& printed) {
    std::vector<std::uint32_t> labels;
    bool changed = false;
    for (std::size_t k = 0; k < spec_.rows.size(); ++k) {
      const std::size_t axis = axis_of_[k];
      const std::size_t column = layout_.label_columns[k];
      const std::string& text = sheet_.text(row, column);
      const bool inner = axis < labels.size();
      printed.push_back(std::string(sheet_.indent(row, column) / kLeastIndent * kLeastIndent, ' ') + text);
      table_.ledger.mark(row, column, CellUse::label);
      if (inner && (text.empty() || is_total(axis, renamed(text)))) continue;
      if (!text.empty()) {
        above_[k] = read_label(k, row);
        changed = true;
      } else if (changed && label(axis - 1, labels.back()).total) {
        above_[k] = implied_total(axis, row, column);
      } else if (changed || !above_[k] || k + 1 == spec_.rows.size()) {
        if (figures_.is_blank(row)) return labels;
        above_[k] = number_of(axis, renamed(""), row, column);
        changed = true;
      }
      const std::uint32_t number = above_[k].value_or(0);
      if (inner) nest(axis, labels.back(), number);
      labels.resize(axis + 1);
      labels[axis] = number;
    }
    return labels;
  }

  void read_row(std::size_t row, std::optional<std::size_t> next) {
    std::vector<std::string> printed;
    const std::vector<std::uint32_t> labels = read_labels(row, printed);
    const bool blank = figures_.is_blank(row);
    if (labels.size() < row_axes_) return;
    if (blank && next && !labels.empty()) {
      const std::size_t column = layout_.label_columns.back();
      const bool heads_parts =
          spec_.indentation && sheet_.indent(*next, column) >= sheet_.indent(row, column) + kLeastIndent;
      if (heads_parts || sheet_.text(row, column).empty() || after_of_which(sheet_.text(row, column)) == "")
        return;
      if (!spec_.markers.contains("") && row_axes_ == 1) {
        fail(
            "{}: {} has no figures. If it is only a heading, add ignore = [{}] to {}; if a blank hides a "
            "count, add markers = {{ \"\" = \">=0\" }}",
            sheet_.place(row, column), excerpt(sheet_.text(row, column)),
            toml_string(plain_label(sheet_.text(row, column))), spec_.entry);
      }
    }
    for (std::size_t axis = 0; axis < labels.size(); ++axis) figured_.emplace(axis, labels[axis]);

    for (std::uint32_t k = 0; k < layout_.figures.size(); ++k) {
      Figure figure = figures_.read(row, layout_.figures[k]);
      const bool exact = figure.count.exact();
      LabelledTable::Entry& entry = table_.entries.emplace_back(LabelledTable::Entry{
          labels, sheet_.place(row, layout_.figures[k].column), static_cast<std::uint32_t>(sheet_[row].line),
          row, layout_.figures[k].column, std::move(figure.count), figure.marked, std::move(figure.share),
          figure.shown});
      account_for_entry(table_, entry, layout_.figures[k], figure,
                        figures_.percentage(row, layout_.figures[k]));
      entry.labels.insert(entry.labels.end(), across_[k].begin(), across_[k].end());
      table_.printed.cells.push_back({static_cast<std::uint32_t>(table_.printed.row_labels.size()), k,
                                      std::move(figure.text), figure.marked && !exact, exact});
    }
    table_.printed.row_labels.push_back(std::move(printed));
  }

  [[nodiscard]] bool is_sum(const LabelledTable::Entry& entry) {
    for (std::size_t axis = 0; axis < entry.labels.size(); ++axis) {
      const Label& own = label(axis, entry.labels[axis]);
      const auto groups = release_.groups.find(table_.axes[axis].attribute);
      if (own.total || (!own.parts.empty() && !own.partly)) return true;
      if (groups == release_.groups.end() || !groups->second.contains(own.text)) continue;
      if (std::ranges::all_of(groups->second.at(own.text),
                              [&](const std::string& part) { return numbers_[axis].contains(part); }))
        return true;
    }
    return false;
  }

  const ReleaseSpec& release_;
  const TableSpec& spec_;
  const Run& run_;
  Wholes wholes_;
  const Sheet& sheet_;
  LabelledTable table_;
  const TableLayout& layout_;
  FigureReader figures_;
  std::size_t row_axes_ = 0;
  // By column of labels: its axis, its latest label, and the labels that the next may be indented from.
  std::vector<std::size_t> axis_of_;
  std::vector<std::optional<std::uint32_t>> above_;
  std::vector<std::vector<Nest>> nests_;
  // By column of figures: its labels.
  std::vector<std::vector<std::uint32_t>> across_;
  // The latest column that "of which" may follow.
  std::optional<std::uint32_t> whole_column_;

  // By axis.
  std::vector<StringMap<std::uint32_t>> numbers_;
  std::set<std::tuple<std::size_t, std::uint32_t, std::uint32_t>> nested_;
  // The labels that have figures of their own, each with its axis.
  std::set<std::pair<std::size_t, std::uint32_t>> figured_;
};

}  // namespace

LabelledTable read_table(const ReleaseSpec& release, const TableSpec& spec, const Run& run) {
  const auto sheet = std::make_shared<const Sheet>(spec, run);
  LabelledTable table = LabelledTableReader(release, spec, sheet, Wholes::above, run).read();
  // In accounts, a label stands below its indented parts.
  const auto is_indented = [&](std::size_t row) {
    return sheet->indent(row, table.layout.label_columns.back()) >= kLeastIndent;
  };
  if (!spec.indentation || spec.rows.empty() || std::ranges::none_of(table.layout.body, is_indented))
    return table;
  const std::optional<double> above = nesting_odds(table);
  if (above != 0 && !is_indented(table.layout.body[0])) return table;
  try {
    LabelledTable other = LabelledTableReader(release, spec, sheet, Wholes::below, run).read();
    if (nesting_odds(other) > above.value_or(0)) return other;
  } catch (const InputError&) {
    return table;
  }
  return table;
}

}  // namespace fb
