#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "freqbound/types/findings.h"
#include "model/facts.h"

namespace fb {

// A label that stands for several of an attribute's values, such as a county or a wide band of ages; or
// another name for one of them.
struct ValueGroup {
  std::string attribute;
  std::string label;
  std::vector<std::string> values;
  // If not, it is a difference between labels that are.
  bool printed = true;

  [[nodiscard]] Formula formula(const Schema& schema) const;
};

struct PrintedCell {
  // Among the table's rows and columns of figures.
  std::uint32_t row = 0;
  std::uint32_t column = 0;
  std::string text{};
  // A marker stands in it, and leaves more than one count.
  bool hidden = false;
  // It states one count.
  bool exact = false;
};

// A published table, as much as it takes to show it again.
struct PrintedTable {
  // For a fact on a row that the table leaves out.
  static constexpr std::uint32_t kNoCell = UINT32_MAX;

  std::string name;
  // Its titles and footnotes.
  std::vector<std::string> notes{};
  std::vector<std::string> row_attributes{};
  std::vector<std::vector<std::string>> row_labels{};
  std::vector<std::string> column_labels{};
  // Row by row.
  std::vector<PrintedCell> cells{};
  // It covers only a sub-population.
  bool partial = false;
};

// By table and cell: what an audit found. Nothing for a cell that says nothing of the true counts.
using CellFindings = std::map<const PrintedTable*, std::vector<std::optional<freqbound::Finding>>>;

// What is known of published tables beyond their facts.
struct Release {
  std::vector<PrintedTable> tables;
  std::vector<ValueGroup> groups;
  // How the files were read, a sentence each.
  std::vector<std::string> assumptions;
  // What the files hold beyond the facts. Each has a question, and so has each doubt about a table's
  // structure.
  std::vector<freqbound::UnusedFigure> unused;
  std::vector<freqbound::Finding> left_in_files;
  std::vector<std::string> questions;
  // Those of the questions whose answer could make a fact false.
  std::vector<std::string> doubts;

  // An audit can leave a doubt open, since it then calls nothing safe. A bound would be a proof from a guess.
  void refuse_doubts() const;
  void add_group(ValueGroup group);
  [[nodiscard]] const ValueGroup* find_group(std::string_view attribute, std::string_view label) const;

 private:
  StringMap<StringMap<std::size_t>> group_numbers_;
};

// "The attribute has one of these values".
Formula one_of(std::uint32_t attribute, std::span<const std::uint32_t> values);

}  // namespace fb
