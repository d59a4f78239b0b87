#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/string_map.h"

namespace fb {

// "The attribute has this value". A yes/no attribute has the values 0 (no) and kYes.
struct Atom {
  static constexpr std::uint32_t kYes = 1;

  std::uint32_t attribute = 0;
  std::uint32_t value = kYes;

  friend auto operator<=>(const Atom&, const Atom&) = default;
};

// Every row takes exactly one value of each attribute.
struct Attribute {
  enum class Kind : std::uint8_t {
    yes_no,
    closed,  // takes one of `values`
    open,    // or else one more value, numbered last, that stands for all unnamed ones and for a blank
  };

  std::string name;
  Kind kind = Kind::yes_no;
  std::vector<std::string> values{};

  [[nodiscard]] bool categorical() const { return kind != Kind::yes_no; }
  [[nodiscard]] std::uint32_t domain_size() const {
    return categorical() ? static_cast<std::uint32_t>(values.size()) + (kind == Kind::open ? 1 : 0) : 2;
  }
};

// The attributes of a source, found by name or number.
class Schema {
 public:
  // The name must be new.
  std::uint32_t add(Attribute attribute);
  // The number of a value of a categorical attribute, which is added if it is new.
  std::uint32_t add_value(std::uint32_t attribute, std::string_view value);
  void set_kind(std::uint32_t attribute, Attribute::Kind kind) { attributes_[attribute].kind = kind; }
  void mark_as_text(Atom atom);

  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const;
  [[nodiscard]] std::optional<std::uint32_t> find_value(std::uint32_t attribute,
                                                        std::string_view value) const;
  // The values that have this value_key(), in rising order.
  [[nodiscard]] std::vector<std::uint32_t> values_with_key(std::uint32_t attribute,
                                                           std::string_view key) const;
  // Whether other values have the same key, here or elsewhere, so that the bare number or date means more.
  [[nodiscard]] bool needs_quotes(Atom atom) const {
    const auto spellings = spellings_.find(atom.attribute);
    return spellings != spellings_.end() && atom.value < spellings->second.as_text.size() &&
           spellings->second.as_text[atom.value];
  }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(attributes_.size()); }
  [[nodiscard]] const Attribute& operator[](std::uint32_t attribute) const { return attributes_[attribute]; }
  [[nodiscard]] const std::vector<Attribute>& attributes() const { return attributes_; }

 private:
  // The values that differ from their keys, as a chain for each key.
  struct Spellings {
    static constexpr std::uint32_t kNone = UINT32_MAX;

    StringMap<std::uint32_t> last;
    // By value, as far as is needed.
    std::vector<std::uint32_t> previous;
    std::vector<bool> as_text;
  };

  void add_spelling(Atom atom, std::string_view value);

  std::vector<Attribute> attributes_;
  StringMap<std::uint32_t> by_name_;
  // Only for categorical attributes, so that a million basket items cost no more than their names.
  ankerl::unordered_dense::map<std::uint32_t, StringMap<std::uint32_t>> by_value_;
  // Only for attributes that have any.
  ankerl::unordered_dense::map<std::uint32_t, Spellings> spellings_;
};

}  // namespace fb
