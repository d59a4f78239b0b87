#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "audit/box.h"
#include "freqbound/types/findings.h"
#include "model/source.h"

namespace fb {

// A name for some of an attribute's values.
struct ValueLabel {
  enum class Kind : std::uint8_t {
    value,
    printed,     // several values that a table prints as one, such as a county
    difference,  // what is left of one such label without another
    unnamed,     // all the values that the source does not name
  };

  Kind kind;
  std::string text;
  // In rising order.
  std::vector<std::uint32_t> values;
  // The text only lists the values, and is no name that a query knows.
  bool spelt_out = false;
};

struct Choice {
  std::uint32_t attribute;
  std::uint32_t label;

  friend auto operator<=>(const Choice&, const Choice&) = default;
};

// Some of the rows: a cell of a cross-tabulation, or else those of a published figure or a sum of cells that
// is none.
struct Group {
  // In rising order of attribute.
  std::vector<Choice> choices;
  Formula within{};

  // Its members that also have this label.
  [[nodiscard]] Group with(Choice choice) const;
  friend auto operator<=>(const Group&, const Group&) = default;
};

// What the markers that stand for a group say of it.
struct Marking {
  bool hidden = false;
  bool says_small = false;
};

// The groups of a source, and their names.
class Groups {
 public:
  Groups(const Source& source, std::uint64_t threshold);

  // The attribute's values come first, by their own numbers. No two labels have the same values.
  [[nodiscard]] const std::vector<ValueLabel>& labels(std::uint32_t attribute) const {
    return labels_[attribute];
  }
  [[nodiscard]] const ValueLabel& label(Choice choice) const {
    return labels_[choice.attribute][choice.label];
  }
  // Whether the label leaves some value out.
  [[nodiscard]] bool narrows(Choice choice) const;
  // The attributes that tell rows apart.
  [[nodiscard]] std::vector<std::uint32_t> telling_attributes() const;
  // Without its labels that take in everyone.
  [[nodiscard]] Group plain(Group group) const;
  // The group in labels, if there are any for it.
  [[nodiscard]] std::optional<Group> labelled(const Formula& formula) const;
  // The cells with a marker, and the figures that are no cell of a cross-tabulation.
  [[nodiscard]] const std::map<Group, Marking>& singled_out() const { return singled_out_; }
  [[nodiscard]] Marking marking(const Group& named) const;

  [[nodiscard]] Formula formula(const Group& group) const;
  [[nodiscard]] freqbound::AttributeValue value_of(Choice choice) const;
  // Sets `cell` and `query`. With `in_full`, a label that takes in everyone is named too.
  void name(Group group, bool in_full, freqbound::Finding& finding) const;

 private:
  [[nodiscard]] std::string spelt_out(const Side& side) const;
  std::uint32_t label_number(std::uint32_t attribute, ValueLabel label);
  Group group_of(const Formula& formula);

  const Schema& schema_;
  std::vector<std::vector<ValueLabel>> labels_;
  std::map<std::pair<std::uint32_t, std::vector<std::uint32_t>>, std::uint32_t> numbers_;
  // Printed labels that take in everyone.
  std::vector<Choice> covering_;
  std::map<Group, Marking> singled_out_;
};

}  // namespace fb
