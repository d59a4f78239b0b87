#include "io/data/column_values.h"

#include <algorithm>
#include <iterator>

#include "base/errors.h"
#include "io/escape.h"
#include "io/unicode.h"

namespace fb {
namespace {

std::string loose_form(std::string_view name) {
  if (name.ends_with(".0")) name.remove_suffix(1);
  if (name.ends_with('.')) name.remove_suffix(1);
  return folded(name);
}

}  // namespace

MissingMarks::MissingMarks(const ReadOptions& options, CellStyle style)
    : usual_(!options.missing && style != CellStyle::verbatim) {
  for (const std::string& list : options.missing.value_or(std::vector<std::string>{}))
    std::ranges::move(split_names(list), std::back_inserter(named_));
}

bool MissingMarks::contains(std::string_view name) const {
  return name.empty() ||
         (usual_ ? is_usual_missing_mark(name) : std::ranges::find(named_, name) != named_.end());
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
  // Codes such as a and A are usually meant to differ.
  constexpr std::size_t kShortestWord = 2;
  StringMap<Code> changed;
  for (const Code code : codes) {
    const std::string_view name = dictionary.name(code);
    if (name.size() < kShortestWord || std::ranges::all_of(name, [](char c) { return c >= '0' && c <= '9'; }))
      continue;
    const std::string loose = loose_form(name);
    if (loose == name) continue;
    Code other = changed.try_emplace(loose, code).first->second;
    if (other == code) other = dictionary.find(NameKey::of(loose));
    if (other == NameTable::kAbsent || other == code || other == kBlank) continue;
    return run.warn(fmt::format("{} has both {} and {}, which are counted apart", what,
                                excerpt(dictionary.name(other)), excerpt(name)));
  }
}

}  // namespace fb
