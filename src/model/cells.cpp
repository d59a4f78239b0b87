#include "model/cells.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "base/errors.h"
#include "model/truth_table.h"

namespace fb {

Rational Population::total() const {
  Rational sum;
  for (const Rational& weight : weights) sum += weight;
  return sum;
}

Rational Population::value_of(const LinearForm& form) const { return values_of(std::array{&form})[0]; }

std::vector<Rational> Population::values_of(std::span<const LinearForm* const> forms) const {
  TruthTables tables(cells);
  std::vector<Rational> values;
  for (const LinearForm* form : forms) {
    Rational& value = values.emplace_back();
    for (const Term& term : *form) {
      Rational support;
      tables.for_each_cell(term.formula, [&](std::uint32_t cell) { support += weights[cell]; });
      value += term.coefficient * support;
    }
  }
  return values;
}

Population rounded_to_whole_rows(Population population) {
  Rational owed(1, 2);
  for (Rational& weight : population.weights) {
    owed += weight;
    weight = owed.floor();
    owed -= weight;
  }
  return population;
}

Population side_by_side(const Population& first, const Population& second) {
  ensure(first.total() == second.total(), "the parts of a data set have one total");
  Population joined;
  std::vector<std::uint32_t>& attributes = joined.cells.attributes;
  std::ranges::set_union(first.cells.attributes, second.cells.attributes, std::back_inserter(attributes));
  std::vector<std::uint32_t> cell(attributes.size());
  const auto fill = [&](const Cells& cells, std::size_t index) {
    for (std::size_t from = 0, to = 0; from < cells.attributes.size(); ++to) {
      if (attributes[to] == cells.attributes[from]) cell[to] = cells[index][from++];
    }
  };
  // Lay both out along one line of rows, and cut wherever either changes cell.
  Rational done;
  Rational first_start;
  Rational second_start;
  for (std::size_t i = 0, k = 0; i < first.weights.size() && k < second.weights.size();) {
    const Rational first_end = first_start + first.weights[i];
    const Rational second_end = second_start + second.weights[k];
    const Rational end = std::min(first_end, second_end);
    if (end > done) {
      fill(second.cells, k);
      fill(first.cells, i);
      joined.cells.add(cell);
      joined.weights.push_back(end - done);
      done = end;
    }
    if (first_end == end) first_start += first.weights[i++];
    if (second_end == end) second_start += second.weights[k++];
  }
  return joined;
}

}  // namespace fb
