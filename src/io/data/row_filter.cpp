#include "io/data/row_filter.h"

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "io/escape.h"

namespace fb {
namespace {

using Test = Condition::Test;

// However it is written, a date has this many digits.
bool may_be_date(std::string_view text) { return std::ranges::count_if(text, is_digit) >= 4; }

// Without the time, which would take twice as long.
std::optional<Moment> parse_day(std::string_view text) {
  constexpr std::size_t kLength = 10;
  const bool timed = text.size() > kLength && (text[kLength] == ' ' || text[kLength] == 'T');
  return parse_moment(timed ? text.substr(0, kLength) : text);
}

// Databases write this for no date.
bool is_zero_date(std::string_view text) { return text.starts_with("0000-00-00"); }

// As 01/03/2024 10:00 is on 01/03/2024, whichever of the numbers is the month.
bool is_time_on(std::string_view name, std::string_view day) {
  if (!name.starts_with(day) || !may_be_date(day)) return false;
  name.remove_prefix(day.size());
  return name.starts_with(' ') && name.size() > 3 && is_digit(name[1]) && name.substr(2, 2).contains(':');
}

// A code such as 0071 or 12E3 equals only itself.
std::optional<Rational> plain_number(std::string_view text) {
  const bool code = (text.size() > 1 && text[0] == '0' && is_digit(text[1])) ||
                    text.find_first_of("eE/") != std::string_view::npos;
  return code ? std::nullopt : cell_number(text);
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
    Condition condition = parse_condition(text);
    const std::size_t column = source.find(condition.column, "--where");
    if (std::ranges::contains(source.lists, column))
      fail("--where cannot test {}, which holds lists", excerpt(condition.column));
    const std::size_t slot = selection.add(column);
    for (std::string& value : condition.values)
      value = selection.dictionary(slot).respelled(value).value_or(value);
    Check& check = checks_.emplace_back(
        Check{text, condition, slot, {selection, slot, missing_, "--where " + excerpt(text)}});
    check.in_utc = std::ranges::contains(source.in_utc, column);
    for (const std::string& value : condition.values) {
      check.wanted.push_back(condition.orders() ? cell_number(value) : plain_number(value));
      const std::optional<Moment> period = parse_moment(value);
      check.periods.push_back(period && period->whole ? period : std::nullopt);
    }
    check.seen.resize(condition.values.size());
    check.tested.rows_by_value.resize(condition.values.size() + 1);
    if (condition.orders() && !check.wanted[0] && !check.periods[0]) {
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
    reading.tested.emplace_back(check.tested).rows_by_value.pop_back();
    for (std::size_t i = 0; i < check.seen.size(); ++i) {
      const std::string& value = check.condition.values[i];
      if (check.condition.orders() || check.seen[i] || value.empty()) continue;
      if (check.saw_date && !check.periods[i] && may_be_date(value) && !is_zero_date(value))
        fail("--where {}: the column holds dates such as 2024-03-01, so write {} as one", excerpt(check.text),
             excerpt(value));
      run.warn(fmt::format("--where {}: no row that it tested has the value {}", excerpt(check.text),
                           excerpt(value)));
    }
  }
}

void RowFilter::apply(Check& check, Batch& batch) {
  const Dictionary& dictionary = selection_.dictionary(check.slot);
  check.verdicts.resize(dictionary.size(), Verdict::unknown);
  check.equals.resize(dictionary.size(), static_cast<std::uint32_t>(check.condition.values.size()));
  const std::vector<Code>& codes = batch.columns[check.slot];
  kept_.resize(batch.rows);
  std::size_t kept = 0;
  for (std::uint32_t row = 0; row < batch.rows; ++row) {
    Verdict& verdict = check.verdicts[codes[row]];
    if (verdict == Verdict::unknown) [[unlikely]] {
      const bool passes = check.condition.orders() ? is_in_order(check, codes[row], batch.line(row))
                                                   : is_among(check, codes[row], batch.line(row)) ==
                                                         (check.condition.test == Test::among);
      verdict = passes ? Verdict::passes : Verdict::fails;
    }
    ++check.tested.rows_by_value[check.equals[codes[row]]];
    kept_[kept] = row;
    kept += verdict == Verdict::passes ? 1 : 0;
  }
  kept_.resize(kept);
  check.tested.removed += batch.rows - kept;
  if (kept != batch.rows) keep_rows(batch, kept_);
}

bool RowFilter::is_among(Check& check, Code code, std::uint64_t line) const {
  const std::string_view name = selection_.dictionary(check.slot).name(code);
  const std::optional<Rational> number = plain_number(name);
  const std::optional<bool> truth = cell_truth(name);
  const bool dated = parse_day(name).has_value();
  check.saw_date = check.saw_date || dated;
  const auto matches = [&](std::size_t i) {
    const std::string& value = check.condition.values[i];
    if (value.empty()) return missing_.contains(name);
    if (name == value) return true;
    // 2011-12 may also be a code, or a school year.
    if (const std::optional<Moment>& period = check.periods[i];
        period && (dated || (!period->is_month() && may_be_date(name) && !is_zero_date(name) &&
                             !missing_.contains(name))))
      return order_in_time(check, name, *period, line) == 0;
    return (number && number == check.wanted[i]) || (truth && truth == cell_truth(value)) ||
           is_time_on(name, value);
  };
  bool found = false;
  for (std::size_t i = 0; i < check.wanted.size(); ++i) {
    if (!matches(i)) continue;
    check.seen[i] = found = true;
    check.equals[code] = static_cast<std::uint32_t>(i);
  }
  return found;
}

bool RowFilter::is_in_order(Check& check, Code code, std::uint64_t line) const {
  const auto passes = [&](std::strong_ordering order) {
    if (order == 0) check.equals[code] = 0;
    return meets(order, check.condition.test);
  };
  if (const std::optional<Rational>& limit = check.wanted[0]) {
    const Rational* number = check.numbers.at(code, line);
    return number != nullptr && passes(*number <=> *limit);
  }
  const std::string_view name = selection_.dictionary(check.slot).name(code);
  return !missing_.contains(name) && !is_zero_date(name) &&
         passes(order_in_time(check, name, check.periods[0].value_or(Moment()), line));
}

std::strong_ordering RowFilter::order_in_time(const Check& check, std::string_view name, const Moment& period,
                                              std::uint64_t line) const {
  const auto refuse = [&](std::string_view problem) {
    return InputError(fmt::format("{}: {} {} for --where {}", selection_.source().place(line), excerpt(name),
                                  problem, excerpt(check.text)));
  };
  std::optional<Moment> moment = period.has_time() ? parse_moment(name) : parse_day(name);
  if (!moment || (moment->is_month() && !period.is_month()))
    throw refuse("must be a date such as 2024-03-01");
  if (period.has_time() && !moment->has_time() && !moment->whole)
    throw refuse("must have a time such as 14:30");
  if (check.in_utc) moment->offset = std::chrono::seconds(0);
  if (period.offset && !moment->offset) throw refuse("names no time zone, so give none");
  return compare(*moment, period);
}

}  // namespace fb
