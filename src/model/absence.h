// A name that a summary does not list is rare only if the data could have had it, spelt that way.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/string_map.h"
#include "model/parser.h"
#include "model/vocabulary.h"

namespace fb {

// Judges names that a vocabulary lacks. Where that has no Omissions, its own names are all there is to go by.
class Absence {
 public:
  explicit Absence(const Vocabulary& vocabulary) : vocabulary_(&vocabulary) {}

  // Why the name's absence does not show that few rows have what the user means, as a message.
  std::optional<std::string> doubt(const Name& name);

  // The listed item that would make doubt() take this name for a slip.
  std::optional<Item> lookalike(const Name& name);

  // Each ValueForm that the values of a categorical attribute are known to have.
  std::uint16_t forms(std::uint32_t attribute);

 private:
  static constexpr Item kNoItem = UINT32_MAX;

  // The listed values of one column, or the names that stand bare.
  struct Names {
    StringMap<Item> by_loose_form;
    std::uint16_t forms = 0;
    Item first = kNoItem;

    void add(std::string_view text, Item item);
    [[nodiscard]] std::optional<Item> find(std::string_view text) const;
  };

  void index();
  [[nodiscard]] std::optional<std::string> slip(const Name& name);
  [[nodiscard]] std::optional<std::string> value_doubt(std::uint32_t attribute, const Name& name);
  [[nodiscard]] std::optional<std::string> name_doubt(const Name& name);
  [[nodiscard]] bool is_mark(std::uint32_t attribute, std::string_view text, std::uint16_t forms) const;

  const Vocabulary* vocabulary_;
  // Built when they are first needed.
  std::optional<Names> bare_;
  StringMap<Names> columns_;
};

}  // namespace fb
