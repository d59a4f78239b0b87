#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/number_text.h"

// What the words and figures of a published table mean.
namespace fb {

// 1204, "1,204", "1 204" or "1204.0". Nothing for "1.204", unless points group thousands.
std::optional<Integer> parse_count(std::string_view text, bool point_groups_thousands = false);
// Any number that is not negative, with or without a percent sign, as a share.
std::optional<WrittenNumber> parse_percentage(std::string_view text);
// "12 (34.5%)" as its two parts. The second is empty if there is no percentage.
std::pair<std::string_view, std::string_view> split_percentage(std::string_view text);
// A count or a percentage, or something that is near enough to one to be asked about.
bool looks_like_figure(std::string_view text);

// Any number, with or without a sign, that is not a year or a code with a leading zero.
bool is_stray_figure(std::string_view text);
// "120 bp" as its count and its flag. The flag is empty if it is not of that form.
std::pair<std::string_view, std::string_view> split_flag(std::string_view text);
// A year, or a year run together with the next, a month or a day: 2024, 202425, 20240331.
bool looks_like_period(std::string_view text);

// Without a reference such as "[note 3]", and with single spaces.
std::string plain_label(std::string_view text);
// The same for labels that differ only in letter case, spacing, punctuation or a footnote mark.
std::string likeness_key(std::string_view label);

// Total, All, Sum, "Total - X" or "All X".
bool is_total_word(std::string_view label);
// Such as "Overall", "Both sexes" or "All other", which only the user can tell.
bool might_be_total_word(std::string_view label);
// What follows "of which", if the label begins so.
std::optional<std::string> after_of_which(std::string_view label);

// What a title or note is about.
bool speaks_of_rounding(std::string_view note);
bool speaks_of_hiding(std::string_view note);
bool speaks_of_thousands(std::string_view note);

// Headers that say what a column holds, not whom.
bool is_count_heading(std::string_view header);
bool is_percent_heading(std::string_view header);
bool is_status_heading(std::string_view header);
// Such as "Area code" or "Quarter", under which numbers are names.
bool is_code_heading(std::string_view header);
// Such as "Median age" or "Rate per 1,000", whose figures may be whole numbers but are not counts.
bool names_statistic(std::string_view label);

}  // namespace fb
