#include "release/wording.h"

#include <algorithm>
#include <initializer_list>
#include <ranges>

#include "base/text.h"
#include "io/cells/cell_text.h"
#include "io/unicode.h"
#include "release/tokens.h"

namespace fb {
namespace {

constexpr std::size_t kLongestFigure = 40;

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80; }
bool all_digits(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, text) != 0;
}

// The digits, if `mark` stands before each group of three.
std::optional<std::string> ungrouped(std::string_view text, std::string_view mark) {
  std::size_t next = text.find(mark);
  if (next > 3 || text[0] == '0') return std::nullopt;
  std::string digits(text.substr(0, next));
  for (; text.size() >= next + mark.size() + 3 && text.substr(next).starts_with(mark);
       next += mark.size() + 3)
    digits += text.substr(next + mark.size(), 3);
  return next == text.size() && is_digit(text[0]) && all_digits(digits) ? std::optional(digits)
                                                                        : std::nullopt;
}

bool has_word(std::string_view text, std::string_view word) {
  for (std::size_t at = 0; (at = text.find(word, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !is_letter(text[at - 1])) && (end == text.size() || !is_letter(text[end]))) return true;
  }
  return false;
}

bool has_any_part(std::string_view text, std::initializer_list<std::string_view> parts) {
  const std::string lower = folded(text);
  return std::ranges::any_of(parts, [&](std::string_view part) { return lower.contains(part); });
}

}  // namespace

std::optional<Integer> parse_count(std::string_view text, bool point_groups_thousands) {
  if (text.empty() || text.size() > kLongestFigure) return std::nullopt;
  if (all_digits(text)) return Integer::from_digits(text);
  // Full-width digits begin with these bytes.
  if (text.starts_with("\xEF\xBC") && folded(text) != text)
    return parse_count(folded(text), point_groups_thousands);
  for (const std::string_view mark : {",", " ", "'", "\u2019", "\u2009", "."}) {
    const std::optional<std::string> digits = ungrouped(text, mark);
    if (!digits) continue;
    // One mark before three digits may be a decimal mark.
    const bool single = text.size() == digits->size() + 1;
    if (single && mark == (point_groups_thousands ? "," : ".")) return std::nullopt;
    return Integer::from_digits(*digits);
  }
  const std::size_t last = text.find_last_of(".,");
  if (last != std::string_view::npos && text.find_first_not_of('0', last + 1) == std::string_view::npos &&
      last + 1 < text.size() && text.find(text[last]) == last) {
    return parse_count(text.substr(0, last), text[last] == ',');
  }
  // As numpy saves them. A spreadsheet's 1.2E+07 has lost digits, and is no count.
  const auto number =
      text.find_first_of("eE") != std::string_view::npos ? number_within_limits(text) : std::nullopt;
  if (number && number->value.is_whole() && number->value.sign() >= 0 && number->last_digit <= 1)
    return number->value.floor();
  return std::nullopt;
}

std::optional<WrittenNumber> parse_percentage(std::string_view text) {
  if (text.ends_with('%')) text = trim(text.substr(0, text.size() - 1));
  if (text.empty() || text.size() > kLongestFigure ||
      text.find_first_not_of("0123456789.,") != std::string_view::npos)
    return std::nullopt;
  std::string plain(text);
  std::ranges::replace(plain, ',', '.');
  return parse_number(plain + "%");
}

std::pair<std::string_view, std::string_view> split_percentage(std::string_view text) {
  const std::size_t open = text.rfind('(');
  if (open == std::string_view::npos || open == 0 || !text.ends_with(')')) return {text, {}};
  const std::string_view inside = trim(text.substr(open + 1, text.size() - open - 2));
  if (!inside.ends_with('%') && !parse_percentage(inside)) return {text, {}};
  return {trim(text.substr(0, open)), inside};
}

bool looks_like_figure(std::string_view text) {
  text = split_percentage(text).first;
  return parse_count(text) || parse_percentage(text);
}

bool is_stray_figure(std::string_view text) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  return looks_like_figure(text) && !looks_like_period(text) &&
         !(text.size() > 1 && text[0] == '0' && all_digits(text));
}

std::pair<std::string_view, std::string_view> split_flag(std::string_view text) {
  const std::size_t last = text.find_last_of("0123456789");
  if (last == std::string_view::npos || !parse_count(text.substr(0, last + 1))) return {text, {}};
  return {text.substr(0, last + 1), trim(text.substr(last + 1))};
}

bool looks_like_period(std::string_view text) {
  if (!all_digits(text) || text.size() < 4 || text.substr(0, 4) < "1800" || text.substr(0, 4) > "2100")
    return false;
  if (text.size() != 6 && text.size() != 8) return text.size() == 4;
  const int year = std::stoi(std::string(text.substr(0, 4)));
  const int next = std::stoi(std::string(text.substr(4, 2)));
  return (next >= 1 && next <= 12) || text.substr(4) == std::to_string(year + 1).substr(8 - text.size());
}

std::string plain_label(std::string_view text) {
  std::string label;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool note = text[at] == '[' && equal_ignoring_case(text.substr(at + 1, 4), "note");
    if (const std::size_t close = note ? text.find(']', at) : std::string_view::npos;
        close != std::string_view::npos) {
      at = close;
    } else if (text[at] != ' ' || !label.ends_with(' ')) {
      label += text[at];
    }
  }
  return std::string(trim(label));
}

std::string likeness_key(std::string_view label) {
  const std::size_t open = label.find_last_of("([");
  if (open != std::string_view::npos && open > 0 && label.size() - open == 3) label = label.substr(0, open);
  const std::string lower = folded(label);
  std::string key;
  for (std::size_t at = 0; at < lower.size(); ++at) {
    const char c = lower[at];
    const bool by_digit =
        (at > 0 && is_digit(lower[at - 1])) || (at + 1 < lower.size() && is_digit(lower[at + 1]));
    const bool sign = c == '+' || c == '<' || c == '>' || c == '=' || (c == '-' && at + 1 == lower.size());
    if (is_letter(c) || is_digit(c) || sign || (by_digit && c != ' ' && c != '*')) key += c;
    if (c == '&') key += "and";
  }
  return key.empty() ? lower : key;
}

bool is_total_word(std::string_view label) {
  const std::string lower = folded(label);
  if (is_one_of(lower, {"total", "totals", "all", "sum", "grand total", "total:"})) return true;
  if (lower.starts_with("all ")) return !has_word(lower, "other") && !has_word(lower, "others");
  return lower.starts_with("total -") || lower.starts_with("total \u2013") ||
         lower.starts_with("total \u2014");
}

bool might_be_total_word(std::string_view label) {
  const std::string lower = folded(label);
  const TextToken whole{.text = likeness_key(lower.substr(0, lower.find(" (")))};
  return has_word(lower, "total") || has_word(lower, "subtotal") || lower.starts_with("all ") ||
         lower.starts_with("sum of ") || lower == "_t" ||
         whole.among(
             "overall bothsexes persons everyone combined tot σ all alle sum margin base unweightedbase "
             "bases "
             "samplesize denominator respondents numberofrespondents gesamt insgesamt summe zusammen "
             "zwischensumme totaal totale totalt totaux totales ensemble ambossexos ialt samtliga yhteensä "
             "kokku razem ogółem celkem spolu összesen ukupno skupaj toplam jumlah cyfanswm σύνολο всего "
             "итого всього усього общо المجموع الإجمالي 合計 総数 総計 小計 計 合计 总计 小计 합계 계");
}

std::optional<std::string> after_of_which(std::string_view label) {
  for (const std::string_view words : {"of which", "of whom", "of these", "darunter", "davon", "dont",
                                       "waarvan", "varav", "di cui", "w tym"}) {
    if (!equal_ignoring_case(label.substr(0, words.size()), words)) continue;
    const std::string_view rest = label.substr(words.size());
    if (rest.empty() || rest.find_first_of(" :,") == 0)
      return std::string(rest.substr(std::min(rest.size(), rest.find_first_not_of(" :,"))));
  }
  return std::nullopt;
}

bool speaks_of_thousands(std::string_view note) {
  return folded(note) == "thousands" ||
         has_any_part(note, {"in thousands", "(thousands", ", thousands", "in millions", "(millions", "(000s",
                             "('000", "(\u2019000", "in 1 000", "en milliers", "en miles"});
}

bool speaks_of_rounding(std::string_view note) {
  return has_any_part(note, {"rounded", "rounding", "nearest 1", "nearest 3", "nearest 5", "gerundet",
                             "rundung", "arrondi", "redonde", "arrotond", "afgerond", "avrund"});
}

bool speaks_of_hiding(std::string_view note) {
  return has_any_part(
      note, {"suppress", "hidden",     "hide",         "withh",         "mask",    "redact", "shown",
             "replaced", "disclos",    "confiden",     "censor",        "omitted", "denote", "indicate",
             "means",    "stands for", "not reported", "not published", "geheim",  "secret", "="});
}

bool is_count_heading(std::string_view header) {
  return is_one_of(folded(header),
                   {"n", "no.", "number", "count", "counts", "freq", "frequency", "n (%)", "#"});
}

bool is_percent_heading(std::string_view header) {
  const std::vector<TextToken> tokens = tokens_of(header);
  // A band such as "10-20%" is a label, and "n (%)" heads both.
  if (std::ranges::contains(tokens, "n", &TextToken::text)) return false;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const bool two_words = tokens[at].among("per") && at + 1 < tokens.size() && tokens[at + 1].among("cent");
    if (two_words || tokens[at].among("% percent percentage pct prozent pourcentage porcentaje"))
      return at == 0 || !tokens[at - 1].is_number() || looks_like_period(tokens[at - 1].text);
  }
  return false;
}

bool is_status_heading(std::string_view header) {
  return has_any_word(header, "status flag flags marker symbol suppressed suppression disclosure");
}

bool is_code_heading(std::string_view header) {
  const std::vector<TextToken> words = tokens_of(header);
  if (words.empty()) return false;
  const std::string& last = words.back().text;
  return words.back().among("id cd key fips dguid coordinate vector order date") || last.ends_with("code") ||
         (words.size() == 1 &&
          words[0].among("year quarter qtr month week day period level decimals sort footnote"));
}

bool names_statistic(std::string_view label) {
  const std::vector<TextToken> words = tokens_of(label);
  const auto has = [&](std::string_view choices) {
    return std::ranges::any_of(words, [&](const TextToken& word) { return word.among(choices); });
  };
  // "Below average", "Higher rate" and "60% of median" are values.
  if (words.empty() || has("above below under over than")) return false;
  const bool per = std::ranges::any_of(words | std::views::pairwise, [](const auto& pair) {
    return std::get<0>(pair).among("per") && std::get<1>(pair).value >= 100;
  });
  // "Stay (days)", but not "16 to 24 (years)".
  const bool unit = words.size() > 3 && words.back().among(")") && words.end()[-3].among("(") &&
                    words.end()[-2].among("years months days hours kg cm £ $ €") &&
                    std::ranges::none_of(words, &TextToken::is_number);
  const bool money = has("£ $ €") && std::ranges::none_of(words, &TextToken::is_number);
  return per || unit || money || (has("min max minimum maximum") && has("age")) ||
         is_percent_heading(label) || (has("mean median") && !has("%")) ||
         has("iqr deviation cumulative mittelwert durchschnitt moyenne médiane mediana promedio") ||
         (words[0].among("average avg") && words.size() > 1) ||
         (words.size() == 1 && words[0].among("rate ratio share proportion anteil"));
}

}  // namespace fb
