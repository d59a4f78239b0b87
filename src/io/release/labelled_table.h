#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/release/ledger.h"
#include "io/release/table_layout.h"
#include "model/release.h"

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
  };
  struct Axis {
    std::string attribute;
    bool across = false;
    std::vector<Label> labels{};

    [[nodiscard]] bool has_total() const;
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
  };

  const TableSpec* spec = nullptr;
  std::shared_ptr<const Sheet> sheet;
  TableLayout layout;
  Ledger ledger{};
  std::vector<Axis> axes{};
  // One for each cell of `printed`.
  std::vector<Entry> entries{};
  PrintedTable printed{};
  // Set if it has percentages.
  std::optional<std::uint64_t> percent_decimals{};

  // Its labels, for a message.
  [[nodiscard]] std::string describe(const Entry& entry) const;
  // The formula for the rows with these labels, one for each axis.
  [[nodiscard]] std::string query_for(std::span<const std::uint32_t> labels) const;
};

LabelledTable read_table(const ReleaseSpec& release, const TableSpec& spec, const Run& run);

}  // namespace fb
