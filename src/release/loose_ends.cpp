#include "release/loose_ends.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/errors.h"

namespace fb {
namespace {

bool is_set_aside(const LooseEnd& end, const TableSpec& own, std::span<const LabelledTable> tables) {
  const bool of_workbook = end.name.starts_with("sheet ") || end.name.starts_with("chart ");
  return std::ranges::any_of(tables, [&](const LabelledTable& table) {
    return (of_workbook ? table.spec->path == own.path : table.spec->same_sheet(own)) &&
           std::ranges::contains(table.spec->ignore, end.name);
  });
}

std::string question_about(const LooseEnd& end, const TableSpec& spec) {
  std::string text = fmt::format("{}: {}", end.where, end.why);
  if (!end.advice.empty()) text += ". " + end.advice;
  if (end.name.empty()) return text;
  std::vector<std::string> names = spec.ignore;
  names.push_back(end.name);
  return fmt::format("{}. To set it aside, {} ignore = {} {} {}", text, spec.ignore.empty() ? "add" : "write",
                     toml_list(names), spec.ignore.empty() ? "to" : "in", spec.entry);
}

freqbound::Finding finding_of(const LooseEnd& end, const LabelledTable& table) {
  freqbound::Finding finding{.lower = end.count.value_or(0),
                             .upper = end.count,
                             .verdict = freqbound::Safety::exposed,
                             .kind = freqbound::Exposure::left_in_file,
                             .argument = fmt::format("{}: {}", end.where, end.why),
                             .where = end.where};
  if (!end.entry) return finding;
  const LabelledTable::Entry& entry = table.entries.at(*end.entry);
  finding.hidden = entry.marked;
  if (!table.spec->where.empty()) finding.cell.push_back({"where", table.spec->where});
  for (std::size_t axis = 0; axis < table.axes.size(); ++axis) {
    const LabelledTable::Label& label = table.axes[axis].labels[entry.labels[axis]];
    if (!label.total) finding.cell.push_back({table.axes[axis].attribute, label.text});
  }
  finding.query = table.query_for(entry.labels);
  return finding;
}

}  // namespace

void settle_loose_ends(std::span<const LabelledTable> tables, Release& release) {
  // Tables that share a sheet share its notes.
  std::set<std::pair<std::string_view, std::string_view>> seen;
  for (const LabelledTable& table : tables) {
    for (const LooseEnd& end : table.ledger.loose_ends()) {
      if (!seen.emplace(end.where, end.why).second) continue;
      if (is_set_aside(end, *table.spec, tables)) {
        release.assumptions.push_back(
            fmt::format("set aside, although a reader has it: {}: {}", end.where, end.why));
        continue;
      }
      std::string question = question_about(end, *table.spec);
      if (end.kind == LooseEnd::Kind::misreading) fail("{}", question);
      if (end.kind == LooseEnd::Kind::doubt) release.doubts.push_back(question);
      release.questions.push_back(std::move(question));
      if (end.kind == LooseEnd::Kind::unused) release.unused.push_back({end.where, end.why});
      if (end.kind == LooseEnd::Kind::left_in_file) release.left_in_files.push_back(finding_of(end, table));
    }
  }
}

}  // namespace fb
