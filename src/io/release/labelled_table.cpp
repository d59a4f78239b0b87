#include "io/release/labelled_table.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <tuple>
#include <utility>

#include "base/errors.h"
#include "io/escape.h"
#include "io/release/figures.h"
#include "io/release/wording.h"
#include "model/lexer.h"

namespace fb {
namespace {

using Label = LabelledTable::Label;

// One stray space is not indentation.
constexpr std::size_t kLeastIndent = 2;

class LabelledTableReader {
 public:
  LabelledTableReader(const ReleaseSpec& release, const TableSpec& spec,
                      const std::shared_ptr<const Sheet>& sheet, const Run& run)
      : release_(release),
        spec_(spec),
        run_(run),
        sheet_(*sheet),
        table_{.spec = &spec, .sheet = sheet, .layout = find_layout(sheet_, spec, run)},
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
    for (const TableLayout::FigureColumn& figure : layout_.figures) read_headings(figure);
    for (std::size_t k = 0; k < layout_.body.size(); ++k) {
      run_.throw_if_stopped();
      read_row(layout_.body[k],
               k + 1 < layout_.body.size() ? std::optional(layout_.body[k + 1]) : std::nullopt);
    }
    for (LabelledTable::Entry& entry : table_.entries) {
      if (spec_.totals_are_sums && is_sum(entry))
        entry = {entry.labels, entry.place, entry.line, entry.row, entry.column};
    }
    refuse_repeats();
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
    if (added) labels.push_back({text, sheet_.place(row, column), is_total(axis, text)});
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
      if (text.empty() && (labels.empty() || !label(axis - 1, labels.back()).total))
        fail("{}: this column has no label here; write one, or Total if it is one",
             sheet_.place(row, figure.column));
      labels.push_back(text.empty() ? implied_total(axis, row, column)
                                    : number_of(axis, renamed(text), row, column));
      if (!text.empty()) texts.push_back(text);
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
      if (inner && (text.empty() || is_total(axis, renamed(text)))) continue;
      if (!text.empty()) {
        above_[k] = read_label(k, row);
        changed = true;
      } else if (changed && label(axis - 1, labels.back()).total) {
        above_[k] = implied_total(axis, row, column);
      } else if (changed || !above_[k] || k + 1 == spec_.rows.size()) {
        return labels;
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
    if (labels.size() < row_axes_) {
      if (blank) return;
      const auto k = static_cast<std::size_t>(std::ranges::find(axis_of_, labels.size()) - axis_of_.begin());
      fail("{}: this row has figures but no label here; write one, or Total if it is one",
           sheet_.place(row, layout_.label_columns[k]));
    }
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
          row, layout_.figures[k].column, std::move(figure.count), figure.marked, std::move(figure.share)});
      table_.ledger.mark(row, entry.column, entry.marked ? CellUse::marker : CellUse::count);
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

  void refuse_repeats() const {
    std::map<std::vector<std::uint32_t>, const LabelledTable::Entry*> seen;
    for (const LabelledTable::Entry& entry : table_.entries) {
      const auto [first, added] = seen.emplace(entry.labels, &entry);
      if (added) continue;
      fail(
          "{}: {} is counted here and in {}. If another column tells them apart, name it in rows, or keep "
          "one of its values "
          "with select = {{ HEADER = \"value\" }}, in {}",
          entry.place, excerpt(table_.describe(entry)), first->second->place, spec_.entry);
    }
  }

  const ReleaseSpec& release_;
  const TableSpec& spec_;
  const Run& run_;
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
  // By axis.
  std::vector<StringMap<std::uint32_t>> numbers_;
  std::set<std::tuple<std::size_t, std::uint32_t, std::uint32_t>> nested_;
  // The labels that have figures of their own, each with its axis.
  std::set<std::pair<std::size_t, std::uint32_t>> figured_;
};

}  // namespace

bool LabelledTable::Axis::has_total() const { return std::ranges::any_of(labels, &Label::total); }

std::string LabelledTable::describe(const Entry& entry) const {
  std::string text;
  for (std::size_t axis = 0; axis < axes.size(); ++axis)
    text.append(axis == 0 ? "" : ", ").append(axes[axis].labels[entry.labels[axis]].text);
  return text;
}

std::string LabelledTable::query_for(std::span<const std::uint32_t> labels) const {
  std::string query = spec->where.empty() ? "" : "(" + spec->where + ")";
  for (const auto& [axis, number] : std::views::zip(axes, labels)) {
    if (number >= axis.labels.size() || axis.labels[number].total) continue;
    query += fmt::format("{}{}={}", query.empty() ? "" : " & ", quoted_name(axis.attribute),
                         quoted_name(axis.labels[number].text));
  }
  return query.empty() ? "true" : query;
}

LabelledTable read_table(const ReleaseSpec& release, const TableSpec& spec, const Run& run) {
  return LabelledTableReader(release, spec, std::make_shared<const Sheet>(spec, run), run).read();
}

}  // namespace fb
