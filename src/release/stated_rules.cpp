#include "release/stated_rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <set>

#include "io/escape.h"
#include "release/stray_figures.h"
#include "release/sums.h"
#include "release/tokens.h"
#include "release/wording.h"

namespace fb {
namespace {

using Entry = LabelledTable::Entry;

void add_question(LabelledTable& table, LooseEnd end, LooseEnd::Kind kind, std::string why,
                  std::string advice) {
  end.kind = kind;
  end.why = std::move(why);
  end.advice = std::move(advice);
  table.ledger.add(std::move(end));
}

bool allows_more(const Range& range, double limit) {
  return !range.upper || range.upper->to_double() > limit;
}

// The different figures above 0, of the totals or of the other cells.
std::set<std::int64_t> figures_of(const LabelledTable& table, bool sums) {
  std::set<std::int64_t> figures;
  for (const Entry& entry : table.entries) {
    if (entry.count && entry.sum == sums && entry.shown > 0) figures.insert(*entry.shown);
  }
  return figures;
}

std::int64_t common_divisor(const std::set<std::int64_t>& figures) {
  return std::ranges::fold_left(figures, std::int64_t{0},
                                [](std::int64_t a, std::int64_t b) { return std::gcd(a, b); });
}

void question_rounding(LabelledTable& table, const std::string& note, const LooseEnd& at) {
  const TableSpec& spec = *table.spec;
  for (const double base : rounding_bases_in(note)) {
    if (base <= spec.rounding.base.to_double() ||
        (spec.total_rounding && base == spec.total_rounding->base.to_double()))
      continue;
    const auto rounded = [&](bool sums) {
      const std::int64_t divisor = common_divisor(figures_of(table, sums));
      return divisor > 0 && std::fmod(static_cast<double>(divisor), base) == 0;
    };
    const std::string why =
        fmt::format("the note {} speaks of rounding to multiples of {}", excerpt(note), base);
    if (rounded(false) || rounded(true)) {
      return add_question(
          table, at, LooseEnd::Kind::misreading,
          fmt::format("{}, which the {} are", why, rounded(false) ? "figures" : "totals"),
          fmt::format(R"(If that is how they are rounded, add {0} = "nearest {1}", or "random {1}", to {2})",
                      rounded(false) ? "rounding" : "total_rounding", base, spec.entry));
    }
    if (!has_any_word(note, "percentage percentages rate rates") &&
        std::ranges::any_of(table.entries, [&](const Entry& entry) {
          return entry.shown > 0 && std::fmod(static_cast<double>(*entry.shown), base) == 0;
        })) {
      return add_question(table, at, LooseEnd::Kind::misreading, why + ", which only some figures are",
                          "Give the rows or columns of each rule a [[table]] with its own rounding");
    }
  }
}

// By how the totals bear on the idea that no hidden count is above the limit: nothing if they do not.
std::optional<bool> totals_agree(const LabelledTable& table, double limit) {
  std::optional<bool> agree;
  for (const auto& [axis, own] : std::views::enumerate(table.axes)) {
    const auto total = std::ranges::find_if(own.labels, &LabelledTable::Label::total);
    if (total == own.labels.end()) continue;
    const Lines lines(table, static_cast<std::size_t>(axis));
    const LineSums parts = lines.sum(own.finest());
    for (const auto& [sum, whole] :
         std::views::zip(parts, lines[static_cast<std::size_t>(total - own.labels.begin())])) {
      if (whole.cells == 0 || whole.open > 0 || sum.open == 0) continue;
      if (whole.least > sum.most + limit * sum.open) return false;
      agree = true;
    }
  }
  return agree;
}

void question_limit(LabelledTable& table, const std::string& note, const LooseEnd& at) {
  const std::optional<double> limit = upper_limit_in(note);
  // Then some hidden counts are not small.
  if (!limit ||
      has_any_word(
          note,
          "secondary complementary consequential further additional another others protect reveal either"))
    return;
  const auto mentions = [&](const std::string& marker) {
    const std::vector<TextToken> tokens = tokens_of(marker);
    return tokens.size() == 1 && tokens[0].kind != TextToken::Kind::sign ? has_any_word(note, tokens[0].text)
           : marker.empty() ? has_any_word(note, "blank blanks empty")
                            : note.contains(marker);
  };
  const std::string* loose = nullptr;
  for (const auto& [marker, range] : table.spec->markers) {
    if (!range || !table.markers_seen.contains(marker)) continue;
    if (allows_more(*range, *limit) && (loose == nullptr || mentions(marker))) loose = &marker;
    // The note speaks of this one.
    if (!allows_more(*range, *limit) && range->upper->to_double() > 0) return;
  }
  if (loose == nullptr || !(mentions(*loose) || speaks_of_hiding(note)) ||
      !totals_agree(table, *limit).value_or(mentions(*loose)))
    return;
  add_question(
      table, at, LooseEnd::Kind::unused,
      fmt::format(
          "the note {} tells a reader that a hidden count is at most {}, which the meaning of {} does not",
          excerpt(note), *limit, excerpt(*loose)),
      fmt::format(R"(If that is so, write {} = "0..{}", or "1..{}", among the markers)", toml_string(*loose),
                  *limit, *limit));
}

// Whole percentages and thousands look like counts.
void question_unit(LabelledTable& table, const std::string& note, const LooseEnd& at) {
  if (speaks_of_thousands(note)) {
    return add_question(table, at, LooseEnd::Kind::misreading,
                        fmt::format("{} says that the figures are not counts of single rows", excerpt(note)),
                        "Only counts can be read");
  }
  if (table.percent_decimals || !has_any_word(note, "% percent percentage percentages prozent")) return;
  for (std::size_t axis = 0; axis < table.axes.size(); ++axis) {
    const std::vector<CellSum> sums =
        table.axes.size() == 1 ? std::vector{grand_total(table)} : margins(table, axis);
    const auto is_hundred = [](const CellSum& sum) {
      return sum.exact() && std::abs(sum.least - 100) <= sum.cells / 2.0;
    };
    if (std::ranges::any_of(sums, is_hundred) &&
        std::ranges::count_if(sums, is_hundred) + 1 >= std::ranges::count_if(sums, &CellSum::exact)) {
      return add_question(
          table, at, LooseEnd::Kind::misreading,
          fmt::format("{} speaks of percentages, and the figures that were read as counts add up to 100",
                      excerpt(note)),
          "Percentages are read where they have a % sign, or a column of their own beside the counts");
    }
  }
}

// "<5" or "120 bp" is no mere sign. A whole number such as 0 or -9 is.
void question_markers(LabelledTable& table) {
  for (const auto& [marker, place] : table.markers_seen) {
    const std::optional<Range>& range = table.spec->markers.at(marker);
    const std::optional<double> limit = upper_limit_in(marker);
    const auto numbers =
        tokens_of(marker) | std::views::filter(&TextToken::is_number) | std::ranges::to<std::vector>();
    const bool code = parse_count(marker.substr(marker.starts_with('-') ? 1 : 0)).has_value();
    if (numbers.empty() || code || plain_label(marker).empty()) continue;
    const TextToken& last = numbers.back();
    const bool used = !range  ? !limit && table.has_footnote(last.text)
                      : limit ? !allows_more(*range, *limit)
                      : marker.starts_with('>')
                          ? range->lower && last.value && range->lower->to_double() >= *last.value
                          : last.value == 0 || (last.value && !allows_more(*range, *last.value)) ||
                                table.has_footnote(last.text);
    if (used) continue;
    const std::string_view flag = split_flag(marker).second;
    add_question(
        table, {.where = place, .why = "", .name = "marker " + marker}, LooseEnd::Kind::unused,
        fmt::format("the marker {} holds a figure, which its meaning leaves out", excerpt(marker)),
        limit ? fmt::format(R"(To use it, write {} = "0..{}", or "1..{}", among the markers)",
                            toml_string(marker), *limit, *limit)
        : flag.empty()
            ? ""
            : fmt::format(
                  R"(If it is a count with a flag, write {} = "shown" in its place among the markers)",
                  toml_string(flag)));
  }
}

void question_coarser_totals(LabelledTable& table) {
  const TableSpec& spec = *table.spec;
  if (spec.total_rounding || spec.rounding.slack.is_zero()) return;
  const std::set<std::int64_t> totals = figures_of(table, true);
  const std::int64_t base = common_divisor(totals);
  const std::int64_t cells = common_divisor(figures_of(table, false));
  if (cells == 0 || base <= cells || std::pow(base / cells, totals.size()) < 1000) return;
  const Entry& first = *std::ranges::find_if(table.entries, &Entry::sum);
  add_question(table, {.where = first.place, .why = ""}, LooseEnd::Kind::misreading,
               fmt::format("every total is a multiple of {}", base),
               fmt::format(R"(Say how the totals are rounded, as in total_rounding = "nearest {}", in {})",
                           base, spec.entry));
}

// A total that is more than the printed figures tells of the hidden ones.
void question_sums_of_shown(LabelledTable& table) {
  for (std::size_t axis = 0; table.spec->totals_are_sums && axis < table.axes.size(); ++axis) {
    const std::vector<LabelledTable::Label>& labels = table.axes[axis].labels;
    const auto line_of = [&](const Entry& entry) {
      std::vector<std::uint32_t> line = entry.labels;
      line[axis] = 0;
      return line;
    };
    std::map<std::vector<std::uint32_t>, double> sums;
    for (const Entry& entry : table.entries) {
      if (labels[entry.labels[axis]].finest)
        sums[line_of(entry)] += static_cast<double>(entry.shown.value_or(0));
    }
    for (const Entry& entry : table.entries) {
      const auto sum =
          labels[entry.labels[axis]].total && entry.shown ? sums.find(line_of(entry)) : sums.end();
      if (sum == sums.end() || sum->second == static_cast<double>(*entry.shown)) continue;
      return add_question(table, {.where = entry.place, .why = "", .name = "totals"}, LooseEnd::Kind::unused,
                          fmt::format("the total {} is not the sum of the figures shown, which is {}",
                                      *entry.shown, sum->second),
                          R"(If it is the true total, write totals = "true")");
    }
  }
}

}  // namespace

void question_stated_rules(LabelledTable& table, const std::string& note, const LooseEnd& at) {
  question_rounding(table, note, at);
  question_limit(table, note, at);
  question_unit(table, note, at);
}

void question_declared_rules(LabelledTable& table) {
  question_markers(table);
  question_coarser_totals(table);
  question_sums_of_shown(table);
}

}  // namespace fb
