#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace fb {

// A label that stands for a run of whole numbers, such as "16 to 24", "Under 16" or "65+".
struct Band {
  static constexpr std::int64_t kEndless = INT64_MAX - 1;

  std::int64_t first = 0;
  std::int64_t last = kEndless;
  // The words that are left, such as "months". Only bands in one unit can be compared.
  std::string unit{};
  // "Over 65" and "up to 16" are printed both with their number and without. This is the reading without.
  bool end_in_doubt = false;

  // "16-17", "65+" or "16".
  [[nodiscard]] std::string text() const;
};

std::optional<Band> parse_band(std::string_view label);

}  // namespace fb
