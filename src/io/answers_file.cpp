#include "io/answers_file.h"

#include <memory>
#include <utility>

#include "base/number_text.h"
#include "base/text.h"
#include "io/cells/cell_file.h"
#include "io/escape.h"
#include "io/facts_file.h"
#include "io/input.h"
#include "io/json.h"
#include "io/unicode.h"

namespace fb {
namespace {

// By column; a null or blank cell is left out.
using Record = StringMap<std::string>;

std::optional<Rational> number_in(const Record& record, std::initializer_list<std::string_view> columns) {
  for (const std::string_view column : columns) {
    const auto cell = record.find(column);
    if (cell == record.end()) continue;
    const auto number = parse_number(cell->second);
    if (!number) fail("the {} {} is not a number", column, excerpt(cell->second));
    return number->value;
  }
  return std::nullopt;
}

void add_record(const Record& record, const Origin& origin, Facts& facts) {
  const auto says = [&](std::string_view column, std::string_view word) {
    const auto cell = record.find(column);
    return cell != record.end() && equal_ignoring_case(cell->second, word);
  };
  const auto query = record.find("query");
  if (query == record.end()) fail("there is no query");
  const std::string& text = query->second;
  if (equal_ignoring_case(text, "total") && !record.contains("unit"))
    fail("this may be a spreadsheet's sum; if it is the number of rows, write true");
  Fact fact{
      bind_names(parse_quantity(text), text, [&](const Name& name) { return introduce(facts.schema, name); }),
      {number_in(record, {"lower_exact", "lower", "count_exact", "count"}),
       number_in(record, {"upper_exact", "upper", "count_exact", "count"})},
      says("unit", "share"),
      origin};
  const auto& [lower, upper] = fact.range;
  if (lower && upper && *lower > *upper) fail("the lower end is above the upper");
  if (!fact.quantity.condition) return facts.facts.push_back(std::move(fact));
  if (!record.contains("unit")) fail("a rate from `count` is rounded; give the two counts behind it");
  if (!says("condition_may_be_empty", "true")) return facts.facts.push_back(std::move(fact));
  // Stated as a rate, it would also say that its condition is not empty.
  const Formula& condition = *fact.quantity.condition;
  const auto add_end = [&](const Rational& rate, Range range) {
    facts.facts.push_back(
        {{{{1, fact.quantity.terms[0].formula & condition}, {-rate, condition}}, std::nullopt, true},
         std::move(range),
         false,
         origin});
  };
  if (lower) add_end(*lower, {0, std::nullopt});
  if (upper) add_end(*upper, {std::nullopt, 0});
}

Record json_record(std::string_view line) {
  const auto object = parse_json(line);
  if (!object.is_object()) fail("this is not a JSON object");
  Record record;
  for (const auto& [key, value] : object.items()) {
    if (value.is_primitive() && !value.is_null()) record[key] = json_text(value);
  }
  return record;
}

Record csv_record(const GridRow& header, const GridRow& row) {
  if (row.extent() > header.extent()) fail("there are more cells than the header has");
  Record record;
  for (std::size_t k = 0; k < row.extent(); ++k) {
    if (!row.cells[k].empty()) record[folded(header.cells[k])] = without_csv_guard(row.cells[k]);
  }
  return record;
}

// The number of the line that names the columns, below any title. A fact has a colon, and a header none.
std::optional<std::size_t> header_line(std::string_view text) {
  constexpr std::size_t kLookedAt = 4096;
  for (const Line& line : split_lines(text.substr(0, kLookedAt))) {
    if (trim(line.text).starts_with('#')) continue;
    const std::string words = folded(line.text);
    const auto has = [&](std::string_view column) { return words.contains(column); };
    if (has("query") && (has("lower") || has("count")) && !has(":")) return line.number;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Facts> parse_answers(std::string_view text, const std::string& name, const Run& run) {
  const auto file = std::make_shared<const std::string>(name);
  Facts facts;
  const auto add = [&](std::size_t line, const auto& read_record) {
    try {
      add_record(read_record(), {file, static_cast<std::uint32_t>(line)}, facts);
    } catch (const InputError& error) {
      fail("{}, line {}: {}", name, line, error.what());
    }
  };
  if (trim(text).starts_with('{')) {
    for (const Line& line : split_lines(text)) {
      if (!trim(line.text).empty()) add(line.number, [&] { return json_record(line.text); });
    }
  } else if (const std::optional<std::size_t> header = header_line(text)) {
    Grid grid = read_grid(open_cells(memory_stream(text), name, {}, run));
    std::erase_if(grid, [&](const GridRow& row) { return row.line < *header || row.filled() == 0; });
    for (std::size_t k = 1; k < grid.size(); ++k)
      add(grid[k].line, [&] { return csv_record(grid[0], grid[k]); });
  } else {
    return std::nullopt;
  }
  return facts;
}

}  // namespace fb
