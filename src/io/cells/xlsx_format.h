// Number formats (ECMA-376, part 1, sections 18.8.30 and 18.8.31), as far as they change what a cell means or
// keep it from being seen. Grouping, fractions and the order of a date's parts do neither, and are left out.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fb {

// As 0xRRGGBB.
using Colour = std::uint32_t;
inline constexpr Colour kBlack = 0x000000;
inline constexpr Colour kWhite = 0xFFFFFF;

// One of the parts of a format that semicolons separate.
struct FormatSection {
  // `words` shows only its own text, in place of the value.
  enum class Kind : std::uint8_t { number, percent, date, time, duration, text, words };

  Kind kind = Kind::number;
  // The text before and after the value.
  std::string before{};
  std::string after{};
  // The format 0000 shows the number 71 as the code 0071.
  std::size_t least_digits = 0;
  // The digits that always follow the point; for a time, those of its seconds.
  std::size_t decimals = 0;
  // Commas after the digits show the number in thousands or millions.
  double divisor = 1;
  std::optional<Colour> colour{};
  // Such as "<=" and 5. Without signs it takes whatever is left.
  std::string signs{};
  double limit = 0;

  [[nodiscard]] bool timed() const {
    return kind == Kind::date || kind == Kind::time || kind == Kind::duration;
  }
};

class NumberFormat {
 public:
  explicit NumberFormat(std::string_view code = "General");
  static NumberFormat builtin(std::size_t id);

  // The section that shows this number.
  [[nodiscard]] const FormatSection& showing(double value) const;
  // The section that says what the number means: one that shows it, if any does.
  [[nodiscard]] const FormatSection& meaning(double value) const;
  [[nodiscard]] const FormatSection& for_text() const { return text_; }

 private:
  std::vector<FormatSection> numbers_;
  FormatSection text_{FormatSection::Kind::text};
};

// Whether `order` is one that signs such as "<=" or "<>" accept.
bool signs_accept(std::string_view signs, std::partial_ordering order);

}  // namespace fb
