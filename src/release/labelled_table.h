#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/release.h"
#include "release/ledger.h"
#include "release/table_layout.h"

namespace fb {

// One table, read on its own: what each figure says, and under which labels.
struct LabelledTable {
  struct Label {
    std::string text;
    // Where it first stands.
    std::string place;
    bool total = false;
    // The labels nested under it, by number. If `partly`, they are only some of it.
    std::vector<std::uint32_t> parts{};
    bool partly = false;
    // Where it first stands in the sheet.
    std::size_t row = 0;
    std::size_t column = 0;
    // How it is printed. Labels of one level are printed alike.
    std::string style{};
    // Set if it may begin a block: the heading that it follows, which is empty for a gap.
    std::optional<std::string> heading{};
    // These labels add up to all that the axis lists, with no row twice. Set once the attribute's values are
    // known.
    bool finest = false;
  };
  struct Axis {
    std::string attribute;
    bool across = false;
    std::vector<Label> labels{};

    [[nodiscard]] bool has_total() const;
    [[nodiscard]] std::vector<std::uint32_t> finest() const;
    // The same, with nested labels replaced by the one that they stand under.
    [[nodiscard]] std::vector<std::uint32_t> outermost() const;
  };
  struct Entry {
    // One for each axis.
    std::vector<std::uint32_t> labels;
    std::string place;
    std::uint32_t line = 0;
    // Where it stands in the sheet.
    std::size_t row = 0;
    std::size_t column = 0;
    // The true count. Nothing for a total that only adds up what is shown.
    std::optional<Range> count{};
    bool marked = false;
    std::optional<Range> share{};
    // The count that is printed.
    std::optional<std::int64_t> shown{};
    // It is a total or a subtotal.
    bool sum = false;
  };
  // From a label such as "Treated (N=62)".
  struct StatedTotal {
    std::size_t axis;
    std::uint32_t label;
    std::int64_t count;
  };

  const ReleaseSpec* release = nullptr;
  const TableSpec* spec = nullptr;
  std::shared_ptr<const Sheet> sheet;
  TableLayout layout;
  Ledger ledger{};
  std::vector<Axis> axes{};
  // One for each cell of `printed`.
  std::vector<Entry> entries{};
  PrintedTable printed{};
  std::vector<StatedTotal> stated_totals{};
  // Each with the first place where it stands.
  StringMap<std::string> markers_seen{};
  // Set if it has percentages.
  std::optional<std::uint64_t> percent_decimals{};

  // Its labels, for a message.
  [[nodiscard]] std::string describe(const Entry& entry) const;
  // The formula for the rows with these labels, one for each axis.
  [[nodiscard]] std::string query_for(std::span<const std::uint32_t> labels) const;
  // The line of a release file that gives a label this total.
  [[nodiscard]] std::string fact_line(std::size_t axis, std::uint32_t label, double count) const;
  // A note begins with this mark.
  [[nodiscard]] bool has_footnote(std::string_view mark) const;
};

}  // namespace fb
