#include "model/supports.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "model/unknown_blanks.h"

namespace fb {
namespace {

using Cell = std::vector<std::uint32_t>;

constexpr std::uint32_t kBlank = 9;
// Attributes 0 and 1 are yes/no, and 2 has three values.
constexpr std::uint32_t kTableColumns = 3;
std::uint32_t values_of(std::uint32_t attribute) { return attribute < 2 ? 2 : 3; }

struct Example {
  Example(std::mt19937& random, std::size_t rows, bool weighted) {
    data.vocabulary.schema.add({"a"});
    data.vocabulary.schema.add({"b"});
    data.vocabulary.schema.add({"c", Attribute::Kind::open, {"x", "y", "z"}});
    data.vocabulary.items = {{0}, {1}, {2, 0}, {2, 1}, {2, 2}};
    data.blanks = {{0, {}}, {1, {}}, {2, {}}};
    for (std::size_t row = 0; row < rows; ++row) {
      Cell& cell = cells.emplace_back();
      for (std::uint32_t attribute = 0; attribute < kTableColumns; ++attribute) {
        const std::uint32_t value =
            cell.emplace_back(random() % 3 == 0 ? kBlank : random() % values_of(attribute));
        if (value == kBlank) data.blanks[attribute].rows.push_back(row);
        if (value != kBlank && (attribute == 2 || value == 1))
          data.entries.push_back(attribute == 2 ? 2 + value : attribute);
      }
      data.row_starts.push_back(data.entries.size());
      if (weighted) data.weights.emplace_back(random() % 4, 1 + random() % 3);
    }
  }

  [[nodiscard]] Rational support(const Formula& formula) const {
    Rational sum;
    for (std::size_t row = 0; row < cells.size(); ++row) {
      if (formula.holds(cells[row])) sum += data.weights.empty() ? Rational(1) : data.weights[row];
    }
    return sum;
  }

  // The quantity's value under each way to fill the blanks.
  void collect(const Quantity& quantity, std::size_t place, std::vector<Rational>& values) {
    if (place == cells.size() * kTableColumns) {
      Rational sum;
      for (const Term& term : quantity.terms)
        sum += term.coefficient * support(term.formula & quantity.condition.value_or(Formula()));
      const Rational whole = quantity.condition ? support(*quantity.condition) : 1;
      if (!whole.is_zero()) values.push_back(sum / whole);
      return;
    }
    std::uint32_t& value = cells[place / kTableColumns][place % kTableColumns];
    if (value != kBlank) return collect(quantity, place + 1, values);
    for (value = 0; value < values_of(place % kTableColumns); ++value) collect(quantity, place + 1, values);
    value = kBlank;
  }

  Dataset data;
  std::vector<Cell> cells;
};

Formula random_formula(std::mt19937& random, int depth) {
  if (depth == 0 || random() % 4 == 0) {
    const std::uint32_t attribute = random() % kTableColumns;
    return Formula(Atom{attribute, static_cast<std::uint32_t>(random() % values_of(attribute))});
  }
  const auto op = static_cast<Op>(1 + random() % 6);
  std::vector<Formula> operands(op == Op::negation ? 1 : random() % 6);
  for (Formula& operand : operands) operand = random_formula(random, depth - 1);
  return Formula::combine(op, operands, op >= Op::at_least ? random() % (operands.size() + 2) : 0);
}

TEST(Supports, MatchRowByRowEvaluation) {
  std::mt19937 random(1);
  for (const std::size_t rows : {1, 63, 64, 65, 200, 9000}) {
    const Example example(random, rows, rows % 2 == 1);
    std::vector<Formula> formulae(rows > 1000 ? 40 : 600);
    for (Formula& formula : formulae) formula = random_formula(random, 4);
    const std::vector<Rational> supports = count_supports(example.data, formulae, fb::Run());
    for (std::size_t i = 0; i < formulae.size(); ++i)
      ASSERT_EQ(supports[i], example.support(formulae[i])) << rows << " " << i;
  }
}

TEST(UnknownBlanks, MatchEveryWayToFillThem) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 1500; ++trial) {
    Example example(random, 1 + trial % 4, trial % 5 == 0);
    Quantity quantity{{{1, random_formula(random, 3)}}};
    if (trial % 3 == 1) quantity.condition = random_formula(random, 2);
    if (trial % 3 == 2) quantity.terms.push_back({Rational(-3, 2), random_formula(random, 2)});
    std::vector<Rational> values;
    example.collect(quantity, 0, values);
    const std::optional<ValueRange> range = range_over_blanks(example.data, quantity, fb::Run());
    ASSERT_EQ(range.has_value(), !values.empty()) << trial;
    if (!range) continue;
    ASSERT_EQ(range->lower, std::ranges::min(values)) << trial;
    ASSERT_EQ(range->upper, std::ranges::max(values)) << trial;
  }
}

}  // namespace
}  // namespace fb
