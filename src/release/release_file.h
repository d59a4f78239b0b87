#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/run.h"
#include "model/facts.h"
#include "release/toml_text.h"

namespace fb {

// What a draft has where only the user knows the answer.
inline constexpr std::string_view kToBeFilledIn = "?";

// A figure is a multiple of the base, and the true count is within the slack of it.
struct RoundingRule {
  // As the release file has it. Empty for exact figures.
  std::string rule{};
  Integer base = 1;
  Integer slack{};
};

// One [[table]] of a release file. docs/releases.md explains the keys.
struct TableSpec {
  // As the release file has it, and as it is opened.
  std::string file{};
  std::string path{};
  // "the [[table]] on line 5 of release.toml", for a message that says where to add a line.
  std::string entry{};
  std::string sheet{};
  std::string separator{};
  std::string encoding{};
  std::uint64_t first_line = 1;
  std::uint64_t last_line = UINT64_MAX;
  // Each with its first and last, if only some of the lines between those two are read.
  std::vector<std::pair<std::uint64_t, std::uint64_t>> line_runs{};

  std::vector<std::string> rows{};
  // If not empty, the header of each of `rows`.
  std::vector<std::string> row_headers{};
  std::vector<std::string> columns{};
  std::string value{};
  std::string status{};
  std::vector<std::string> ignore{};
  StringMap<std::string> select{};
  bool indentation = true;
  bool may_be_stacked = true;

  // A marker with no range leaves the figure beside it as it is.
  StringMap<std::optional<Range>> markers{};
  std::optional<Range> missing{};
  bool point_groups_thousands = false;
  RoundingRule rounding{};
  // For totals and subtotals, where it differs.
  std::optional<RoundingRule> total_rounding{};
  bool totals_are_sums = false;
  // "row", "column", "total", "ignore", or "attributes" for those of `percent_within`.
  std::string percent_of{};
  std::vector<std::string> percent_within{};
  // The labels that percentages leave out of their base.
  std::optional<std::vector<std::string>> percent_without{};
  bool percent_from_true_counts = false;
  std::optional<std::uint64_t> percent_decimals{};

  std::vector<std::string> total_labels{};
  std::string where{};
  StringMap<std::string> rename{};

  [[nodiscard]] bool same_sheet(const TableSpec& other) const {
    return path == other.path && sheet == other.sheet;
  }
};

struct ReleaseSpec {
  std::string name{};
  std::vector<TableSpec> tables{};
  // Each with its line.
  std::vector<std::pair<std::uint32_t, std::string>> facts{};
  // By attribute: labels that are values in their own right, whatever they look like.
  StringMap<std::vector<std::string>> values{};
  // By attribute and label: what the label is made of.
  StringMap<StringMap<std::vector<std::string>>> groups{};

  // Whether `values` or `groups` says what the label is.
  [[nodiscard]] bool explains(const std::string& attribute, const std::string& label) const;
  // Whether one of `facts` gives this count.
  [[nodiscard]] bool states(double count) const;
};

ReleaseSpec read_release_file(const std::string& path, const Run& run);
// The files that it names are relative to the folder of `path`.
ReleaseSpec parse_release_file(std::string_view text, const std::string& path);

}  // namespace fb
