#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

#include "base/errors.h"

namespace fb {

// An error at a place in one line of text. The message shows the text and points at the column.
class SyntaxError : public InputError {
 public:
  SyntaxError(std::string_view text, std::size_t offset, std::string_view problem);
};

// Splits the formula language into tokens.
class Lexer {
 public:
  enum class Token : std::uint8_t {
    end,
    name,
    empty_name,
    negation,
    conjunction,
    disjunction,
    exclusive,
    implies,
    iff,
    equals,
    differs,
    open,
    close,
    open_bracket,
    close_bracket,
    open_brace,
    close_brace,
    comma,
    colon,
    plus,
    minus,
    times,
    slash,
    yes,
    no,
    at_least,
    at_most,
    exactly,
    in,
    given,
    total,
    attribute,
  };

  explicit Lexer(std::string_view text) : text_(text) { advance(); }

  [[nodiscard]] Token token() const { return token_; }
  // A name without its quotes, or a keyword as it was written. Valid while the lexer lives.
  [[nodiscard]] std::string_view word() const { return word_; }
  [[nodiscard]] bool quoted() const { return start_ < text_.size() && text_[start_] == '"'; }
  [[nodiscard]] std::string_view text() const { return text_; }
  // Where the token starts, in bytes.
  [[nodiscard]] std::size_t offset() const { return start_; }

  void advance();
  // Goes on from `offset`, for text that the caller has read itself.
  void skip_to(std::size_t offset);
  bool accept(Token wanted) {
    if (token_ != wanted) return false;
    advance();
    return true;
  }
  void expect(Token wanted, std::string_view description);
  // Reads a value after "=" or in a set. Only a value can stand there, so keywords, signed numbers and dates
  // need no quotes. It is empty for "".
  std::string_view value();
  [[noreturn]] void fail_expecting(std::string_view description) const;

 private:
  void read_word();
  void read_quoted();
  void read_operator();

  std::string_view text_;
  std::size_t start_ = 0;
  std::size_t next_ = 0;
  Token token_ = Token::end;
  std::string_view word_;
  std::deque<std::string> unescaped_;
};

// The name as a formula needs it: quoted unless it is a plain word.
std::string quoted_name(std::string_view name);
std::string in_quotes(std::string_view name);

}  // namespace fb
