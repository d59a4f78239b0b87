#include "io/listing/supports.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ranges>

#include "base/errors.h"
#include "base/number_text.h"
#include "base/string_map.h"
#include "base/text.h"
#include "io/cells/cell_text.h"
#include "io/escape.h"

namespace fb {
namespace {

using Form = WrittenNumber::Form;

// A double that was printed in full is still wrong by its own rounding, which this covers.
constexpr std::uint64_t kTrustedOneIn = 1'000'000'000'000'000;

// The value is within `error` of the truth.
struct Support {
  WrittenNumber written;
  Rational error;
  // Of the first itemset that has it.
  std::size_t set;
};

std::size_t significant_digits(const WrittenNumber& number) {
  return (number.value / number.last_digit).floor().to_string().size();
}

// Programs drop trailing zeros, so 0.3 among 0.25 and 0.35 means 0.30. The file was rounded either to the
// most places or to the most digits that it shows, and the coarser of the two is safe.
void set_errors(std::vector<Support>& supports) {
  Rational finest = 1;
  std::size_t digits = 0;
  for (const Support& support : supports) {
    finest = std::min(finest, support.written.last_digit);
    digits = std::max(digits, significant_digits(support.written));
  }
  for (Support& support : supports) {
    const WrittenNumber& number = support.written;
    if (number.form == Form::fraction) continue;
    const Rational by_digits = number.last_digit / Integer::power(10, digits - significant_digits(number));
    support.error = std::max(finest, by_digits) / 2 + number.value.abs() / kTrustedOneIn;
  }
}

struct Ranges {
  std::vector<std::uint64_t> lower, upper;
  // The first support that no count fits, and why.
  const Support* misfit = nullptr;
  std::string reason;
};

Ranges ranges_in(SupportUnit unit, const std::vector<Support>& supports, const Listing& listing) {
  Ranges ranges;
  for (const Support& support : supports) {
    const WrittenNumber& number = support.written;
    const bool count = unit == SupportUnit::count && number.form != Form::percent;
    const bool percent = unit == SupportUnit::percent && number.form != Form::percent;
    const Rational scale = count ? Rational(1) : Rational(listing.rows, percent ? 100 : 1);
    const Rational error = count ? Rational(0) : support.error;
    const Integer lower = ((number.value - error) * scale).ceil();
    const Integer upper = ((number.value + error) * scale).floor();
    if (lower > listing.rows) {
      ranges.reason = fmt::format("is more than all {}; check --rows", counted(listing.rows, "row"));
    } else if (lower > upper) {
      ranges.reason = fmt::format("is no whole number out of {}; check --rows", counted(listing.rows, "row"));
    } else if (upper < listing.min_count) {
      ranges.reason = fmt::format("is below the minimum count {}; check --source-min-count",
                                  grouped_text(listing.min_count));
    } else {
      ranges.lower.push_back(static_cast<std::uint64_t>(std::max<Integer>(lower, listing.min_count).small()));
      ranges.upper.push_back(static_cast<std::uint64_t>(std::min<Integer>(upper, listing.rows).small()));
      continue;
    }
    ranges.misfit = &support;
    break;
  }
  return ranges;
}

SupportUnit choose_unit(const std::vector<Support>& supports, const Listing& listing) {
  const auto all = [&](auto holds) { return std::ranges::all_of(supports, holds, &Support::written); };
  if (all([](const WrittenNumber& number) { return number.form == Form::percent; }))
    return SupportUnit::percent;
  if (all([](const WrittenNumber& number) { return number.form == Form::whole; })) return SupportUnit::count;
  if (!all([](const WrittenNumber& number) { return number.value <= 1; })) {
    if (!all([](const WrittenNumber& number) { return number.value.is_whole(); }))
      return SupportUnit::percent;
    fail("{}: the supports may be counts or percentages; say which with --source-unit", listing.name);
  }
  const bool percent = ranges_in(SupportUnit::percent, supports, listing).misfit == nullptr;
  if (percent && ranges_in(SupportUnit::share, supports, listing).misfit == nullptr)
    fail("{}: the supports may be shares or percentages; say which with --source-unit", listing.name);
  return percent ? SupportUnit::percent : SupportUnit::share;
}

// NaN if it is no number.
double real_of(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? value : NAN;
}

}  // namespace

std::optional<std::uint64_t> implied_rows(std::span<const std::string> counts,
                                          std::span<const std::string> supports) {
  // pandas keeps ten decimals in JSON, and spreadsheets fifteen digits.
  constexpr double kSlack = 1e-10;
  // Up to here a quotient of doubles tells one number of rows from the next.
  constexpr double kMostRowsToInfer = 1e13;
  if (counts.empty() || supports.empty()) return std::nullopt;
  const auto largest =
      static_cast<std::size_t>(std::ranges::max_element(supports, {}, real_of) - supports.begin());
  const double share = real_of(supports[largest]);
  const double rows = std::round(real_of(counts[largest]) / share);
  if (!(share > 0 && share <= 1 && rows >= 1 && rows <= kMostRowsToInfer)) return std::nullopt;
  const double slack = std::min(kSlack, share / rows / 100);
  for (const auto& [count, support] : std::views::zip(counts, supports)) {
    if (!(std::abs(real_of(count) / rows - real_of(support)) <= slack)) return std::nullopt;
  }
  return static_cast<std::uint64_t>(rows);
}

bool counts_fit(std::span<const std::string> counts, std::span<const std::string> supports,
                std::uint64_t rows) {
  return !counts.empty() && std::ranges::all_of(std::views::zip(counts, supports), [&](const auto& cells) {
    const auto count = number_within_limits(std::get<0>(cells));
    const auto support = number_within_limits(std::get<1>(cells));
    if (!count || !count->value.is_whole()) return false;
    // Above 1 it is no share, and so no evidence.
    return !support || support->value > 1 ||
           (count->value / rows - support->value).abs() <=
               support->last_digit / 2 + Rational(1, kTrustedOneIn);
  });
}

std::vector<std::string> counts_adding_up(std::span<const std::string> supports, std::uint64_t rows,
                                          std::uint64_t total) {
  const auto all = static_cast<double>(rows);
  std::vector<std::string> counts;
  for (const std::string& support : supports) {
    const double count = std::round(real_of(support) * all);
    if (count / all != real_of(support) || count < 0 || count > all) return {};
    total -= static_cast<std::uint64_t>(count);
    counts.push_back(std::to_string(static_cast<std::uint64_t>(count)));
  }
  if (total != 0) return {};
  return counts;
}

void read_supports(std::span<const std::string> supports, std::optional<SupportUnit> unit, Listing& listing,
                   const Run& run) {
  StringMap<std::uint32_t> numbers;
  std::vector<Support> distinct;
  for (std::size_t set = 0; set < supports.size(); ++set) {
    if (!numbers.try_emplace(supports[set], static_cast<std::uint32_t>(distinct.size())).second) continue;
    std::optional<WrittenNumber> number = number_within_limits(supports[set]);
    if (!number)
      fail("{}:{}: the support {} is not a number", listing.name, listing.lines[set], excerpt(supports[set]));
    distinct.push_back({std::move(*number), 0, set});
  }
  set_errors(distinct);
  const SupportUnit chosen = unit ? *unit : choose_unit(distinct, listing);
  const char* const unit_name = chosen == SupportUnit::count   ? "count"
                                : chosen == SupportUnit::share ? "share"
                                                               : "percentage";
  const Ranges ranges = ranges_in(chosen, distinct, listing);
  if (ranges.misfit != nullptr) {
    fail("{}:{}: the support {}, read as a {}, {}{}", listing.name, listing.lines[ranges.misfit->set],
         excerpt(supports[ranges.misfit->set]), unit_name, ranges.reason, unit ? "" : " and --source-unit");
  }
  for (const std::string& support : supports) {
    const std::uint32_t number = numbers.at(support);
    listing.lower.push_back(ranges.lower[number]);
    listing.upper.push_back(ranges.upper[number]);
  }
  run.note(fmt::format("{}: {}, with supports read as {}s{}", listing.name,
                       counted(supports.size(), "itemset"), unit_name,
                       ranges.lower == ranges.upper ? "" : ", which are rounded and so stand for ranges"));
}

}  // namespace fb
