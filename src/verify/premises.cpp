#include "verify/premises.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <set>
#include <utility>

namespace fb {
namespace {

// The same for formulae that differ only in the order of operands, or in brackets within a chain.
std::string key_of(const Formula& formula) {
  struct Part {
    Formula::Node node;
    std::vector<std::string> operands{};

    [[nodiscard]] std::string text() && {
      std::ranges::sort(operands);
      return fmt::format("{}.{}({})", std::to_underlying(node.op), node.number, fmt::join(operands, ","));
    }
  };
  std::vector<Part> stack;
  for (const Formula::Node& node : formula.nodes()) {
    Part part{node};
    if (node.op == Op::atom) part.operands.push_back(std::to_string(node.atom().attribute));
    for (std::uint32_t k = 0; k < node.operands(); ++k, stack.pop_back()) {
      Part& operand = stack.back();
      if (operand.node.op == node.op && (node.op == Op::all || node.op == Op::any || node.op == Op::parity)) {
        std::ranges::move(operand.operands, std::back_inserter(part.operands));
      } else {
        part.operands.push_back(std::move(operand).text());
      }
    }
    stack.push_back(std::move(part));
  }
  return std::move(stack.back()).text();
}

std::string key_of(const Quantity& quantity) {
  std::vector<std::string> terms;
  for (const Term& term : quantity.terms)
    terms.push_back(term.coefficient.to_string() + "*" + key_of(term.formula));
  std::ranges::sort(terms);
  return fmt::format("{}|{}", fmt::join(terms, "+"), quantity.condition ? key_of(*quantity.condition) : "");
}

struct Literal {
  Atom atom;
  bool present = true;
};

std::optional<std::vector<Literal>> literals_of(const Formula& formula) {
  std::vector<Literal> literals;
  Op last = Op::all;
  for (const Formula::Node& node : formula.nodes()) {
    if (node.op == Op::atom) {
      literals.push_back({node.atom()});
    } else if (node.op == Op::negation && last == Op::atom) {
      literals.back().present = false;
    } else if (node.op != Op::all) {
      return std::nullopt;
    }
    last = node.op;
  }
  return literals;
}

// What a budget summary promises of a set that it leaves out, which the rules put between `least` and `most`.
// `table` has the set's cells for a count of 0.
Range tolerated(const Summary& summary, const std::vector<std::pair<Item, bool>>& literals,
                const std::vector<Integer>& table, const Integer& least, const Integer& most) {
  std::set<std::uint32_t> attributes;
  std::size_t grade = 0;
  for (const auto& [item, present] : literals) {
    attributes.insert(summary.vocabulary.items[item].attribute);
    grade += summary.grades[item];
  }
  const auto tolerance = summary.tolerances.find({literals.size(), grade});
  if (attributes.size() < literals.size() || tolerance == summary.tolerances.end()) return {least, most};
  // The expected count is the first at which the even cells' product reaches the odd cells'.
  Integer expected = least;
  for (Integer last = most; expected < last;) {
    const Integer middle = (Rational(expected + last) / 2).floor();
    Integer even = 1;
    Integer odd = 1;
    for (std::size_t cell = 0; cell < table.size(); ++cell) {
      if (std::popcount((table.size() - 1) ^ cell) % 2 == 0) {
        even *= table[cell] + middle;
      } else {
        odd *= table[cell] - middle;
      }
    }
    if (even >= odd) {
      last = middle;
    } else {
      expected = middle + 1;
    }
  }
  const auto [below, above] = tolerance->second;
  return {std::max<Integer>(least, expected - below), std::min<Integer>(most, expected + above)};
}

// One cell of the table of an itemset whose proper subsets the summary stores.
std::optional<Range> cell_range(const Summary& summary, std::vector<std::pair<Item, bool>> literals) {
  constexpr std::size_t kLargestSet = 24;
  std::ranges::sort(literals);
  if (literals.size() > kLargestSet ||
      std::ranges::adjacent_find(literals, {}, &std::pair<Item, bool>::first) != literals.end())
    return std::nullopt;
  const std::size_t whole = (std::size_t{1} << literals.size()) - 1;
  std::size_t wanted = 0;
  for (std::size_t k = 0; k < literals.size(); ++k) wanted |= (literals[k].second ? std::size_t{1} : 0) << k;
  std::vector<Integer> table;
  std::optional<ItemsetTree::Node> node;
  for (std::size_t subset = 0; subset <= whole; ++subset) {
    std::vector<Item> items;
    for (std::size_t k = 0; k < literals.size(); ++k) {
      if ((subset >> k & 1) != 0) items.push_back(literals[k].first);
    }
    node = summary.sets.find(items);
    if (!node && subset != whole) return std::nullopt;
    table.emplace_back(node && subset != whole ? summary.sets.count[*node] : 0);
  }
  Range count{0, summary.shows_rare(literals.size()) ? summary.min_count - 1 : summary.rows()};
  if (node)
    count = {summary.sets.count[*node],
             (summary.count_upper.empty() ? summary.sets.count : summary.count_upper)[*node]};
  if (summary.kind == Summary::Kind::rounded) return wanted == whole ? std::optional(count) : std::nullopt;

  // Each cell is now its entry plus the set's count if it has an even number of absent items, else minus.
  for (std::size_t bit = 1; bit <= whole; bit *= 2) {
    for (std::size_t cell = 0; cell <= whole; ++cell) {
      if ((cell & bit) == 0) table[cell] -= table[cell | bit];
    }
  }
  const auto even = [&](std::size_t cell) { return std::popcount(whole ^ cell) % 2 == 0; };
  Integer least;
  Integer most = summary.rows();
  for (std::size_t cell = 0; cell <= whole; ++cell) {
    if (even(cell)) least = std::max(least, -table[cell]);
    if (!even(cell)) most = std::min(most, table[cell]);
  }
  if (!node && summary.kind == Summary::Kind::budget && literals.size() > 1)
    count = tolerated(summary, literals, table, least, most);
  if (!node && least == most) count = {least, most};
  const Rational lower = count.lower.value_or(0);
  const Rational upper = count.upper.value_or(0);
  return even(wanted) ? Range{lower + table[wanted], upper + table[wanted]}
                      : Range{table[wanted] - upper, table[wanted] - lower};
}

std::optional<Range> summary_range(const SummaryPart& part, const Schema& schema,
                                   const std::vector<Literal>& literals) {
  std::vector<std::pair<Item, bool>> items;
  for (const auto& [atom, present] : literals) {
    if (!part.saw(schema[atom.attribute])) return std::nullopt;
    const std::optional<Item> item = part.item_of(atom);
    if (!item && !part.is_rare(schema[atom.attribute], atom.value)) return std::nullopt;
    // An item that the summary does not name is in none of its sets.
    items.emplace_back(item.value_or(UINT32_MAX), present);
  }
  return cell_range(*part.summary, std::move(items));
}

// For "the attribute has one of these values", where the summary lists none of them.
std::optional<Range> unlisted_range(const SummaryPart& part, const Schema& schema, const Formula& formula) {
  const Formula::Node first = formula.nodes()[0];
  if (first.op != Op::atom) return std::nullopt;
  const Attribute& attribute = schema[first.atom().attribute];
  if (!attribute.categorical() || !part.saw(attribute)) return std::nullopt;
  std::vector<std::uint32_t> values;
  for (const Formula::Node& node : formula.nodes()) {
    if (node.op == Op::any) continue;
    if (node.op != Op::atom || node.atom().attribute != first.atom().attribute || part.item_of(node.atom()))
      return std::nullopt;
    values.push_back(node.atom().value);
  }
  return part.unlisted_rows(attribute, values);
}

}  // namespace

Premises::Premises(const Source& source) : source_(source) {
  if (source.unit() == Unit::share) totals_.emplace_back(1);
  for (const SummaryPart& part : source.summaries()) totals_.emplace_back(part.summary->rows());
  for (const Fact& fact : source.facts()) {
    facts_.emplace(key_of(fact.quantity), &fact);
    if (fact.share) conditions_.insert(key_of(fact.quantity.condition.value_or(Formula())));
    if (states_total(fact) && fact.range.exact()) totals_.push_back(fact.range.lower.value_or(0));
  }
}

std::vector<Range> Premises::stated(const Quantity& quantity, bool share, bool whole_rows) const {
  std::vector<Range> ranges;
  const bool as_share = share || quantity.condition;
  for (auto [entry, last] = facts_.equal_range(key_of(quantity)); entry != last; ++entry) {
    const Fact& fact = *entry->second;
    if (fact.share == as_share) ranges.push_back(fact.range);
    for (const Rational& total : fact.share && !as_share ? totals_ : std::vector<Rational>()) {
      auto& [lower, upper] = ranges.emplace_back(fact.range);
      if (lower) *lower *= total;
      if (upper) *upper *= total;
    }
  }
  if (as_share) return ranges;

  if (quantity.terms.size() == 1 && quantity.terms[0].coefficient == 1) {
    const Formula& formula = quantity.terms[0].formula;
    if (formula.is_true() && source_.unit() == Unit::share) ranges.push_back({1, 1});
    if (whole_rows && conditions_.contains(key_of(formula))) ranges.push_back({1, std::nullopt});
    const std::optional<std::vector<Literal>> literals = literals_of(formula);
    for (const SummaryPart& part : source_.summaries()) {
      if (const auto range = literals ? summary_range(part, source_.schema(), *literals) : std::nullopt)
        ranges.push_back(*range);
      if (const auto range = unlisted_range(part, source_.schema(), formula)) ranges.push_back(*range);
    }
  }
  const Rational step = step_of(quantity.terms);
  for (auto& [lower, upper] : ranges) {
    if (whole_rows && lower) lower = step * (*lower / step).ceil();
    if (whole_rows && upper) upper = step * (*upper / step).floor();
  }
  return ranges;
}

}  // namespace fb
