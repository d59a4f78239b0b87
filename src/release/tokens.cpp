#include "release/tokens.h"

#include <algorithm>

#include "base/text.h"
#include "io/unicode.h"
#include "release/wording.h"

namespace fb {
namespace {

bool is_ideograph(std::string_view character) {
  return character >= "\u3040" && !character.starts_with('\xEF');
}

std::string_view first_character(std::string_view text) {
  std::size_t end = 1;
  while (end < text.size() && (text[end] & 0xC0) == 0x80) ++end;
  return text.substr(0, end);
}

TextToken::Kind kind_of(std::string_view character) {
  const char first = character[0];
  if (is_digit(first)) return TextToken::Kind::number;
  if (static_cast<unsigned char>(first) <= ' ' || first == '_') return TextToken::Kind::none;
  const bool letter = (first >= 'a' && first <= 'z') || (character >= "\u00C0" && character < "\u2000");
  return letter || is_ideograph(character) ? TextToken::Kind::word : TextToken::Kind::sign;
}

// A mark between digits belongs to the number, and so does a space before a group of three.
std::size_t number_mark_length(const std::string& number, std::string_view rest) {
  if (rest.size() < 2 || !is_digit(rest[1])) return 0;
  const bool group = number.size() - (number.find_last_of(' ') + 1) <= 3 &&
                     std::min(rest.find_first_not_of("0123456789", 1), rest.size()) == 4;
  return rest[0] == '.' || rest[0] == ',' || (group && (rest[0] == ' ' || rest[0] == '\'')) ? 1 : 0;
}

// The length of the address that the text starts with, or 0.
std::size_t address_length(std::string_view text) {
  const std::string_view chunk = text.substr(0, text.find(' '));
  return chunk.contains("://") || chunk.starts_with("www.") || chunk.contains('@') ? chunk.size() : 0;
}

}  // namespace

bool TextToken::among(std::string_view choices) const {
  if (text.empty()) return false;
  for (std::size_t at = 0; (at = choices.find(text, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + text.size();
    if ((at == 0 || choices[at - 1] == ' ') && (end == choices.size() || choices[end] == ' ')) return true;
  }
  return false;
}

std::vector<TextToken> tokens_of(std::string_view text) {
  std::vector<TextToken> tokens;
  bool joined = false;
  while (!text.empty()) {
    if (const std::size_t address = joined ? 0 : address_length(text); address > 0) {
      text.remove_prefix(address);
      continue;
    }
    if (joined && tokens.back().is_number() && number_mark_length(tokens.back().text, text) > 0) {
      tokens.back().text += text[0];
      text.remove_prefix(1);
    }
    const std::string_view written = first_character(text);
    text.remove_prefix(written.size());
    if (std::string_view("¹²³⁰⁴⁵⁶⁷⁸⁹").contains(written)) continue;
    const bool ascii_capital = written[0] >= 'A' && written[0] <= 'Z';
    std::string character = written.size() > 1 ? folded(written)
                            : ascii_capital    ? std::string(1, static_cast<char>(written[0] - 'A' + 'a'))
                                               : std::string(written);
    if (character.empty()) continue;
    if ((character >= "\u2010" && character <= "\u2015") || character == "\u2212") character = "-";
    const TextToken::Kind kind = kind_of(character);
    if (joined && kind == tokens.back().kind && kind != TextToken::Kind::sign && !is_ideograph(character) &&
        !is_ideograph(tokens.back().text)) {
      tokens.back().text += character;
    } else if (kind != TextToken::Kind::none) {
      tokens.push_back({kind, character, joined, kind == TextToken::Kind::word && character != written});
    }
    joined = kind != TextToken::Kind::none;
  }
  for (TextToken& token : tokens) {
    if (token.is_number())
      token.value = parse_count(token.text).transform([](const Integer& count) { return count.to_double(); });
  }
  return tokens;
}

bool has_any_word(std::string_view text, std::string_view words) {
  return std::ranges::any_of(tokens_of(text), [&](const TextToken& token) { return token.among(words); });
}

}  // namespace fb
