#include "io/data/stored_column.h"

#include <utility>

namespace fb {

void StoredColumn::append(const std::vector<Code>& cells, const Dictionary& dictionary) {
  constexpr Code kFewValues = 8;
  for (Code code = 0; usual_ == NameTable::kAbsent && code < std::min(kFewValues, dictionary.size());
       ++code) {
    if (cell_truth(dictionary.name(code)) == false) usual_ = code;
  }
  const Code usual = usual_;
  std::size_t stored = codes_.size();
  // One spare place, so that the loop below can write without asking.
  codes_.resize(stored + 1 + static_cast<std::size_t>(std::ranges::count_if(cells, [&](Code code) {
                  return code != usual;
                })));
  stored_.resize((rows_ + cells.size() + 63) / 64);
  for (std::size_t done = 0; done < cells.size();) {
    const std::size_t count = std::min(64 - rows_ % 64, cells.size() - done);
    Code differs = 0;
    for (std::size_t i = 0; i < count; ++i) differs |= cells[done + i] ^ usual;
    std::uint64_t bits = 0;
    for (std::size_t i = 0; differs != 0 && i < count; ++i) {
      const std::uint64_t unusual = cells[done + i] != usual ? 1 : 0;
      codes_[stored] = cells[done + i];
      stored += unusual;
      bits |= unusual << i;
    }
    stored_[rows_ / 64] |= bits << (rows_ % 64);
    rows_ += count;
    done += count;
  }
  codes_.resize(stored);
  if (!cells.empty()) last_ = cells.back();
}

void StoredColumn::add_counts(std::vector<std::uint64_t>& counts) const {
  for (const Code code : codes_) ++counts[code];
  if (usual_ != NameTable::kAbsent) counts[usual_] += rows_ - codes_.size();
}

void StoredColumn::put_away(BinaryWriter& out) {
  out.number(std::exchange(rows_, 0));
  for (const std::uint64_t bits : std::exchange(stored_, {})) out.fixed(bits, sizeof bits);
  out.number(codes_.size());
  for (const Code code : std::exchange(codes_, {})) out.number(code);
}

void StoredColumn::bring_back(BinaryReader& in) {
  rows_ = in.number();
  stored_.resize((rows_ + 63) / 64);
  for (std::uint64_t& bits : stored_) bits = in.fixed(sizeof bits);
  codes_.resize(in.length());
  for (Code& code : codes_) code = static_cast<Code>(in.number());
}

}  // namespace fb
