// When two texts are one value, and when they only look alike.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fb {

// What all spellings of a number share, and all times of a day: 2.5 for "2,50", 100000 for 1e+05, and
// 2024-03-01 for "2024-03-01 10:00". Other text has no key, and nor has a code such as 02 or 12E3.
std::optional<std::string> value_key(std::string_view text);

// A key followed by this stands for all the values with that key that a summary leaves out.
inline constexpr std::string_view kRestMark = "…";
bool is_rest(std::string_view text);

// The bits are those of the summary file.
enum ValueForm : std::uint16_t {
  kText = 1,
  kNumber = 2,
  kDate = 4,
  kTime = 8,
  kLocalDate = 16,  // such as 1/3/2024
  kLocalTime = 32,
  kTruth = 64,
  kMissingWord = 128,  // such as NA, ? or None
  // These describe a column rather than a text: one that is binned, and one of yes and no.
  kFraction = 256,
  kBlankCell = 512,
};

ValueForm form_of(std::string_view text);

// Two names are likely to be meant as one if they share a loose form: it has no letter case, accents, spaces,
// leading zeros, currency or zero seconds, and 1 for true and yes. "1,500" has two.
std::vector<std::string> loose_forms(std::string_view text);

}  // namespace fb
