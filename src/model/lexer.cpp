#include "model/lexer.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.h"
#include "model/spelling.h"

namespace fb {
namespace {

using Token = Lexer::Token;

constexpr auto kNameBytes = [] {
  std::array<bool, 256> table{};
  for (std::size_t c = 0; c < table.size(); ++c) {
    table[c] = c >= 0x80 || c == '_' || c == '.' || (c >= '0' && c <= '9') ||
               ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
  }
  return table;
}();

bool is_continuation(char c) { return (c & 0xC0) == 0x80; }

// The length of a space beyond ASCII at the start of `text`, as pasted from a page; else 0.
std::size_t wide_space(std::string_view text) {
  for (const std::string_view space :
       {"\u00A0", "\u2007", "\u2009", "\u200B", "\u202F", "\u3000", "\uFEFF"}) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

// Punctuation, arrows and mathematical signs (U+2000 to U+2BFF) and the signs of Latin-1 are not letters.
bool starts_with_wide_sign(std::string_view text) {
  if (text.size() < 2) return false;
  const auto first = static_cast<unsigned char>(text[0]);
  const auto second = static_cast<unsigned char>(text[1]);
  const bool joiner = text.starts_with("\u200C") || text.starts_with("\u200D");
  return (first == 0xE2 && second < 0xB0 && second != 0x84 && !joiner) ||
         (first == 0xC2 && second != 0xAA && second != 0xB5 && second != 0xBA) || text.starts_with("×") ||
         text.starts_with("÷") || wide_space(text) != 0;
}

std::size_t word_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size() && kNameBytes[static_cast<unsigned char>(text[length])] &&
         ((text[length] & 0x80) == 0 || !starts_with_wide_sign(text.substr(length)))) {
    ++length;
  }
  return length;
}

Token word_token(std::string_view word) {
  static constexpr std::array<std::pair<std::string_view, Token>, 12> kKeywords{{
      {"and", Token::conjunction},
      {"or", Token::disjunction},
      {"not", Token::negation},
      {"true", Token::yes},
      {"false", Token::no},
      {"atleast", Token::at_least},
      {"atmost", Token::at_most},
      {"exactly", Token::exactly},
      {"in", Token::in},
      {"given", Token::given},
      {"total", Token::total},
      {"attribute", Token::attribute},
  }};
  if (word.back() <= '9') return Token::name;
  for (const auto& [keyword, token] : kKeywords) {
    if (word.size() == keyword.size() && equal_ignoring_case(word, keyword)) return token;
  }
  return Token::name;
}

std::string pointing_message(std::string_view text, std::size_t offset, std::string_view problem) {
  constexpr std::size_t kShownEachSide = 50;
  std::size_t first = offset > kShownEachSide ? offset - kShownEachSide : 0;
  std::size_t last = std::min(text.size(), offset + kShownEachSide);
  while (first > 0 && is_continuation(text[first])) --first;
  while (last < text.size() && is_continuation(text[last])) ++last;
  const std::string_view cut = first > 0 ? "..." : "";
  std::string shown(text.substr(first, last - first));
  std::ranges::replace_if(shown, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
  const std::string indent(cut.size() + character_count(text.substr(first, offset - first)), ' ');
  return fmt::format("column {}: {}\n  {}{}{}\n  {}^", character_count(text.substr(0, offset)) + 1, problem,
                     cut, shown, last < text.size() ? "..." : "", indent);
}

}  // namespace

SyntaxError::SyntaxError(std::string_view text, std::size_t offset, std::string_view problem)
    : InputError(pointing_message(text, offset, problem)) {}

void Lexer::advance() {
  for (;;) {
    start_ = next_;
    if (next_ == text_.size()) {
      token_ = Token::end;
      word_ = {};
      return;
    }
    const char c = text_[next_];
    if (c == ' ' || c == '\t' || c == '\n' || c == '\r') {
      ++next_;
    } else if (!kNameBytes[static_cast<unsigned char>(c)]) {
      return read_operator();
    } else if (const std::size_t space = (c & 0x80) != 0 ? wide_space(text_.substr(next_)) : 0; space != 0) {
      next_ += space;
    } else {
      return read_word();
    }
  }
}

void Lexer::skip_to(std::size_t offset) {
  next_ = offset;
  advance();
}

void Lexer::read_word() {
  word_ = text_.substr(start_, word_length(text_.substr(start_)));
  if (word_.empty()) {
    throw SyntaxError(text_, start_,
                      "this sign is not an operator; put a name that holds it in straight quotes");
  }
  next_ += word_.size();
  token_ = word_token(word_);
}

void Lexer::read_quoted() {
  std::string& name = unescaped_.emplace_back();
  for (;;) {
    const std::size_t quote = text_.find('"', next_);
    if (quote == std::string_view::npos) throw SyntaxError(text_, start_, "this quote is never closed");
    name += text_.substr(next_, quote - next_);
    next_ = quote + 1;
    if (next_ == text_.size() || text_[next_] != '"') break;
    name += text_[next_++];
  }
  word_ = name;
  token_ = name.empty() ? Token::empty_name : Token::name;
}

void Lexer::read_operator() {
  const auto then = [&](std::string_view rest) {
    const bool found = text_.substr(next_).starts_with(rest);
    if (found) next_ += rest.size();
    return found;
  };
  word_ = {};
  switch (text_[next_++]) {
    case '"': return read_quoted();
    case '&': token_ = (then("&"), Token::conjunction); return;
    case '|': token_ = (then("|"), Token::disjunction); return;
    case '=': token_ = (then("="), Token::equals); return;
    case '!': token_ = then("=") ? Token::differs : Token::negation; return;
    case '-': token_ = then(">") ? Token::implies : Token::minus; return;
    case '~': token_ = Token::negation; return;
    case '^': token_ = Token::exclusive; return;
    case '(': token_ = Token::open; return;
    case ')': token_ = Token::close; return;
    case '[': token_ = Token::open_bracket; return;
    case ']': token_ = Token::close_bracket; return;
    case '{': token_ = Token::open_brace; return;
    case '}': token_ = Token::close_brace; return;
    case ',': token_ = Token::comma; return;
    case ':': token_ = Token::colon; return;
    case '+': token_ = Token::plus; return;
    case '*': token_ = Token::times; return;
    case '/': token_ = Token::slash; return;
    case '#':
      next_ = text_.size();
      token_ = Token::end;
      return;
    case '<':
      token_ = Token::iff;
      if (then("->")) return;
      break;
    case '\'':
    case '`': throw SyntaxError(text_, start_, "a name is quoted with double quotes, as in \"whole milk\"");
    case '%':
      throw SyntaxError(
          text_, start_,
          "a fact's value follows a colon, as in smoker: 19%; put a name that holds % in double quotes");
    default: break;
  }
  throw SyntaxError(text_, start_, "this sign is not an operator; put a name that holds it in double quotes");
}

void Lexer::expect(Token wanted, std::string_view description) {
  if (!accept(wanted)) fail_expecting(description);
}

std::string_view Lexer::value() {
  std::string_view found = word_;
  const auto is_sign = [&](std::size_t at) {
    return at < text_.size() && (text_[at] == '-' || text_[at] == '+');
  };
  if (!quoted() && (is_sign(start_) || is_sign(next_))) {
    std::size_t end = is_sign(start_) ? start_ : next_;
    while (is_sign(end) && word_length(text_.substr(end + 1)) != 0)
      end += 1 + word_length(text_.substr(end + 1));
    const std::string_view longer = text_.substr(start_, end - start_);
    if (value_key(longer) && form_of(longer) != kTime) {
      found = longer;
      next_ = end;
    }
  }
  if (found.empty() && token_ != Token::empty_name) fail_expecting("a value");
  advance();
  return found;
}

void Lexer::fail_expecting(std::string_view description) const {
  if (token_ == Token::end)
    throw SyntaxError(text_, start_, fmt::format("expected {}, but the text ends", description));
  if (token_ == Token::empty_name) throw SyntaxError(text_, start_, "a name cannot be empty");
  std::string_view hint;
  if (token_ == Token::given) {
    hint = " (a rate stands alone, outside any brackets; a name that is a keyword needs double quotes)";
  } else if (token_ == Token::open) {
    hint = " (write P(a|b) as: a given b; a name with brackets needs double quotes)";
  } else if (token_ != Token::name && !word_.empty()) {
    hint = " (a name that is a keyword needs double quotes)";
  } else if (token_ == Token::name || token_ == Token::minus || token_ == Token::plus ||
             token_ == Token::slash) {
    hint = " (a name with spaces or signs needs double quotes)";
  }
  throw SyntaxError(text_, start_,
                    fmt::format("expected {}, not '{}'{}", description,
                                text_.substr(start_, std::min<std::size_t>(next_ - start_, 200)), hint));
}

std::string quoted_name(std::string_view name) {
  if (!name.empty() && word_length(name) == name.size() && word_token(name) == Token::name)
    return std::string(name);
  return in_quotes(name);
}

std::string in_quotes(std::string_view name) {
  std::string quoted = "\"";
  for (const char c : name) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace fb
