#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fb {

// One word or sign of a spreadsheet formula.
struct FormulaToken {
  // A `name` is a reference or a defined name. A `function` takes in its opening bracket.
  enum class Kind : std::uint8_t { end, number, text, name, function, sign };

  Kind kind = Kind::end;
  // Without quotes. A function's name is in capitals.
  std::string text{};
  // What stands before the ! of a reference.
  std::string sheet{};

  [[nodiscard]] bool is(std::string_view sign) const { return kind == Kind::sign && text == sign; }
  [[nodiscard]] bool compares() const {
    return kind == Kind::sign && std::string_view("<>=").contains(text[0]);
  }
};

// Any text has tokens. The last is an `end`.
std::vector<FormulaToken> formula_tokens(std::string_view formula);

}  // namespace fb
