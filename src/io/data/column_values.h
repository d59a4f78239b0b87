#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/rational.h"
#include "base/run.h"
#include "io/data/reading.h"
#include "io/data/table_source.h"

namespace fb {

// What stands for no answer.
class MissingMarks {
 public:
  // A verbatim source has no marks but the blank, unless the options name some.
  MissingMarks(const ReadOptions& options, CellStyle style);

  [[nodiscard]] bool contains(std::string_view name) const;
  // A basket's key has more of them, since words such as None name no basket.
  [[nodiscard]] bool is_no_key(std::string_view name) const;
  // Those that are never items. By default any name may be in a list, and NA, nan and ? in a line.
  [[nodiscard]] std::vector<std::string> no_items(Layout layout) const;
  [[nodiscard]] bool usual() const { return usual_; }

 private:
  bool usual_;
  std::vector<std::string> named_;
};

// The cells of one column as exact numbers, each spelling parsed once.
class ColumnNumbers {
 public:
  // `purpose` ends the sentence "it must be a number for".
  ColumnNumbers(const Selection& selection, std::size_t slot, const MissingMarks& missing,
                std::string purpose)
      : selection_(&selection), slot_(slot), missing_(&missing), purpose_(std::move(purpose)) {}

  // Null if the answer is missing. Any other text is an InputError about `line`.
  const Rational* at(Code code, std::uint64_t line);

 private:
  const Selection* selection_;
  std::size_t slot_;
  const MissingMarks* missing_;
  std::string purpose_;
  std::vector<std::optional<Rational>> numbers_;
};

// Among the names of `codes`. `what` says whose they are.
void warn_of_near_duplicates(const Dictionary& dictionary, const std::vector<Code>& codes,
                             std::string_view what, const Run& run);

}  // namespace fb
