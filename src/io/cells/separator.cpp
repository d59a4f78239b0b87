#include "io/cells/separator.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/errors.h"
#include "base/text.h"
#include "io/cells/cell_text.h"
#include "io/cells/scanner.h"
#include "io/input.h"

namespace fb {
namespace {

// How well one separator explains the sample.
struct Fit {
  void cell(std::string_view raw) {
    ++width;
    blank = blank && is_blank_cell(raw);
    // A cut through a quoted cell leaves half of a pair.
    raw = trim(raw);
    torn = torn || (raw.starts_with('"') && !raw.ends_with('"'));
  }
  bool end_record(std::uint64_t /*lines*/) {
    if (!blank) ++rows;
    if (!blank && !torn && width > 1) {
      ++split_rows;
      same_width_rows = std::max(same_width_rows, ++rows_by_width[width]);
    }
    width = 0;
    blank = true;
    torn = false;
    return true;
  }
  [[nodiscard]] auto rank() const { return std::tie(split_rows, same_width_rows); }

  char separator;
  std::size_t rows = 0;
  std::size_t split_rows = 0;
  std::size_t same_width_rows = 0;
  std::map<std::size_t, std::size_t> rows_by_width{};
  std::size_t width = 0;
  bool blank = true;
  bool torn = false;
};

Fit fit_of(std::string_view padded_text, char separator) {
  Fit fit{separator};
  if (padded_text.contains(separator)) scan_records(padded_text, padded_text.size(), separator, fit);
  return fit;
}

bool only_digits_and_spaces(std::string_view text) {
  return std::ranges::all_of(
      text, [](char c) { return (c >= '0' && c <= '9') || static_cast<unsigned char>(c) <= ' '; });
}

}  // namespace

SeparatorGuess guess_separator(std::string_view sample, const std::string& name) {
  if (sample.contains(' ') && only_digits_and_spaces(sample)) return {kSpaces};
  std::string padded = std::string(sample) + '\n';
  padded.append(kScanPadding, '\0');
  const std::string_view text(padded.data(), sample.size() + 1);

  // A tie goes to the sign that is rarer inside names and numbers.
  Fit best = fit_of(text, '\t');
  for (const char separator : {';', ',', '|'}) {
    if (Fit fit = fit_of(text, separator); fit.rank() > best.rank()) best = std::move(fit);
  }
  const bool tabs_named = has_extension(name, ".tsv");
  const bool delimited = tabs_named || has_extension(name, ".csv");
  if (best.split_rows > 0 && (delimited || best.split_rows * 4 >= best.rows)) return {best.separator};

  const Fit spaces = fit_of(text, kSpaces);
  if (!delimited && best.split_rows > 0 && spaces.split_rows <= best.split_rows) return {best.separator};
  if (!delimited && best.split_rows == 0) return {kSpaces, spaces.split_rows == 0};
  if (best.split_rows == 0 && spaces.split_rows * 2 <= spaces.rows) return {tabs_named ? '\t' : ',', true};
  fail(
      "{}: spaces may separate items here, or be part of their names; give --separator space or --separator "
      "','",
      name);
}

char parse_separator(std::string_view text) {
  if (text == "tab" || text == "\\t") return '\t';
  if (text == "space") return kSpaces;
  if (text.size() != 1 || text[0] == '"' || (text[0] != '\t' && (text[0] < ' ' || text[0] > '~')))
    fail("a separator is one ASCII character other than a quote, or the word tab or space");
  return text[0];
}

std::string separator_name(char separator) {
  switch (separator) {
    case ',': return "commas";
    case ';': return "semicolons";
    case '\t': return "tabs";
    case kSpaces: return "spaces";
    default: return fmt::format("'{}'", separator);
  }
}

}  // namespace fb
