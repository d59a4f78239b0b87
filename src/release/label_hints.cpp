#include "release/label_hints.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace fb {
namespace {

// The columns that are not read, but sort the rows into a few kinds, such as levels of geography.
std::vector<std::size_t> sorting_columns(const LabelledTable& table) {
  constexpr std::size_t kMostKinds = 60;
  const std::vector<std::size_t>& body = table.layout.body;
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < (*table.sheet)[table.layout.header.last].extent(); ++column) {
    std::set<std::string_view> kinds;
    const bool few = std::ranges::all_of(body, [&](std::size_t row) {
      kinds.insert(table.sheet->text(row, column));
      return table.ledger.use(row, column) == CellUse::unused &&
             kinds.size() <= std::min(kMostKinds, body.size() / 2);
    });
    if (few && kinds.size() > 1) columns.push_back(column);
  }
  return columns;
}

// "Sex" of "Sex: Female".
std::string_view prefix_of(std::string_view label) {
  const std::size_t end = std::min({label.find(':'), label.find(" - "), label.find('_'), label.find('=')});
  return end == std::string_view::npos ? "" : label.substr(0, end);
}

}  // namespace

void note_label_hints(LabelledTable& table) {
  const Sheet& sheet = *table.sheet;
  const std::vector<std::size_t> sorting = sorting_columns(table);
  std::vector<bool> figured(sheet.rows());
  for (const LabelledTable::Entry& entry : table.entries) figured[entry.row] = true;
  for (LabelledTable::Axis& axis : table.axes) {
    const LabelledTable::Label* before = nullptr;
    for (LabelledTable::Label& label : axis.labels) {
      const std::string& text = sheet.text(label.row, label.column);
      const std::size_t indent = sheet.indent(label.row, label.column);
      const bool capitals = std::ranges::none_of(text, [](char c) { return c >= 'a' && c <= 'z'; });
      const bool bullet =
          text.find_first_of("-.*>") == 0 || text.starts_with("\u2022") || text.starts_with("\u2013");
      label.style = fmt::format("{}{:d}{:d}", indent, capitals, bullet);
      const LabelledTable::Label* previous = std::exchange(before, &label);
      if (previous == nullptr ? !prefix_of(text).empty()
                              : prefix_of(text) != prefix_of(sheet.text(previous->row, previous->column)))
        label.heading = prefix_of(text);
      if (axis.across || label.row == 0) continue;
      const std::size_t above = label.row - 1;
      if (above > table.layout.header.last &&
          (!figured[above] || indent >= sheet.indent(above, label.column) + 2))
        label.heading = sheet.text(above, table.layout.label_columns[0]);
      std::vector<std::size_t> columns = sorting;
      if (table.spec->rows[0] == axis.attribute && table.layout.label_columns[0] != label.column)
        columns.push_back(table.layout.label_columns[0]);
      for (const std::size_t column : columns) {
        const std::string& kind = sheet.text(label.row, column);
        label.style += kind;
        if (column < label.column && !kind.empty() && kind != sheet.text(above, column)) label.heading = kind;
      }
    }
  }
}

}  // namespace fb
