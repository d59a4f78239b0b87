#include "io/data/bins.h"

#include <algorithm>
#include <ranges>

#include "base/errors.h"
#include "base/number_text.h"
#include "io/data/table_source.h"
#include "io/escape.h"
#include "model/bin_labels.h"

namespace fb {

std::optional<FittedBins> Bins::fit(std::vector<std::pair<Rational, std::uint64_t>> numbers) {
  if (wanted == 0) return std::nullopt;
  if (numbers.empty()) fail("--bins: the column {} holds no numbers", excerpt(column));
  std::ranges::sort(numbers);
  std::uint64_t left = 0;
  for (const auto& [number, rows] : numbers) left += rows;
  // A bin ends where it comes nearest to an equal share of the rows that no earlier bin took.
  std::uint64_t in_bin = 0;
  for (std::size_t i = 0; i < numbers.size() && cuts.size() + 1 < wanted; ++i) {
    const auto& [number, rows] = numbers[i];
    if (in_bin > 0 && number != numbers[i - 1].first &&
        (2 * in_bin + rows) * (wanted - cuts.size()) > 2 * left) {
      cuts.push_back(number);
      left -= std::exchange(in_bin, 0);
    }
    in_bin += rows;
  }
  if (cuts.empty()) cuts.push_back(numbers.back().first);

  const auto values = std::views::keys(numbers);
  FittedBins fitted{.wanted = wanted, .whole = std::ranges::all_of(values, &Rational::is_whole)};
  for (const Rational& cut : cuts) {
    const auto [first, last] =
        std::ranges::equal_range(numbers, cut, {}, &std::pair<Rational, std::uint64_t>::first);
    FittedBins::Cut& known = fitted.cuts.emplace_back(cut);
    if (first != numbers.begin()) known.below = std::prev(first)->first;
    for (auto same = first; same != last; ++same) known.rows += same->second;
  }
  return fitted;
}

std::size_t Bins::bin_of(const Rational& number) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(cuts, number) - cuts.begin());
}

std::string Bins::text() const { return column + "=" + cuts_text(cuts); }

Bins parse_bins(const std::string& text) {
  const auto refuse = [&](std::string_view problem) {
    fail("--bins {}: {}; write age=18,40,65 for cuts, or age:4 for four bins of equal size", excerpt(text),
         problem);
  };
  const std::size_t sign = text.find_last_of("=:");
  if (sign == std::string::npos || sign == 0) refuse("it needs a column and its bins");
  Bins bins{clean_cell(text.substr(0, sign), CellStyle::csv)};
  for (const std::string& word : split_names(text.substr(sign + 1))) {
    const std::optional<WrittenNumber> number = parse_number(word);
    if (!number) refuse(excerpt(word) + " is not a number");
    bins.cuts.push_back(number.value_or(WrittenNumber{}).value);
  }
  if (std::ranges::adjacent_find(bins.cuts, std::greater_equal<>()) != bins.cuts.end())
    refuse("the cuts must rise");
  if (bins.cuts.size() >= Bins::kMaxBins)
    refuse(fmt::format("a column may have at most {} bins", Bins::kMaxBins));
  if (text[sign] == '=') return bins;
  const Rational count = bins.cuts[0];
  if (bins.cuts.size() != 1 || !count.is_whole() || count < 2 || count > Bins::kMaxBins)
    refuse(fmt::format("the number of bins must be from 2 to {}", Bins::kMaxBins));
  return {bins.column, {}, static_cast<std::size_t>(count.numerator().small())};
}

}  // namespace fb
