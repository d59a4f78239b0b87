#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fb {

// A piece of a title, note or label.
struct TextToken {
  enum class Kind : std::uint8_t { none, word, number, sign };

  Kind kind = Kind::none;
  // With letter case and full-width forms folded, and every dash as "-". An ideograph is a word.
  std::string text{};
  // No space stands before it.
  bool joined = false;
  bool capital = false;
  // Of a whole number.
  std::optional<double> value{};

  // `choices` are separated by spaces.
  [[nodiscard]] bool among(std::string_view choices) const;
  [[nodiscard]] bool is_number() const { return kind == Kind::number; }
  [[nodiscard]] bool is_word() const { return kind == Kind::word; }
};

// Without web and mail addresses, and raised footnote marks.
std::vector<TextToken> tokens_of(std::string_view text);

// Whether any word of the text is one of these, which are separated by spaces.
bool has_any_word(std::string_view text, std::string_view words);

}  // namespace fb
