#include "release/draft.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>
#include <utility>

#include "base/errors.h"
#include "io/cells/xlsx.h"
#include "io/escape.h"
#include "io/unicode.h"
#include "release/bands.h"
#include "release/read_release.h"
#include "release/table_layout.h"
#include "release/wording.h"

namespace fb {
namespace {

using Labels = std::set<std::string>;

// Gives one name to the attributes of different tables that have the same header, or else the same labels.
class AttributeNames {
 public:
  explicit AttributeNames(bool alone) : alone_(alone) {}

  // `fallback` is for one with no header in a table that is alone. Among several, the user must name it.
  std::string name_for(const std::string& header, std::string_view fallback, const Labels& labels,
                       const std::vector<std::string>& taken) {
    const auto is_free = [&](const std::string& name) { return std::ranges::count(taken, name) == 0; };
    std::string name = plain_label(header);
    const auto known = std::ranges::find_if(labels_, [&](const auto& entry) {
      return is_free(entry.first) &&
             (name.empty() ? alike(labels, entry.second) : likeness_key(name) == likeness_key(entry.first));
    });
    if (known != labels_.end()) name = known->first;
    if (name.empty() && !alone_) return std::string(kToBeFilledIn);
    if (name.empty()) name = fallback;
    while (!is_free(name)) name += '2';
    labels_[name].insert(labels.begin(), labels.end());
    return name;
  }

 private:
  static bool alike(const Labels& a, const Labels& b) {
    const auto banded = [](const Labels& labels) {
      return std::ranges::any_of(labels, [](const std::string& label) {
        const std::optional<Band> band = parse_band(label);
        return band && band->first < band->last;
      });
    };
    return std::ranges::any_of(a, [&](const std::string& label) { return b.contains(label); }) ||
           (banded(a) && banded(b));
  }

  bool alone_;
  StringMap<Labels> labels_;
};

class TableDrafter {
 public:
  TableDrafter(TableSpec spec, AttributeNames& names, Draft& draft, const Run& run)
      : spec_(std::move(spec)), sheet_(spec_, run), names_(names), draft_(draft), run_(run) {}

  void write() {
    find_shape();
    const TableLayout layout = find_layout(sheet_, spec_, run_);
    line("\n[[table]]\nfile = {}", toml_string(spec_.file));
    if (!spec_.sheet.empty()) line("sheet = {}", toml_string(spec_.sheet));
    for (const std::string& note : layout.notes) line("# {}", excerpt_of(note));
    name_attributes(layout);
    ask_about_figures(layout);
  }

 private:
  template <class... Args>
  void line(fmt::format_string<Args...> text, Args&&... args) {
    draft_.text += fmt::format(text, std::forward<Args>(args)...) + '\n';
  }

  static std::string excerpt_of(std::string_view note) {
    std::string text;
    append_printable(text, note);
    return text;
  }

  // Counts and short markers, as opposed to words.
  [[nodiscard]] bool holds_figures(std::size_t header, std::size_t column) const {
    std::size_t figures = 0;
    std::size_t words = 0;
    for (std::size_t row = header + 1; row < sheet_.rows(); ++row) {
      const std::string& text = sheet_.text(row, column);
      if (sheet_[row].filled() < 2 || text.empty()) continue;
      if (looks_like_figure(text)) {
        ++figures;
      } else if (is_total_word(text) || parse_band(text).value_or(Band{0, 0}).first != 0 || text.size() > 4) {
        ++words;
      }
    }
    return figures > words;
  }

  [[nodiscard]] Labels labels_in(std::span<const std::size_t> rows, std::size_t column) const {
    Labels labels;
    for (const std::size_t row : rows) {
      if (!sheet_.text(row, column).empty() && !is_total_word(sheet_.text(row, column)))
        labels.insert(plain_label(sheet_.text(row, column)));
    }
    return labels;
  }

  // Labels run up to the figures. If one column of counts is left, or one is named as such, the table is
  // long.
  void find_shape() {
    spec_.percent_of = "ignore";
    const HeaderRows header = find_header(sheet_, spec_);
    const GridRow& heads = sheet_[header.first];
    const auto heads_counts = [](const std::string& text) {
      return is_count_heading(text) || folded(text) == "value" || folded(text) == "obs_value";
    };
    std::size_t first_figure = header.first_column + 1;
    if (std::ranges::count_if(heads.cells, heads_counts) == 1) {
      first_figure =
          static_cast<std::size_t>(std::ranges::find_if(heads.cells, heads_counts) - heads.cells.begin());
      spec_.value = heads.cells[first_figure];
    } else {
      // A column of nothing but markers looks like labels, but is not needed to tell the rows apart.
      while (first_figure + 1 < heads.extent() && !holds_figures(header.last, first_figure) &&
             repeats_labels(header, first_figure))
        ++first_figure;
    }
    for (std::size_t column = header.first_column; column < first_figure; ++column)
      spec_.rows.push_back(heads.cells[column]);
    std::size_t counts = 0;
    for (std::size_t column = first_figure; column < heads.extent(); ++column) {
      counts += is_percent_heading(heads.cells[column]) ? 0 : 1;
      const std::string name = folded(heads.cells[column]);
      if (name == "status" || name == "obs_status" || name == "flag" || name == "marker" || name == "symbol")
        spec_.status = heads.cells[column];
    }
    if (spec_.value.empty() && spec_.status.empty() && (counts > 1 || header.last > header.first))
      spec_.columns.emplace_back();
    header_ = header;
    // pandas names the columns' attribute in the corner, and the rows' in a row below it.
    const std::size_t below = header.last + 1;
    corner_ = !spec_.columns.empty() && below + 1 < sheet_.rows() && sheet_[below].filled() > 0 &&
              sheet_[below].extent() <= first_figure && !heads.cells[first_figure - 1].empty() &&
              sheet_.indent(below + 1, header.first_column) == 0;
    if (corner_) spec_.columns[0] = heads.cells[first_figure - 1];
  }

  // Whether the columns before this one fail to tell the rows apart.
  [[nodiscard]] bool repeats_labels(const HeaderRows& header, std::size_t column) const {
    std::set<std::vector<std::string>> seen;
    for (std::size_t row = header.last + 1; row < sheet_.rows(); ++row) {
      const std::vector<std::string>& cells = sheet_[row].cells;
      if (sheet_[row].extent() <= column) continue;
      if (cells[header.first_column].empty() ||
          !seen.emplace(cells.begin(), cells.begin() + static_cast<std::ptrdiff_t>(column)).second)
        return true;
    }
    return false;
  }

  // A heading that spans the columns of labels leaves their names to the header's last row.
  [[nodiscard]] std::size_t row_of_names(const TableLayout& layout) const {
    if (corner_) return header_.last + 1;
    const auto names_all = [&](std::size_t row) {
      return std::ranges::none_of(layout.label_columns,
                                  [&](std::size_t column) { return sheet_.text(row, column).empty(); });
    };
    const std::size_t last = find_header(sheet_, spec_).last;
    return spec_.value.empty() && !names_all(header_.first) && names_all(last) ? last : header_.first;
  }

  // Numbers that are not needed to tell the rows apart are codes or other figures, and not an attribute.
  [[nodiscard]] bool is_spare_column_of_figures(const TableLayout& layout, std::size_t column,
                                                const std::string& header) const {
    if (spec_.value.empty() || header.empty() || !holds_figures(header_.last, column)) return false;
    std::vector<std::size_t> columns = layout.label_columns;
    std::erase_if(columns,
                  [&](std::size_t other) { return other >= column && holds_figures(header_.last, other); });
    std::set<std::vector<std::string_view>> seen;
    return std::ranges::all_of(layout.body, [&](std::size_t row) {
      std::vector<std::string_view> others;
      for (const std::size_t other : columns) others.emplace_back(sheet_.text(row, other));
      return !others.empty() && seen.insert(std::move(others)).second;
    });
  }

  void name_attributes(const TableLayout& layout) {
    const std::size_t names = row_of_names(layout);
    std::vector<std::string> taken;
    std::vector<std::string> listed;
    std::vector<std::string> mapped;
    for (const std::size_t column : layout.label_columns) {
      const std::string& header = sheet_.text(names, column);
      const Labels labels = labels_in(layout.body, column);
      // Such as a unit or a year that is the same in every row.
      if (!spec_.value.empty() && labels.size() == 1 && layout.body.size() > 2 &&
          layout.label_columns.size() > 2)
        continue;
      if (is_spare_column_of_figures(layout, column, header)) continue;
      taken.push_back(names_.name_for(header, "row", labels, taken));
      listed.push_back(toml_string(taken.back()));
      mapped.push_back(toml_key(header) + " = " + listed.back());
    }
    listed.size() < layout.label_columns.size() ? line("rows = {{ {} }}", fmt::join(mapped, ", "))
                                                : line("rows = [{}]", fmt::join(listed, ", "));
    if (!spec_.value.empty()) line("value = {}", toml_string(spec_.value));
    if (!spec_.status.empty()) line("status = {}", toml_string(spec_.status));
    if (spec_.columns.empty()) return;
    Labels across;
    for (const TableLayout::FigureColumn& figure : layout.figures) {
      if (!is_total_word(figure.headings[0].text)) across.insert(plain_label(figure.headings[0].text));
    }
    line("columns = {}",
         toml_string(names_.name_for(corner_ ? sheet_.text(header_.first, layout.label_columns.back()) : "",
                                     "column", across, taken)));
  }

  void ask_about_figures(const TableLayout& layout) {
    StringMap<std::string> markers;
    std::string percent_place;
    Integer base;
    std::set<Integer> counts;
    bool any_figure = false;
    for (const std::size_t row : layout.body) {
      const std::string status = layout.status ? sheet_.text(row, *layout.status) : "";
      if (!status.empty()) markers.try_emplace(status, sheet_.place(row, layout.status.value_or(0)));
      const bool heading = std::ranges::all_of(
          layout.figures, [&](const auto& figure) { return sheet_.text(row, figure.column).empty(); });
      for (const TableLayout::FigureColumn& figure : layout.figures) {
        const auto [text, share] = split_percentage(sheet_.text(row, figure.column));
        any_figure = any_figure || looks_like_figure(text);
        if (percent_place.empty() && (figure.percent || !share.empty() || text.ends_with('%')))
          percent_place = sheet_.place(row, figure.percent.value_or(figure.column));
        if (const std::optional<Integer> count = parse_count(text)) {
          base = gcd(base, *count);
          if (!count->is_zero()) counts.insert(*count);
        } else if (!looks_like_figure(text) && status.empty() &&
                   !(heading && layout.label_columns.size() == 1)) {
          const std::string_view flag = split_flag(text).second;
          markers.try_emplace(flag.empty() ? text : flag, sheet_.place(row, figure.column));
          if (!flag.empty()) flags_.emplace(flag);
        }
      }
    }
    if (!any_figure) {
      fail("{}: this holds no counts, so it is not a published table. If it is data, summarize it first",
           sheet_.name());
    }
    ask_about_markers(markers);
    if (!percent_place.empty()) {
      line(
          R"(percent_of = "?"  # "row", "column", "total" or "ignore"; in a long table, a list of attributes)");
      draft_.questions.push_back(percent_place + ": what is this a percentage of?");
    }
    // The odds against so many multiples by chance. Few publishers round to a base that 5 does not divide.
    const double odds = std::pow(base.to_double(), static_cast<double>(counts.size()));
    const bool telling =
        base >= 3 && counts.size() > 2 && odds >= (Rational(base, 5).is_whole() ? 600 : 50'000);
    const bool said = std::ranges::any_of(layout.notes, speaks_of_rounding);
    if (!said && !telling) return;
    line(R"(rounding = "?"  # "exact", "nearest {0}" or "random {0}")", base < 3 ? Integer(5) : base);
    draft_.questions.push_back(
        said ? sheet_.name() + ": a note speaks of rounding; how are the figures rounded?"
             : fmt::format("{}: every figure is a multiple of {}; are they rounded, and how?", sheet_.name(),
                           base));
  }

  void ask_about_markers(const StringMap<std::string>& markers) {
    constexpr std::size_t kMostMarkers = 20;
    if (markers.size() > kMostMarkers) {
      fail(
          "{}: {} is one of many cells that are not counts, so this is not a table of counts. If it is data, "
          "summarize it first",
          markers.begin()->second, excerpt(markers.begin()->first));
    }
    std::vector<std::string> pairs;
    for (const auto& [marker, place] : markers) {
      pairs.push_back(fmt::format("{} = {}", toml_string(marker), toml_string(kToBeFilledIn)));
      if (flags_.contains(marker)) {
        draft_.questions.push_back(fmt::format(
            R"({}: does the flag {} leave the count as it is? Say so with markers = {{ {} = "shown" }})",
            place, excerpt(marker), toml_string(marker)));
        continue;
      }
      draft_.questions.push_back(fmt::format(
          "{}: which counts does {} stand for? Say so in a line such as markers = {{ {} = \">=0\" }}", place,
          marker.empty() ? "a blank" : excerpt(marker), toml_string(marker)));
    }
    if (!pairs.empty())
      line(R"(markers = {{ {} }}  # ">=0" is any count, "1..4" a small one, "0" an impossible cell)",
           fmt::join(pairs, ", "));
  }

  TableSpec spec_;
  Sheet sheet_;
  HeaderRows header_{};
  bool corner_ = false;
  // The markers that follow a count.
  Labels flags_;
  AttributeNames& names_;
  Draft& draft_;
  const Run& run_;
};

// A workbook's contents and notes are sheets too, so one that cannot be read is only asked about.
void add_sheets(const TableSpec& file, std::vector<TableSpec>& tables, Draft& draft, const Run& run) {
  std::error_code unreadable;
  // A pipe can be read only once.
  if (!std::filesystem::is_regular_file(file.path, unreadable)) return tables.push_back(file);
  const std::vector<std::string> sheets = visible_sheets(*open_bytes(file.path, run), file.file, run);
  if (sheets.size() < 2) return tables.push_back(file);
  for (const std::string& sheet : sheets) {
    TableSpec table = file;
    table.sheet = sheet;
    try {
      if (Sheet(table, run).rows() == 0) continue;
      AttributeNames names(true);
      Draft trial;
      TableDrafter(table, names, trial, run).write();
      tables.push_back(std::move(table));
    } catch (const InputError& error) {
      draft.text += fmt::format("# No table was found in the sheet {}.\n", excerpt(sheet));
      draft.questions.push_back(fmt::format("is it right to leave out this sheet? {}", error.what()));
    }
  }
}

}  // namespace

Draft draft_release(const std::vector<std::string>& paths, const Run& run) {
  Draft draft{
      "# A draft. Replace each \"?\", and give an attribute the same name in every table that has it.\n"
      "# A table that covers only some of the people needs a line such as: where = \"area=West\"\n",
      {},
      {}};
  std::vector<TableSpec> tables;
  for (const std::string& path : paths)
    add_sheets({.file = path, .path = path, .entry = "its release file"}, tables, draft, run);
  AttributeNames names(tables.size() == 1);
  // A first pass learns the names that later tables give.
  Draft unused;
  for (std::size_t k = 1; k < tables.size(); ++k) TableDrafter(tables[k], names, unused, run).write();
  for (const TableSpec& table : tables) TableDrafter(table, names, draft, run).write();
  if (tables.size() > 1)
    draft.questions.emplace_back(
        "do the tables cover the same people, and which of their attributes are the same?");
  if (!draft.questions.empty()) return draft;
  try {
    draft.facts = read_release(parse_release_file(draft.text, "the draft"), run);
  } catch (const InputError& error) {
    draft.questions.emplace_back(error.what());
  }
  return draft;
}

}  // namespace fb
