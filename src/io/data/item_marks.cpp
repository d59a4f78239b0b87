#include "io/data/item_marks.h"

#include <algorithm>
#include <ranges>

#include "base/errors.h"
#include "base/text.h"

namespace fb {

ItemMarks::ItemMarks(const Dictionary& dictionary, const ReadOptions& options, Layout layout)
    : dictionary_(dictionary) {
  const MissingMarks missing(options, CellStyle::csv);
  usual_ = missing.usual();
  may_be_padded_ = usual_ && layout == Layout::baskets;
  for (std::string& name : missing.no_items(layout)) {
    if (!name.empty()) marks_.push_back({std::move(name)});
  }
}

void ItemMarks::blank_out(std::span<Code> codes, std::span<const std::uint64_t> list_ends) {
  if (!codes.empty() && std::exchange(may_be_padded_, false)) find_padding(codes, list_ends);
  for (Mark& mark : marks_) {
    const Code code = dictionary_.find(NameKey::of(mark.name));
    if (code == NameTable::kAbsent) continue;
    mark.cells += static_cast<std::uint64_t>(std::ranges::count(codes, code));
    std::ranges::replace(codes, code, kBlank);
  }
}

// Padding is only ever at the end of a list, and some list has it twice, which a basket has no reason to.
void ItemMarks::find_padding(std::span<const Code> codes, std::span<const std::uint64_t> list_ends) {
  Code padding = kBlank;
  for (std::uint64_t start = 0; const std::uint64_t end : list_ends) {
    const bool twice = end - std::exchange(start, end) > 1 && codes[end - 1] == codes[end - 2];
    if (twice && padding == kBlank && may_be_padding(dictionary_.name(codes[end - 1])))
      padding = codes[end - 1];
  }
  if (padding == kBlank) return;
  for (std::uint64_t start = 0; const std::uint64_t end : list_ends) {
    const std::span list = codes.first(end).subspan(std::exchange(start, end));
    if (!std::ranges::is_partitioned(list, [&](Code code) { return code != padding; })) return;
  }
  marks_.push_back({std::string(dictionary_.name(padding))});
}

bool ItemMarks::contains(Code code) const {
  return std::ranges::contains(marks_, dictionary_.name(code), &Mark::name);
}

void ItemMarks::report(std::span<const Code> items, Reading& reading) const {
  for (const auto& [name, cells] : marks_) {
    if (cells == 0) continue;
    reading.remarks.push_back(fmt::format("{} with {} taken as blank", counted(cells, "cell"), name));
    reading.dataset.vocabulary.marks.push_back({0, name, cells});
  }
  for (const Code code : items) {
    if (usual_ && is_usual_missing_mark(dictionary_.name(code)))
      reading.remarks.push_back(fmt::format("{} is an item (see --missing)", dictionary_.name(code)));
  }
}

}  // namespace fb
