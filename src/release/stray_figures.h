// Numbers in running text. Any may be a count, unless its form or its neighbours show that it is not.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fb {

struct StrayFigure {
  // As it is written.
  std::string text;
  // Set for a whole number that is no percentage.
  std::optional<double> count{};
  // It is announced as a count, as in "N=62".
  bool announced = false;
  // It stands alone in brackets, as a footnote's mark does too.
  bool bracketed = false;
};

// Those of a title or note, without years, dates, bands, codes, amounts, the numbers of tables and footnotes,
// and the rules for hiding and rounding.
std::vector<StrayFigure> figures_in_text(std::string_view text);
inline bool could_be_count(std::string_view text) { return !figures_in_text(text).empty(); }

// A number in a label is mostly part of a name. These are the others: those that are announced, stand in
// brackets or follow a word such as "including".
std::vector<StrayFigure> figures_in_label(std::string_view label);

// The largest count that text such as "<5" or "1 to 4" allows. Ages and other measures are passed over.
std::optional<double> upper_limit_in(std::string_view text);

// The bases that a note names, if it speaks of rounding.
std::vector<double> rounding_bases_in(std::string_view note);

}  // namespace fb
