#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "io/cells/dictionary.h"

// Tells cells that hold several items from cells that hold one name. In these calls, `column` is empty for
// baskets, and `alone` says that the data has little else, so that its items must be here.
namespace fb {

struct Joining {
  // The value for --split.
  std::string option;
  // One such cell.
  std::string example;
  // No other reading is likely.
  bool plain = false;

  // Throws the InputError that asks for --split.
  [[noreturn]] void ask(std::string_view source, std::string_view column) const;
};

// `cells` all differ.
std::optional<Joining> find_joining(std::span<const std::string_view> cells, std::string_view column,
                                    bool alone);

// Asks if the first names of `codes` are joined.
void refuse_joined_items(const Dictionary& dictionary, std::span<const Code> codes, std::string_view source,
                         std::string_view column, bool alone);

}  // namespace fb
