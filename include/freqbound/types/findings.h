#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace freqbound {

struct AuditOptions {
  /// A group is small if it has at least one member and fewer than this.
  std::uint64_t threshold = 5;
  /// List every cell of this cross-tabulation, safe or not. If empty, search for the groups that are not
  /// safe.
  std::vector<std::string> by{};
  /// Fill in Finding::argument.
  bool explain = false;
  /// Fill in Audit::report, and the arguments that it shows.
  bool report = false;
};

enum class Safety : std::uint8_t {
  safe,       ///< Data sets that fit were found which show that a reader can prove no Exposure.
  exposed,    ///< A reader can prove one.
  undecided,  ///< Neither was shown.
};

enum class Exposure : std::uint8_t {
  none,
  small,      ///< It has at least one member and fewer than the threshold, and no marker of its own says so.
  recovered,  ///< A marker hides it, and only one count fits.
  uniform,    ///< It is not empty, and all its members share one value of another attribute.
  left_in_file,  ///< The table does not show its count, but the file holds it, as in a hidden sheet.
};

struct AttributeValue {
  /// "where", with a formula as the value, for a sub-population that is not made of labels.
  std::string attribute;
  /// As printed. For a yes/no attribute, "true" or "false".
  std::string value;
  bool yes_no = false;
};

/// What becomes of a finding if one table is not published.
struct Withholding {
  std::string table;
  /// `safe` if that removes the finding.
  Safety verdict = Safety::undecided;
  /// What is then proved about the group's count.
  std::uint64_t lower = 0;
  std::optional<std::uint64_t> upper{};
};

/// A group of rows, and what a reader can prove about it.
struct Finding {
  /// Empty for all rows, and for a count left in a file whose group is not known.
  std::vector<AttributeValue> cell{};
  /// The group as a formula.
  std::string query{};
  /// Proved, in whole rows.
  std::uint64_t lower = 0;
  std::optional<std::uint64_t> upper{};
  /// Data sets that fit reach both ends.
  bool tight = false;
  Safety verdict = Safety::undecided;
  /// The first of small, recovered and uniform that is proved.
  Exposure kind = Exposure::none;
  /// A marker stands for it in some table.
  bool hidden = false;
  /// The values that all its members provably have.
  std::vector<AttributeValue> shares{};
  /// If it is exposed: one for each table of a release.
  std::vector<Withholding> without{};
  /// If it is exposed: the reasoning, in terms of the source's cells or lines.
  std::string argument{};
  /// For a count left in a file: its place there.
  std::string where{};
};

/// A figure in a published file that the audit did not use, and that could give a count away.
struct UnusedFigure {
  /// Such as "t1.csv, cell B4".
  std::string where;
  std::string why;
};

struct Audit {
  std::vector<Finding> findings;
  /// `exposed` if any group is; else `undecided` if any group is, the search did not finish, or there are
  /// questions.
  Safety verdict = Safety::undecided;
  std::uint64_t threshold = 0;
  /// How many groups were examined, and how many of those are exposed and undecided.
  std::uint64_t groups = 0;
  std::uint64_t exposed = 0;
  std::uint64_t undecided = 0;
  /// Every group that was to be examined was.
  bool finished = false;
  /// What was examined, and how the source was read, in sentences.
  std::string searched;
  std::vector<std::string> assumptions;
  /// Without those that the release file sets aside, which are among the assumptions.
  std::vector<UnusedFigure> unused;
  /// One for each unused figure, count left in a file and doubtful structure, with the line for the release
  /// file that answers it.
  std::vector<std::string> questions;
  /// With AuditOptions::report: one self-contained HTML page.
  std::string report;
};

}  // namespace freqbound
