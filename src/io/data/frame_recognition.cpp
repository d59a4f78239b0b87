#include "io/data/frame_recognition.h"

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "io/data/column_names.h"
#include "io/data/header_evidence.h"

namespace fb {

Layout frame_layout(const std::vector<std::string>& header, const Grid& first_rows) {
  const std::vector<const GridRow*> rows = filled_rows(first_rows);
  const GridShape body(rows);
  const bool packed =
      body.widest_extent > 1 && body.with_holes == 0 && body.with_repeats < kSome && body.yes_no < 1;
  const bool ragged = body.different_extents > 2;
  // Whole numbers are usual names for the columns of a frame.
  const auto is_whole = [](const std::string& name) { return std::ranges::all_of(name, is_digit); };
  if (!(packed && ragged) && body.yes_no < 1 && !std::ranges::all_of(header, is_whole) &&
      std::ranges::any_of(header, looks_numeric) && reads_as_record(header, rows))
    fail(
        "the data frame's column names seem to be its first record; read it with no header, or give --layout "
        "table");
  if (!packed) return Layout::automatic;
  const GridRow top{0, header};
  const bool mixed = body.crossing > kMost;
  constexpr std::string_view kAdvice = "give --layout baskets if each row is one, or else --layout table";
  if (counts_from_zero(header) || names_positions(header)) {
    if (ragged && (body.numeric < 1 || body.crossing > 0)) return Layout::baskets;
    if (mixed && (body.different_extents > 1 || (body.numeric < 1 && body.with_repeats == 0)))
      fail("the rows of the data frame may be baskets; {}", kAdvice);
  } else if (mixed && ragged) {
    if (share_found_in(top, rows) > kSome)
      fail("the data frame's column names seem to be its first basket; read it with no header, and {}",
           kAdvice);
    fail("the data frame has a header, but its rows look like baskets; {}", kAdvice);
  }
  return Layout::automatic;
}

}  // namespace fb
