#include "io/cells/dictionary.h"

#include <algorithm>
#include <string>
#include <tuple>

#include "base/leading_bytes.h"
#include "base/text.h"

namespace fb {
namespace {

// A name that cleaning would change again, such as one that is itself in quotes, must not be found as a
// spelling. It is stored behind this byte, which UTF-8 never has.
constexpr char kHidden = '\xFF';

}  // namespace

std::string_view Dictionary::name(Code code) const {
  const std::string_view text = table_[code];
  return text.starts_with(kHidden) ? text.substr(1) : text;
}

void Dictionary::forget_if_wanted() {
  if (!wants_to_forget()) return;
  table_ = Dictionary(style_).table_;
}

Code Dictionary::add_entry(NameKey key) {
  const Code code = size();
  table_.insert(key, code);
  return code;
}

std::string Dictionary::cleaned(std::string_view raw) const {
  if (!break_mark_) return clean_cell(raw, style_);
  std::string text(trim(raw));
  std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, *break_mark_);
  return clean_cell(text, style_);
}

Code Dictionary::add_spelling(NameKey raw) {
  const bool clean = is_clean(raw.text);
  std::optional<std::string> other = clean ? respelled(raw.text) : cleaned(raw.text);
  if (!other) return add_entry(raw);
  std::string name = clean ? std::move(*other) : respelled(*other).value_or(*other);
  if (name == raw.text) return add_entry(raw);
  if (clean_cell(name, style_) != name) name.insert(name.begin(), kHidden);
  Code code = find(NameKey::of(name));
  if (code == NameTable::kAbsent) code = add_entry(NameKey::of(name));
  table_.insert(raw, code);
  return code;
}

void Dictionary::sort(std::vector<Code>& codes) const {
  struct Entry {
    std::size_t digits;
    std::uint64_t first_bytes;
    Code code;
  };
  std::vector<Entry> entries;
  entries.reserve(codes.size());
  for (const Code code : codes) {
    const std::string_view text = name(code);
    const bool whole = std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
    entries.push_back({whole ? text.size() : SIZE_MAX, leading_bytes(text), code});
  }
  std::ranges::sort(entries, [&](const Entry& a, const Entry& b) {
    const auto order = std::tie(a.digits, a.first_bytes) <=> std::tie(b.digits, b.first_bytes);
    return order != 0 ? order < 0 : name(a.code) < name(b.code);
  });
  std::ranges::transform(entries, codes.begin(), &Entry::code);
}

}  // namespace fb
