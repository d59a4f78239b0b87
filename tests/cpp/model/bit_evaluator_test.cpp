#include "model/bit_evaluator.h"

#include <gtest/gtest.h>

#include <array>
#include <random>

#include "every_target.h"

namespace fb {
namespace {

constexpr std::uint32_t kAttributes = 7;

Formula random_formula(std::mt19937& random, int depth, std::uint32_t arity) {
  if (depth == 0) return Formula(Atom{static_cast<std::uint32_t>(random() % kAttributes)});
  std::vector<Formula> operands;
  for (std::uint32_t i = 0; i < arity; ++i) {
    const Formula operand = random_formula(random, static_cast<int>(random() % depth), random() % 4);
    operands.push_back(random() % 3 == 0 ? !operand : operand);
  }
  constexpr std::array kOps{Op::all, Op::any, Op::parity, Op::at_least, Op::exactly};
  return Formula::combine(kOps.at(random() % kOps.size()), operands, arity / 2 + random() % 3);
}

// The widest formulae are taken a part of the bits at a time.
TEST(BitEvaluator, AgreesWithOneRowAtATime) {
  constexpr std::size_t kMostBits = 20'000;
  std::mt19937 random(1);
  std::vector<std::uint32_t> rows(kMostBits);
  BitMatrix atoms;
  atoms.reshape(kAttributes, kMostBits);
  atoms.clear();
  for (std::size_t r = 0; r < kMostBits; ++r) {
    rows[r] = random() % (1U << kAttributes);
    for (std::uint32_t a = 0; a < kAttributes; ++a) {
      if ((rows[r] >> a & 1) != 0) atoms.insert(a, r);
    }
  }
  BitEvaluator evaluator;
  for (int trial = 0; trial < 60; ++trial) {
    const bool wide = trial % 6 == 0;
    const Formula formula = random_formula(random, 3, wide ? 500 : random() % 5);
    const std::size_t bits = wide ? kMostBits - random() % 600 : random() % 1100;
    std::vector<bool> truth;
    for (std::uint32_t row = 0; row < 1U << kAttributes; ++row) {
      std::array<std::uint32_t, kAttributes> cell{};
      for (std::uint32_t a = 0; a < kAttributes; ++a) cell.at(a) = row >> a & 1;
      truth.push_back(formula.holds(cell));
    }
    std::vector<Word> expected(padded_words(bits));
    for (std::size_t r = 0; r < bits; ++r) expected[r / kWordBits] |= Word{truth[rows[r]]} << (r % kWordBits);
    testing::on_every_target([&] {
      const Word* found = evaluator.evaluate(formula, bits, [&](Atom atom) { return atoms[atom.attribute]; });
      EXPECT_EQ(std::vector(found, found + expected.size()), expected) << trial;
    });
  }
}

}  // namespace
}  // namespace fb
