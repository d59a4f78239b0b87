#include "release/bands.h"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <vector>

#include "base/text.h"
#include "io/unicode.h"
#include "release/wording.h"

namespace fb {
namespace {

bool is_ascii_letter(char c) { return c >= 'a' && c <= 'z'; }

bool among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) != 0;
}

// A label with # for each number, and its words in one spelling.
struct Pattern {
  std::string shape;
  std::vector<std::int64_t> numbers;
  std::string unit;

  void add_word(std::string_view word) {
    if (among(word, {"age", "ages", "aged", "year", "years", "yrs", "yr", "y", "old", "of", "from", "and",
                     "or", "&", "than", "up", "_", " "}))
      return;
    if (among(word, {"to", "-", "\u2013", "\u2014", "\u2212", "\u2010", "\u2011", "through", "bis"})) {
      shape += '-';
    } else if (among(word, {"over", "above", "more", "older", "greater"})) {
      shape += 'o';
    } else if (among(word, {"under", "below", "less", "fewer", "younger", "<"})) {
      shape += '<';
    } else if (among(word, {"+", "plus"})) {
      shape += '+';
    } else if (among(word, {"\u2264", "\u2265"})) {
      shape += word == "\u2264" ? "<=" : ">=";
    } else if (among(word, {">", "=", "[", "]", "(", ")", ","})) {
      shape += word;
    } else if (!unit.ends_with(word)) {
      unit += word;
    }
  }
};

std::optional<Pattern> pattern_of(const std::string& label) {
  constexpr std::size_t kMostBits = 60;
  const bool bracketed = label.starts_with('[') || label.starts_with('(');
  Pattern pattern;
  for (std::size_t at = 0, end = 0; at < label.size(); at = end) {
    end = at + 1;
    if (is_digit(label[at])) {
      while (end < label.size() &&
             (is_digit(label[end]) || (!bracketed && label[end] == ',' && is_digit(label[end + 1]))))
        ++end;
      const std::optional<Integer> number = parse_count(label.substr(at, end - at));
      if (!number || number->bits() > kMostBits) return std::nullopt;
      pattern.numbers.push_back(number->small());
      pattern.shape += '#';
      continue;
    }
    while (end < label.size() &&
           (is_ascii_letter(label[at]) ? is_ascii_letter(label[end]) : (label[end] & 0xC0) == 0x80))
      ++end;
    pattern.add_word(std::string_view(label).substr(at, end - at));
  }
  if (label.ends_with("and up")) pattern.shape += '+';
  return pattern;
}

}  // namespace

std::string Band::text() const {
  const std::string numbers = last == kEndless ? fmt::format("{}+", first)
                              : last == first  ? fmt::format("{}", first)
                                               : fmt::format("{}-{}", first, last);
  return unit.empty() ? numbers : numbers + " " + unit;
}

std::optional<Band> parse_band(std::string_view label) {
  const std::optional<Pattern> pattern =
      std::ranges::any_of(label, is_digit) ? pattern_of(folded(label)) : std::nullopt;
  if (!pattern || pattern->unit.find('.') != std::string::npos) return std::nullopt;
  const std::string& shape = pattern->shape;
  const std::int64_t a = pattern->numbers.front();
  const std::int64_t b = pattern->numbers.back();
  std::optional<Band> band;
  if (among(shape, {"#", "#-#", "[#,#]"})) band = {a, b};
  if (among(shape, {"#-<#", "[#,#)"})) band = {a, b - 1};
  if (shape == "(#,#]") band = {a + 1, b};
  if (among(shape, {"#+", "#o", ">=#"})) band = {a};
  if (among(shape, {">#", "o#"})) band = {a + 1, Band::kEndless, "", shape == "o#"};
  if (among(shape, {"#<", "<=#"})) band = {0, a};
  if (among(shape, {"<#", "-#"})) band = {0, a - 1, "", shape == "-#"};
  // "-5" may be a negative number; "up to 5" is not.
  if (!band || band->first > band->last || label.starts_with('-')) return std::nullopt;
  band->unit = pattern->unit;
  return band;
}

}  // namespace fb
