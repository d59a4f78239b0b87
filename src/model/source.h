#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "model/facts.h"
#include "model/parser.h"
#include "model/release.h"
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
  ankerl::unordered_dense::map<std::uint32_t, std::vector<std::optional<Item>>> items_of;

  // Whether the summary would have counted this attribute, so that a value with no item is rare.
  [[nodiscard]] bool saw(const Attribute& attribute) const;
  [[nodiscard]] std::optional<Item> item_of(Atom atom) const;
};

// All that is known about one set of rows, whatever files it came from.
class Source {
 public:
  Source() = default;
  explicit Source(Facts facts);
  Source(const std::shared_ptr<const Summary>& summary, bool mined);

  // Takes in more about the same rows. Attributes are matched by name; ones that disagree are an InputError.
  void add(const Source& more);

  // As if this table had not been published.
  [[nodiscard]] Source without(const PrintedTable& table) const;

  // What a name in a query means. One that a summary may have left out for being rare is added to the schema,
  // and a release's label may stand for several values; any other unknown name is an InputError.
  Formula admit(const Name& name);
  // Whether only a summary's threshold speaks of this atom.
  [[nodiscard]] bool is_rare(Atom atom) const;

  [[nodiscard]] const Schema& schema() const { return schema_; }
  [[nodiscard]] const std::vector<Fact>& facts() const { return facts_; }
  [[nodiscard]] const std::vector<SummaryPart>& summaries() const { return summaries_; }
  [[nodiscard]] const std::vector<std::shared_ptr<const Release>>& releases() const { return releases_; }
  [[nodiscard]] Unit unit() const { return unit_; }
  // The number of rows, if it is stated exactly.
  [[nodiscard]] std::optional<Rational> total() const;

 private:
  void add_summary(const std::shared_ptr<const Summary>& summary, bool mined);
  std::uint32_t merge_attribute(const Attribute& other);
  [[nodiscard]] const ValueGroup* find_group(std::string_view attribute, std::string_view label) const;

  Schema schema_;
  std::vector<Fact> facts_;
  std::vector<SummaryPart> summaries_;
  std::vector<std::shared_ptr<const Release>> releases_;
  Unit unit_ = Unit::share;
};

}  // namespace fb
