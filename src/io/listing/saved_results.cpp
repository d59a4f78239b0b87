#include "io/listing/saved_results.h"

#include <algorithm>
#include <ranges>
#include <vector>

#include "base/errors.h"
#include "base/text.h"
#include "io/cells/scanner.h"
#include "io/data/arrow_column.h"
#include "io/listing/itemset_text.h"

namespace fb {
namespace {

[[noreturn]] void fail_itemsets(std::string_view name) {
  fail(
      "{} lists itemsets, not rows, so mine or bound it as it is: as a CSV file, or through Python's `load`. "
      "If "
      "it is data, give --layout",
      name);
}

[[noreturn]] void fail_rules(std::string_view name) {
  fail(
      "{} lists association rules, not rows, so use the data that they came from; if it is data, give "
      "--layout",
      name);
}

// Whatever separates them: a header that is laid out for people has only spaces.
std::vector<std::string> header_cells(std::string_view line) {
  const bool spaced = line.find_first_of(",;\t|") == std::string_view::npos;
  const auto within_cell = [&](char, char next) {
    return !std::string_view(spaced ? " " : ",;\t|").contains(next);
  };
  std::vector<std::string> cells;
  for (const auto part : line | std::views::chunk_by(within_cell)) {
    std::string cell(part.begin(), part.end());
    std::erase_if(cell, [](char c) { return std::string_view(",;|\"").contains(c); });
    cells.emplace_back(trim(cell));
  }
  return cells;
}

// A cell that opens as Python or R prints a set, a list or a tuple.
bool has_printed_set(std::string_view line) {
  return std::ranges::any_of(header_cells(line), [](const std::string& cell) {
    return cell.starts_with("frozenset(") || cell.find_first_of("{[") == 0 || cell.starts_with("('");
  });
}

// SPMF's `a ==> b #SUP: 5 #CONF: 0.5`, and Borgelt's `b <- a (10, 80)`.
bool is_rule_line(std::string_view line) {
  return (line.contains(" ==> ") && line.contains("#SUP:")) ||
         (line.contains(" <- ") && line.contains(" (") && trim(line).ends_with(')'));
}

bool all_lines(std::span<const Line> lines, bool (*test)(std::string_view)) {
  return std::ranges::any_of(lines, test, &Line::text) && std::ranges::all_of(lines, [&](const Line& line) {
           return test(line.text) || is_remark(trim(line.text));
         });
}

}  // namespace

std::string results_sample(ByteStream& text) {
  std::string sample(text.peek(kResultsSampleBytes));
  if (sample.size() == kResultsSampleBytes) sample.resize(whole_lines_length(sample));
  // The marks that tell a list of results are ASCII, in whatever encoding the file is.
  std::erase_if(sample, [](char c) { return c == '\0' || static_cast<unsigned char>(c) >= 0x80; });
  return sample;
}

bool has_itemset_lines(std::span<const Line> lines) {
  return all_lines(lines,
                   [](std::string_view line) { return is_json_itemset(line) || split_itemset_line(line); });
}

void refuse_saved_results(std::string_view name, std::span<const std::string> columns, bool has_sets) {
  const auto has = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::find_first_of(columns, words, equal_ignoring_case) != columns.end();
  };
  const bool sides = (has({"antecedents", "antecedent"}) && has({"consequents", "consequent"})) ||
                     (has({"lhs"}) && has({"rhs"})) || (has({"rules", "rule"}) && has({"lift"}));
  if (sides && (has_sets || has({"support", "confidence", "lift"}))) fail_rules(name);
  // Data may well have a count beside its baskets, but hardly a support.
  if (has({"itemsets", "itemset"}) ? has({"support", "count", "freq", "frequency"})
                                   : has_sets && has({"support", "freq"}))
    fail_itemsets(name);
}

void refuse_saved_results(std::string_view name, ByteStream& text) {
  const std::string sample = results_sample(text);
  const std::vector<Line> lines = split_lines(sample);
  if (all_lines(lines, is_rule_line)) fail_rules(name);
  if (has_itemset_lines(lines)) fail_itemsets(name);
  for (std::size_t line = 0; line < std::min(lines.size(), kMostLinesAboveHeader); ++line) {
    refuse_saved_results(name, header_cells(lines[line].text),
                         line + 1 < lines.size() && has_printed_set(lines[line + 1].text));
  }
}

void refuse_saved_results(ArrowArrayStream& stream) {
  ArrowSchema schema{};
  // The reader reports a stream that fails.
  if (stream.release == nullptr || stream.get_schema(&stream, &schema) != 0) return;
  std::vector<std::string> columns;
  bool has_sets = false;
  for (const ArrowSchema* column : std::span(schema.children, static_cast<std::size_t>(schema.n_children))) {
    columns.emplace_back(column->name != nullptr ? column->name : "");
    has_sets = has_sets || ArrowColumn::is_list(*column);
  }
  schema.release(&schema);
  try {
    refuse_saved_results("the data frame", columns, has_sets);
  } catch (const InputError&) {
    // As the reader would, however it ends.
    stream.release(&stream);
    throw;
  }
}

}  // namespace fb
