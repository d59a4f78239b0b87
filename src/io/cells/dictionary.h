#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/cells/cell_text.h"
#include "io/cells/name_table.h"

namespace fb {

inline constexpr Code kBlank = 0;

// The names in a column. Each spelling is cleaned once, and all spellings of a name get the same code.
class Dictionary {
 public:
  // The name that stands for a cleaned one, unless it stands for itself.
  using Respell = std::function<std::optional<std::string>(std::string_view)>;

  explicit Dictionary(CellStyle style) : style_(style) { table_.insert(NameKey::of(""), kBlank); }

  // Before any name is added: merges more spellings, and keeps tabs and line breaks apart from spaces.
  void respell_with(Respell respell) { respell_ = std::move(respell); }
  void mark_breaks(char mark) { break_mark_ = mark; }
  [[nodiscard]] std::optional<std::string> respelled(std::string_view name) const {
    return respell_ ? respell_(name) : std::nullopt;
  }

  // NameTable::kAbsent for a spelling that was never added.
  [[nodiscard]] Code find(NameKey raw) const { return table_.find(raw); }
  [[nodiscard]] NameTable::FirstLook first_look() const { return NameTable::FirstLook(table_); }
  void prefetch(NameKey raw) const { table_.prefetch(raw); }
  Code add(NameKey raw) {
    const Code known = find(raw);
    return known != NameTable::kAbsent ? known : add_spelling(raw);
  }
  Code add(std::string_view raw) { return add(NameKey::of(raw)); }

  // Every code is below it, though not every number below it is a code.
  [[nodiscard]] Code size() const { return table_.size(); }
  [[nodiscard]] std::string_view name(Code code) const;
  [[nodiscard]] std::uint64_t bytes() const { return table_.bytes(); }
  // Says that no code is kept from one batch to the next. A stream may then start the codes anew between
  // batches, so that a column of identifiers does not fill the memory.
  void let_forget() { may_forget_ = true; }
  [[nodiscard]] bool wants_to_forget() const { return may_forget_ && bytes() > kForgettingBytes; }
  void forget_if_wanted();
  // Frees most of its memory. Only name() may be called afterwards.
  void keep_only_names() { table_.keep_only_texts(); }

  // Puts whole numbers first, by size, and then other names by their bytes.
  void sort(std::vector<Code>& codes) const;

 private:
  static constexpr std::uint64_t kForgettingBytes = 4 << 20;

  [[nodiscard]] std::string cleaned(std::string_view raw) const;
  Code add_spelling(NameKey raw);
  Code add_entry(NameKey key);

  CellStyle style_;
  Respell respell_;
  std::optional<char> break_mark_;
  bool may_forget_ = false;
  NameTable table_;
};

}  // namespace fb
