#include "io/witness_file.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "base/errors.h"
#include "base/number_text.h"
#include "io/escape.h"
#include "model/spelling.h"

namespace fb {

std::string witness_csv(const Schema& schema, const Population& population, bool every_attribute) {
  constexpr std::string_view kWeight = "_weight";
  if (schema.find(kWeight))
    fail("a witness needs the name {} for its weights, and an attribute has it", kWeight);
  std::vector<std::uint32_t> columns = population.cells.attributes;
  if (every_attribute) {
    columns.resize(schema.size());
    std::ranges::iota(columns, 0U);
  }
  std::string csv;
  std::vector<std::uint32_t> row(schema.size());
  std::vector<std::vector<bool>> shown(schema.size());
  for (const std::uint32_t column : columns) {
    append_csv(csv, schema[column].name);
    csv += ',';
    row[column] = idle_value(schema[column]);
    shown[column].resize(schema[column].domain_size());
  }
  csv.append(kWeight) += '\n';
  const auto add_row = [&](const Rational& weight) {
    for (const std::uint32_t column : columns) {
      const Attribute& attribute = schema[column];
      if (!attribute.categorical()) csv += row[column] == Atom::kYes ? '1' : '0';
      if (row[column] < attribute.values.size()) {
        append_csv(csv, attribute.values[row[column]]);
      } else if (schema.find_value(column, "")) {
        // A blank is taken, since missing answers were asked about.
        csv += kRestMark;
      }
      csv += ',';
      shown[column][row[column]] = true;
    }
    csv += exact_text(weight) + '\n';
  };
  for (std::size_t cell = 0; cell < population.cells.count; ++cell) {
    for (std::size_t k = 0; k < population.cells.attributes.size(); ++k)
      row[population.cells.attributes[k]] = population.cells[cell][k];
    add_row(population.weights[cell]);
  }
  // Rows that weigh nothing name the values that no other row has, so that they can be asked about.
  std::vector<std::uint32_t> first_unshown(schema.size());
  for (bool needed = population.cells.count == 0;; needed = false) {
    for (const std::uint32_t column : columns) {
      std::uint32_t& missing = first_unshown[column];
      while (missing < shown[column].size() && shown[column][missing]) ++missing;
      if (missing >= schema[column].values.size()) continue;
      row[column] = missing;
      needed = true;
    }
    if (!needed) return csv;
    add_row(0);
  }
}

}  // namespace fb
