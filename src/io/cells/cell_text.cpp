#include "io/cells/cell_text.h"

#include <algorithm>
#include <array>

#include "base/errors.h"
#include "base/text.h"
#include "io/escape.h"
#include "io/unicode.h"

namespace fb {
namespace {

using namespace std::string_view_literals;

void replace_all(std::string& text, std::string_view old_part, std::string_view new_part) {
  std::size_t found = text.find(old_part);
  if (found == std::string::npos) return;
  std::string result;
  std::size_t copied = 0;
  for (; found != std::string::npos; found = text.find(old_part, copied)) {
    result.append(text, copied, found - copied).append(new_part);
    copied = found + old_part.size();
  }
  text = result.append(text, copied);
}

// Text such as `"Big" mug "XL"` only looks quoted, and stays as it is.
std::string unquoted(std::string_view cell) {
  if (cell.size() < 2 || cell.front() != '"' || cell.back() != '"') return std::string(cell);
  std::string text;
  for (std::size_t i = 1; i + 1 < cell.size(); ++i) {
    if (cell[i] == '"') {
      ++i;
      if (i + 1 == cell.size() || cell[i] != '"') return std::string(cell);
    }
    text += cell[i];
  }
  return text;
}

// A name must fit on one line of a query, and look like what a person would type.
std::string tidied(std::string text) {
  for (const std::string_view space : {"\r\n"sv, "\n"sv, "\r"sv, "\t"sv, "\u00A0"sv, "\u2007"sv, "\u202F"sv})
    replace_all(text, space, " ");
  // DOS ends a file with 1A, which ICU reads as 1C in Japanese text.
  for (const std::string_view unseen : {"\0"sv, "\x1A"sv, "\x1C"sv, "\u200B"sv, "\uFEFF"sv})
    replace_all(text, unseen, "");
  return std::string(trim(text));
}

bool has_ambiguous_comma(std::string_view name) {
  return std::ranges::count(name, ',') == 1 && is_grouped(name, ',');
}

std::string with_plain_point(std::string text) {
  const std::size_t last = text.find_last_of(",.");
  if (is_grouped(text, ',') || (text[last] == '.' && is_grouped(text.substr(0, last), ','))) {
    std::erase(text, ',');
  } else if (text[last] == ',') {
    const bool grouped = is_grouped(text.substr(0, last), '.');
    if (grouped) std::erase(text, '.');
    text[text.rfind(',')] = '.';
  }
  return text;
}

}  // namespace

bool is_grouped(std::string_view whole, char mark) {
  if (whole.starts_with('-') || whole.starts_with('+')) whole.remove_prefix(1);
  if (whole.size() <= 4 || whole.size() % 4 == 0 || whole[0] == '0') return false;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    if ((whole.size() - i) % 4 == 0 ? whole[i] != mark : whole[i] < '0' || whole[i] > '9') return false;
  }
  return true;
}

std::string clean_cell(std::string_view raw, CellStyle style) {
  if (is_clean(raw)) return std::string(raw);
  std::string text(raw);
  if (style != CellStyle::value) text = std::string(without_csv_guard(unquoted(trim(raw))));
  if (style != CellStyle::verbatim) text = tidied(std::move(text));
  return composed(std::move(text), "a cell");
}

bool is_clean(std::string_view raw) {
  if (raw.empty()) return true;
  return raw.front() != ' ' && raw.front() != '"' && raw.front() != '\'' && raw.back() != ' ' &&
         std::ranges::all_of(raw, [](char c) { return c >= ' ' && c <= '~'; });
}

std::optional<WrittenNumber> number_within_limits(std::string_view text) {
  try {
    return parse_number(text);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::optional<Rational> cell_number(std::string_view name) {
  if (has_ambiguous_comma(name)) return std::nullopt;
  std::string text(name);
  replace_all(text, "\u2212", "-");
  if (text.contains(',')) text = with_plain_point(std::move(text));
  std::optional<WrittenNumber> number = number_within_limits(text);
  return number ? std::optional(std::move(number->value)) : std::nullopt;
}

std::string_view number_hint(std::string_view name) {
  return has_ambiguous_comma(name) ? "; its comma may mark thousands or decimals, so save numbers without one"
                                   : "";
}

std::optional<bool> cell_truth(std::string_view name) {
  if (equal_ignoring_case(name, "true")) return true;
  if (equal_ignoring_case(name, "false")) return false;
  if (!name.starts_with('0') && !name.starts_with('1')) return std::nullopt;
  std::string_view rest = name.substr(1);
  if (rest.starts_with(".0")) rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of('0', 1)));
  if (!rest.empty() && !equal_ignoring_case(rest, "e+00")) return std::nullopt;
  return name[0] == '1';
}

std::span<const std::string_view> usual_missing_marks() {
  static constexpr std::array kMarks{
      "NA"sv,      "N/A"sv,       "n/a"sv,       "NaN"sv,    "nan"sv,       "NULL"sv,
      "null"sv,    "<NA>"sv,      "?"sv,         "#N/A"sv,   "#DIV/0!"sv,   "#VALUE!"sv,
      "#REF!"sv,   "#NUM!"sv,     "#NAME?"sv,    "#NULL!"sv, "#SPILL!"sv,   "#CALC!"sv,
      "#FIELD!"sv, "#BLOCKED!"sv, "#CONNECT!"sv, "#BUSY!"sv, "#UNKNOWN!"sv, "#GETTING_DATA"sv};
  return kMarks;
}

bool is_usual_missing_mark(std::string_view name) {
  return !name.empty() && "Nn<?#"sv.contains(name[0]) && std::ranges::contains(usual_missing_marks(), name);
}

}  // namespace fb
