#include "io/data/column_values.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "base/errors.h"
#include "base/text.h"
#include "io/escape.h"
#include "io/near_duplicates.h"

namespace fb {

MissingMarks::MissingMarks(const ReadOptions& options, CellStyle style)
    : usual_(!options.missing && style != CellStyle::verbatim) {
  for (const std::string& list : options.missing.value_or(std::vector<std::string>{}))
    std::ranges::move(split_names(list), std::back_inserter(named_));
}

bool MissingMarks::contains(std::string_view name) const {
  return name.empty() || (usual_ ? is_usual_missing_mark(name) : std::ranges::contains(named_, name));
}

bool MissingMarks::is_no_key(std::string_view name) const {
  static constexpr auto kWords = std::to_array<std::string_view>(
      {"", "-", "--", ".", "?", "(blank)", "(none)", "(null)", "[null]", "<null>", "\\n", "missing", "n.a.",
       "n/a", "nil", "none", "null", "undefined", "unknown"});
  if (!usual_) return contains(name);
  return is_usual_missing_mark(name) || name == "NaT" || name == "NAN" ||
         std::ranges::any_of(kWords, [&](std::string_view word) {
           return word.size() == name.size() && equal_ignoring_case(word, name);
         });
}

std::vector<std::string> MissingMarks::no_items(Layout layout) const {
  if (!usual_ || layout != Layout::long_lines) return named_;
  std::vector<std::string> marks{"\\N"};
  for (const std::string_view mark : usual_missing_marks()) {
    if (mark != "NA" && mark != "nan" && mark != "?") marks.emplace_back(mark);
  }
  return marks;
}

const Rational* ColumnNumbers::at(Code code, std::uint64_t line) {
  const Dictionary& dictionary = selection_->dictionary(slot_);
  if (code >= numbers_.size()) numbers_.resize(dictionary.size());
  std::optional<Rational>& number = numbers_[code];
  if (number) return &*number;
  const std::string_view name = dictionary.name(code);
  if (missing_->contains(name)) return nullptr;
  number = cell_number(name);
  if (!number) {
    fail("{}: {} in the column {} must be a number for {}{}", selection_->source().place(line), excerpt(name),
         excerpt(selection_->name(slot_)), purpose_, number_hint(name));
  }
  return &*number;
}

void warn_of_near_duplicates(const Dictionary& dictionary, const std::vector<Code>& codes,
                             std::string_view what, const Run& run) {
  warn_of_near_duplicates(
      codes | std::views::transform([&](Code code) { return dictionary.name(code); }),
      [&](std::string_view name) { return dictionary.find(NameKey::of(name)) != NameTable::kAbsent; }, what,
      run);
}

}  // namespace fb
