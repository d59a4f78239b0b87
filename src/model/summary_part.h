#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/absence.h"
#include "model/facts.h"
#include "model/summary.h"

namespace fb {

// A summary, with its items tied to a source's schema.
struct SummaryPart {
  std::shared_ptr<const Summary> summary;
  // It was mined from data, so that data is a witness to all that it says.
  bool mined = false;
  // By item.
  std::vector<Atom> atoms;
  // By attribute of the source, where it has any: the item of each value.
  ankerl::unordered_dense::map<std::uint32_t, std::vector<std::optional<Item>>> items_of{};
  Absence absence{summary->vocabulary};
  // Yes/no attributes that it does not name. For baskets, those that are a table's columns and so no items;
  // for a table, those that were asked for as its rare columns.
  ankerl::unordered_dense::set<std::string> exceptions{};

  // Whether the summary would have counted this attribute, so that it knows something of a value with no
  // item.
  [[nodiscard]] bool saw(const Attribute& attribute) const;
  [[nodiscard]] std::optional<Item> item_of(Atom atom) const;

  // Null if it does not record them.
  [[nodiscard]] const Omissions::Column* omissions_of(std::string_view column) const;
  // The key of the pool that has the rows of this unlisted value, if there is one.
  [[nodiscard]] std::optional<std::string> pool_of(std::string_view column, std::string_view value) const;
  // Whether a value with no item is below the threshold. A missing answer or a whole day need not be.
  [[nodiscard]] bool is_rare(const Attribute& attribute, std::uint32_t value) const;
  // The rows that have one of these values, none of which has an item.
  [[nodiscard]] Range unlisted_rows(const Attribute& attribute, std::span<const std::uint32_t> values) const;
};

}  // namespace fb
