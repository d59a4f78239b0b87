// The linear program as the paper writes it: a column for each possible row and a row for each end of each
// fact, with none of the solver's reductions.
#pragma once

#include <Highs.h>

#include "lp/program.h"
#include "random_facts.h"

namespace fb::testing {

class Textbook {
 public:
  Textbook(const Source& source, bool whole_rows)
      : cells_(every_row(source.schema())), whole_rows_(whole_rows) {
    const std::vector<Rational> ones(cells_.size(), 1);
    if (source.unit() == Unit::share) add_row(ones, {1, 1});
    for (const Fact& fact : source.facts()) {
      const std::vector<Rational> values = by_cell(fact.quantity);
      if (!fact.share) {
        add_row(values, fact.range);
        continue;
      }
      const std::vector<Rational> among = by_cell({{{1, fact.quantity.condition.value_or(Formula())}}});
      for (const bool upper : {false, true}) {
        const std::optional<Rational>& rate = upper ? fact.range.upper : fact.range.lower;
        std::vector<Rational> excess = values;
        for (std::size_t k = 0; rate && k < excess.size(); ++k) excess[k] -= *rate * among[k];
        if (rate) add_row(excess, upper ? Range{std::nullopt, 0} : Range{0, std::nullopt});
      }
      if (whole_rows) add_row(among, {1, std::nullopt});
    }
  }

  // Its optimum is `unit` times the quantity's least value, or minus its greatest.
  [[nodiscard]] Program program(const Quantity& asked, bool upper, Integer& unit) const {
    const Fractions costs = Fractions::from(by_cell(asked));
    unit = costs.denominator;
    Program program;
    program.limits = limits_;
    program.rows = limits_.size();
    for (std::size_t k = 0; k < cells_.size(); ++k) {
      for (std::uint32_t row = 0; row < rows_.size(); ++row) {
        if (!rows_[row][k].is_zero()) program.add_entry(row, rows_[row][k]);
      }
      program.finish_column({0}, upper ? -costs.numerators[k] : costs.numerators[k]);
    }
    return program;
  }

  struct Opinion {
    bool infeasible = false;
    std::optional<double> value{};
  };

  // What HiGHS makes of that program by itself, in floating point.
  [[nodiscard]] Opinion ask_highs(const Program& program) const {
    Highs highs;
    highs.setOptionValue("output_flag", false);
    highs.setOptionValue("threads", 1);
    highs.setOptionValue("mip_rel_gap", 0.0);
    highs.setOptionValue("mip_max_nodes", 200);
    const auto end = [](const std::optional<Integer>& limit, double none) {
      return limit ? limit->to_double() : none;
    };
    for (const Limits& limits : limits_)
      highs.addRow(end(limits.lower, -kHighsInf), end(limits.upper, kHighsInf), 0, nullptr, nullptr);
    for (std::size_t k = 0; k < program.columns(); ++k) {
      std::vector<HighsInt> rows;
      std::vector<double> entries;
      program.for_each_entry(k, [&](std::uint32_t row, const Integer& entry) {
        rows.push_back(static_cast<HighsInt>(row));
        entries.push_back(entry.to_double());
      });
      highs.addCol(program.cost[k].to_double(), 0, kHighsInf, static_cast<HighsInt>(rows.size()), rows.data(),
                   entries.data());
      if (whole_rows_) highs.changeColIntegrality(static_cast<HighsInt>(k), HighsVarType::kInteger);
    }
    highs.run();
    if (highs.getModelStatus() == HighsModelStatus::kOptimal) return {false, highs.getObjectiveValue()};
    return {highs.getModelStatus() == HighsModelStatus::kInfeasible};
  }

 private:
  [[nodiscard]] std::vector<Rational> by_cell(const Quantity& quantity) const {
    std::vector<Rational> values;
    for (const Row& cell : cells_) values.push_back(FactsMaker::value_in(quantity, {cell}).value_or(0));
    return values;
  }

  void add_row(std::vector<Rational> numbers, const Range& range) {
    numbers.insert(numbers.end(), {range.lower.value_or(0), range.upper.value_or(0)});
    std::vector<Integer>& whole = rows_.emplace_back(Fractions::from(numbers).numerators);
    Limits& limits = limits_.emplace_back();
    if (range.lower) limits.lower = whole[cells_.size()];
    if (range.upper) limits.upper = whole.back();
  }

  std::vector<Row> cells_;
  bool whole_rows_;
  std::vector<std::vector<Integer>> rows_;
  std::vector<Limits> limits_;
};

}  // namespace fb::testing
