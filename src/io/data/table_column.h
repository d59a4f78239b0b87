#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/data/bins.h"
#include "io/data/column_values.h"
#include "io/data/stored_column.h"

namespace fb {

// One column of a table, on its way to being an attribute.
class TableColumn {
 public:
  // What a code means, other than an item.
  static constexpr Item kNo = UINT32_MAX - 1;
  static constexpr Item kMissing = UINT32_MAX;

  TableColumn(const Selection& selection, std::size_t slot, const MissingMarks& missing)
      : selection_(&selection),
        slot_(slot),
        missing_(&missing),
        numbers_(selection, slot, missing, "--bins") {}

  void set_bins(Bins bins) { bins_ = std::move(bins); }
  void append(const Batch& batch);
  // For a table that does not fit in memory. The cells come back after close().
  void put_away(BinaryWriter& out);
  void bring_back(BinaryReader& in) { cells_.bring_back(in); }
  // Called once, after the last batch and before all that follows.
  void close();

  [[nodiscard]] const std::string& name() const { return selection_->name(slot_); }
  [[nodiscard]] const Dictionary& dictionary() const { return selection_->dictionary(slot_); }
  [[nodiscard]] const StoredColumn& cells() const { return cells_; }
  [[nodiscard]] const std::optional<Bins>& bins() const { return bins_; }
  // The codes that occur, without the missing marks.
  [[nodiscard]] const std::vector<Code>& values() const { return values_; }
  [[nodiscard]] const std::vector<Code>& missing_marks() const { return missing_marks_; }
  [[nodiscard]] std::uint64_t rows_with(Code code) const { return counts_[code]; }
  [[nodiscard]] std::uint64_t rows() const { return rows_; }
  [[nodiscard]] bool is_yes_no() const;
  // It has no name, or one such as id or customer_id, and no value repeats.
  [[nodiscard]] bool is_identifier() const;
  // It has many values, and all are numbers.
  [[nodiscard]] bool is_measurement() const;

  // Makes it yes/no if it holds only numbers: those above 0 are yes, and all else is no.
  void take_as_quantities();
  // Besides the missing marks, a report shows a dash or the like for no quantity.
  [[nodiscard]] bool shows_nothing(Code code) const { return missing_->is_no_key(dictionary().name(code)); }
  // No value repeats, and none is missing.
  [[nodiscard]] bool is_key() const { return rows_ > 2 && values_.size() == rows_; }

  // Adds the attribute, called `name`, and its items. Returns the item of each code.
  std::vector<Item> define(const std::string& name, Vocabulary& vocabulary);

 private:
  void count_cells();
  [[nodiscard]] bool says_no(Code code) const;
  void define_bins(Bins& bins, std::uint32_t attribute, Vocabulary& vocabulary, std::vector<Item>& items);

  const Selection* selection_;
  std::size_t slot_;
  const MissingMarks* missing_;
  ColumnNumbers numbers_;
  std::optional<Bins> bins_;
  StoredColumn cells_;
  std::vector<std::uint64_t> counts_;
  std::uint64_t rows_ = 0;
  bool quantities_ = false;
  std::vector<Code> values_;
  std::vector<Code> missing_marks_;
};

}  // namespace fb
