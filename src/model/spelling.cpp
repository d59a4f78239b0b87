#include "model/spelling.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <memory>

#include "base/number_text.h"
#include "base/text.h"

namespace fb {
namespace {

using namespace std::string_view_literals;

bool skip(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  if (found) text.remove_prefix(prefix.size());
  return found;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
  text.remove_prefix(digits.size());
  return digits;
}

// With no needless zero or sign. `point` digits stand before the point.
std::string plain_decimal(bool negative, std::string digits, std::ptrdiff_t point) {
  if (point > std::ssize(digits)) digits.resize(static_cast<std::size_t>(point), '0');
  if (point < 1) digits.insert(0, static_cast<std::size_t>(1 - point), '0');
  const auto whole = static_cast<std::size_t>(std::max<std::ptrdiff_t>(point, 1));
  digits.resize(std::max(whole, digits.find_last_not_of('0') + 1));
  if (digits.size() > whole) digits.insert(whole, ".");
  digits.erase(0, std::min(whole - 1, digits.find_first_not_of('0')));
  return negative && digits != "0" ? "-" + digits : digits;
}

// It works on the digits, since every value of every column comes here. If `lenient`, codes are numbers too,
// and so is 1,234, whose comma may mark thousands.
std::optional<std::string> number_key(std::string_view text, bool lenient) {
  const bool negative = skip(text, "-") || skip(text, "−");
  if (!negative) skip(text, "+");
  const std::string_view whole = take_digits(text);
  const bool comma = skip(text, ",");
  const bool point = comma || skip(text, ".");
  const std::string_view places = take_digits(text);
  bool doubtful =
      whole.starts_with('0') ? whole.size() > 1 : comma && whole.size() <= 3 && places.size() == 3;
  int exponent = 0;
  if (skip(text, "e") || skip(text, "E")) {
    const bool small = skip(text, "-");
    doubtful = !(small || skip(text, "+") || point) || doubtful;
    const std::string_view digits = take_digits(text);
    if (std::from_chars(digits.data(), digits.data() + digits.size(), exponent).ec != std::errc() ||
        exponent > kMaxExponent)
      return std::nullopt;
    if (small) exponent = -exponent;
  }
  if (!text.empty() || (whole.empty() && places.empty()) || (doubtful && !lenient)) return std::nullopt;
  if (!point && exponent == 0 && !doubtful && !negative) return std::string(whole);
  return plain_decimal(negative, std::string(whole).append(places), std::ssize(whole) + exponent);
}

// kText unless it is three numbers with one sign between them, and perhaps a time.
ValueForm calendar_form(std::string_view text) {
  const std::size_t first = take_digits(text).size();
  const std::string_view sign = text.substr(0, 1);
  if (first == 0 || sign.find_first_of("-/.") != 0 || !skip(text, sign)) return kText;
  const std::size_t second = take_digits(text).size();
  const std::size_t third = skip(text, sign) ? take_digits(text).size() : 0;
  if (second == 0 || second > 2 || third == 0 || std::min(first, third) > 2 ||
      (std::max(first, third) != 4 && sign != "/"))
    return kText;
  const bool iso = sign == "-" && first == 4 && second == 2 && third == 2;
  if (text.empty()) return iso ? kDate : kLocalDate;
  if (!(skip(text, " ") || skip(text, "T")) || take_digits(text).empty()) return kText;
  return iso ? kTime : kLocalTime;
}

bool is_among(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return equal_ignoring_case(text, word); });
}

// Without letter case, accents and unseen characters, and with one kind of space, dash and apostrophe.
std::string unadorned(std::string_view text) {
  std::string plain(text);
  if (std::ranges::any_of(text, [](char c) { return (c & 0x80) != 0; })) {
    constexpr int kOptions = UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK |
                             UTF8PROC_IGNORE | UTF8PROC_LUMP;
    utf8proc_uint8_t* result = nullptr;
    const utf8proc_ssize_t size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &result,
                     static_cast<utf8proc_option_t>(kOptions));
    const std::unique_ptr<void, decltype(&std::free)> owner(result, &std::free);
    if (size >= 0) plain.assign(reinterpret_cast<const char*>(result), static_cast<std::size_t>(size));
  }
  for (char& c : plain) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return plain;
}

// Also in the full-width digits of East Asian keyboards.
std::optional<std::string> any_number_key(std::string_view text, bool lenient) {
  return text.starts_with("\xEF\xBC") ? number_key(unadorned(text), lenient) : number_key(text, lenient);
}

// With either the point or the comma as the mark of decimals.
std::vector<std::string> loose_numbers(std::string text) {
  for (const std::string_view unit : {"$"sv, "€"sv, "£"sv, "¥"sv, "%"sv, " "sv, "'"sv}) {
    for (std::size_t at = 0; (at = text.find(unit, at)) != std::string::npos;) text.erase(at, unit.size());
  }
  std::vector<std::string> numbers;
  for (const char thousands : {',', '.'}) {
    std::string ungrouped;
    for (std::string_view rest = text; !rest.empty();) {
      const char c = rest.front();
      rest.remove_prefix(1);
      if (std::string_view group = rest; c != thousands || take_digits(group).size() != 3) ungrouped += c;
    }
    const std::optional<std::string> number = number_key(ungrouped, true);
    if (number && !std::ranges::contains(numbers, *number)) numbers.push_back(*number);
  }
  return numbers;
}

// Up to the last part of the time that is not zero, and without the zone.
std::string loose_time(std::string_view text) {
  constexpr std::size_t kDay = "2024-03-01"sv.size();
  std::string_view clock = text.substr(kDay + 1);
  clock = clock.substr(0, clock.find_first_not_of("0123456789:."));
  const std::size_t last = clock.find_last_not_of("0:.");
  const std::string day(text.substr(0, kDay));
  return last == std::string_view::npos ? day : day + " " + std::string(clock.substr(0, last + 1));
}

std::string loose_words(std::string_view text) {
  std::string words;
  for (std::size_t i = 0; i < text.size(); ++i) {
    // The signs of A- and 1.2.3 mean something.
    const bool joins = i != 0 && i + 1 != text.size() && !(is_digit(text[i - 1]) && is_digit(text[i + 1]));
    if (!" \t\r\n_'\""sv.contains(text[i]) && !(text[i] == '-' && joins) &&
        !(text[i] == '.' && (joins || i + 1 == text.size())))
      words += text[i];
  }
  return words;
}

}  // namespace

bool is_rest(std::string_view text) { return text.ends_with(kRestMark) && value_key(text); }

std::optional<std::string> value_key(std::string_view text) {
  if (text.ends_with(kRestMark)) text.remove_suffix(kRestMark.size());
  if (std::optional<std::string> number = any_number_key(text, false)) return number;
  const ValueForm form = calendar_form(text);
  if (form != kDate && form != kTime) return std::nullopt;
  return std::string(text.substr(0, text.find_first_of(" T")));
}

ValueForm form_of(std::string_view text) {
  if (any_number_key(text, true)) return kNumber;
  if (is_among(text, {"yes", "no", "true", "false"})) return kTruth;
  if (is_among(text, {"NA", "N/A", "NaN", "NaT", "null", "None", "missing", "<NA>", "#N/A", "?"}) ||
      (text.starts_with('#') && (text.ends_with('!') || text.ends_with('?'))))
    return kMissingWord;
  return calendar_form(text);
}

std::vector<std::string> loose_forms(std::string_view text) {
  if (!text.starts_with('0') && std::ranges::all_of(text, is_digit)) return {std::string(text)};
  if (calendar_form(text) == kTime) return {loose_time(text)};
  const std::string plain = unadorned(text);
  if (std::ranges::any_of(plain, is_digit)) {
    if (std::vector<std::string> numbers = loose_numbers(plain); !numbers.empty()) return numbers;
  }
  std::string words = loose_words(plain);
  if (words == "true" || words == "yes") return {"1"};
  if (words == "false" || words == "no") return {"0"};
  return {std::move(words)};
}

}  // namespace fb
