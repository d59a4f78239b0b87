#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "model/facts.h"
#include "model/parser.h"
#include "model/release.h"
#include "model/summary_part.h"

namespace fb {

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
  // An InputError if these and the facts name both a whole number or day and a rare spelling or time of it.
  void refuse_overlap(std::span<const Quantity* const> quantities) const;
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
  // Unless `with_values`, they are left for admit() to judge.
  std::uint32_t merge_attribute(const Attribute& other, bool with_values);
  void refuse_twins(const Schema& from, std::uint32_t number) const;
  [[nodiscard]] Formula restate(const Schema& from, Atom atom, std::uint32_t number, bool by_admitting);
  [[nodiscard]] std::vector<SummaryPart*> parts_with_column(std::string_view column);
  [[nodiscard]] bool is_listed(Atom atom) const;
  Formula admit_attribute(const Name& name);
  static Formula admit_truth(std::uint32_t attribute, const Name& name, const SummaryPart& part);
  Formula admit_value(std::uint32_t attribute, Name name, std::span<SummaryPart* const> parts);
  // Each summary takes every name that it lacks for rare, whichever source brought it.
  void refuse_doubtful_names();
  void refuse_doubtful_values(SummaryPart& part, std::uint32_t number);
  [[nodiscard]] const ValueGroup* find_group(std::string_view attribute, std::string_view label) const;

  Schema schema_;
  std::vector<Fact> facts_;
  std::vector<SummaryPart> summaries_;
  std::vector<std::shared_ptr<const Release>> releases_;
  // The values that stand for the rest of a number or day.
  std::vector<Atom> rests_;
  Unit unit_ = Unit::share;
};

}  // namespace fb
