// Gathers the itemsets of a list, whatever its form, and settles what their absence from it proves.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/run.h"
#include "io/listing/supports.h"
#include "model/listing.h"

namespace fb {

using freqbound::ListingOptions;
using freqbound::ListingRecord;

// What a list gives beside an itemset, as it is written. Any may be empty.
struct ListedCells {
  std::string count{};
  std::string support{};
  std::string omits{};
};

// The word for it in the column `omits`.
std::string_view omits_name(Omits omits);

class ListingBuilder {
 public:
  ListingBuilder(std::string name, const Run& run);

  // Uses up `names`. If there are none, this is the empty set, which gives the number of rows.
  void add(std::vector<std::string>& names, ListedCells cells, std::size_t line);
  // The record is of the list as it was made, which may since have been filtered.
  Listing finish(const ListingOptions& options, const std::optional<ListingRecord>& record = {}) &&;

  [[nodiscard]] const std::string& name() const { return listing_.name; }

  // Of the supports, if the form of the list tells.
  std::optional<SupportUnit> unit;
  // The form is one in which the command adds the column `omits`, so the lack of it says something.
  bool marks_omissions = false;
  // Itemsets are known to have been taken out.
  bool filtered = false;

 private:
  void settle_rows(const ListingOptions& options, const std::optional<ListingRecord>& record,
                   std::optional<std::uint64_t> implied);
  // Returns the threshold, if it is known.
  std::optional<std::uint64_t> settle_coverage(const ListingOptions& options,
                                               const std::optional<ListingRecord>& record);

  const Run& run_;
  Listing listing_;
  // By itemset, or else empty.
  std::vector<std::string> counts_;
  std::vector<std::string> supports_;
  // The support of the empty set, if it is listed as a whole number.
  std::optional<std::uint64_t> total_;
};

}  // namespace fb
