#include "io/data/row_filter.h"

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "io/escape.h"

namespace fb {
namespace {

using Test = Condition::Test;

bool starts_with_date(std::string_view text) {
  constexpr std::string_view kForm = "0000-00-00";
  return text.size() >= kForm.size() &&
         std::ranges::equal(kForm, text.substr(0, kForm.size()),
                            [](char form, char c) { return form == '0' ? is_digit(c) : c == form; });
}

// A code such as 0071 or 12E3 equals only itself.
std::optional<Rational> plain_number(std::string_view text) {
  const bool code = (text.size() > 1 && text[0] == '0' && is_digit(text[1])) ||
                    text.find_first_of("eE/") != std::string_view::npos;
  return code ? std::nullopt : cell_number(text);
}

bool meets(std::strong_ordering order, Test test) {
  switch (test) {
    case Test::below: return order < 0;
    case Test::at_most: return order <= 0;
    case Test::above: return order > 0;
    default: return order >= 0;
  }
}

template <class Element>
void keep_only(std::vector<Element>& elements, const std::vector<std::uint32_t>& rows) {
  for (std::size_t i = 0; i < rows.size(); ++i) elements[i] = elements[rows[i]];
  elements.resize(rows.size());
}

void keep_lists(Batch& batch, const std::vector<std::uint32_t>& rows) {
  std::vector<Code> codes;
  std::vector<std::uint64_t> ends;
  for (const std::uint32_t row : rows) {
    const Code* all = batch.columns[0].data();
    codes.insert(codes.end(), all + (row == 0 ? 0 : batch.list_ends[row - 1]), all + batch.list_ends[row]);
    ends.push_back(codes.size());
  }
  batch.columns[0] = std::move(codes);
  batch.list_ends = std::move(ends);
}

void keep_rows(Batch& batch, const std::vector<std::uint32_t>& rows) {
  const bool lists = !batch.list_ends.empty();
  if (lists) keep_lists(batch, rows);
  for (std::vector<Code>& codes : std::span(batch.columns).subspan(lists ? 1 : 0)) keep_only(codes, rows);
  if (batch.line_offsets.empty()) {
    batch.line_offsets = rows;
  } else {
    keep_only(batch.line_offsets, rows);
  }
  batch.rows = rows.size();
}

}  // namespace

RowFilter::RowFilter(Selection& selection, const ReadOptions& options)
    : selection_(selection), missing_(options, selection.source().style) {
  const TableSource& source = selection.source();
  for (const std::string& text : options.where) {
    const Condition condition = parse_condition(text);
    const std::size_t column = source.find(condition.column, "--where");
    if (std::ranges::contains(source.lists, column))
      fail("--where cannot test {}, which holds lists", excerpt(condition.column));
    const std::size_t slot = selection.add(column);
    Check& check = checks_.emplace_back(
        Check{text, condition, slot, {selection, slot, missing_, "--where " + excerpt(text)}});
    for (const std::string& value : condition.values)
      check.wanted.push_back(condition.orders() ? cell_number(value) : plain_number(value));
    check.seen.resize(condition.values.size());
    if (condition.orders() && !check.wanted[0] && !starts_with_date(condition.values[0])) {
      fail(
          "--where {}: {} is not a number, or a date such as 2024-03-01; each condition needs its own "
          "--where",
          excerpt(text), excerpt(condition.values[0]));
    }
  }
}

void RowFilter::stream(const TakeBatch& take, Reading& reading, const Run& run) {
  std::uint64_t blank = 0;
  std::uint64_t cut_short = 0;
  std::uint64_t filtered = 0;
  selection_.stream([&](Batch& batch) {
    const std::size_t rows = batch.rows;
    reading.rows_read += rows + batch.blank_rows;
    blank += batch.blank_rows;
    cut_short += batch.short_rows;
    for (Check& check : checks_) apply(check, batch);
    filtered += rows - batch.rows;
    take(batch);
  });
  reading.drop(blank, "as empty");
  reading.drop(filtered, "by the filter");
  if (cut_short != 0) reading.remarks.push_back(counted(cut_short, "short row") + " filled with blanks");
  for (const Check& check : checks_) {
    record_option(reading, "--where", check.text);
    for (std::size_t i = 0; i < check.seen.size(); ++i) {
      const std::string& value = check.condition.values[i];
      if (!check.condition.orders() && !check.seen[i] && !value.empty())
        run.warn(fmt::format("--where {}: no row that it tested has the value {}", excerpt(check.text),
                             excerpt(value)));
    }
  }
}

void RowFilter::apply(Check& check, Batch& batch) {
  const Dictionary& dictionary = selection_.dictionary(check.slot);
  check.verdicts.resize(dictionary.size(), Verdict::unknown);
  const std::vector<Code>& codes = batch.columns[check.slot];
  kept_.resize(batch.rows);
  std::size_t kept = 0;
  for (std::uint32_t row = 0; row < batch.rows; ++row) {
    Verdict& verdict = check.verdicts[codes[row]];
    if (verdict == Verdict::unknown) [[unlikely]] {
      const bool passes = check.condition.orders() ? is_in_order(check, codes[row], batch.line(row))
                                                   : is_among(check, dictionary.name(codes[row])) ==
                                                         (check.condition.test == Test::among);
      verdict = passes ? Verdict::passes : Verdict::fails;
    }
    kept_[kept] = row;
    kept += verdict == Verdict::passes ? 1 : 0;
  }
  kept_.resize(kept);
  if (kept != batch.rows) keep_rows(batch, kept_);
}

bool RowFilter::is_among(Check& check, std::string_view name) const {
  const std::optional<Rational> number = plain_number(name);
  const std::optional<bool> truth = cell_truth(name);
  bool found = false;
  for (std::size_t i = 0; i < check.wanted.size(); ++i) {
    const std::string& value = check.condition.values[i];
    if (value.empty()
            ? missing_.contains(name)
            : name == value || (number && number == check.wanted[i]) || (truth && truth == cell_truth(value)))
      check.seen[i] = found = true;
  }
  return found;
}

bool RowFilter::is_in_order(Check& check, Code code, std::uint64_t line) const {
  if (const std::optional<Rational>& limit = check.wanted[0]) {
    const Rational* number = check.numbers.at(code, line);
    return number != nullptr && meets(*number <=> *limit, check.condition.test);
  }
  const std::string_view name = selection_.dictionary(check.slot).name(code);
  if (missing_.contains(name)) return false;
  if (!starts_with_date(name)) {
    fail("{}: {} must be a date such as 2024-03-01 for --where {}", selection_.source().place(line),
         excerpt(name), excerpt(check.text));
  }
  // To the precision of the limit, so that a day covers all of its hours.
  std::string limit = check.condition.values[0];
  std::string moment = (std::string(name) + " 00:00:00").substr(0, limit.size());
  std::ranges::replace(limit, 'T', ' ');
  std::ranges::replace(moment, 'T', ' ');
  return meets(moment <=> limit, check.condition.test);
}

}  // namespace fb
