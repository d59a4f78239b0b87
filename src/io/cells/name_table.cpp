#include "io/cells/name_table.h"

#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "io/large_vector.h"

namespace fb {

void NameTable::insert(NameKey key, Code code) {
  if (size() == kMaxSize) fail("a column may have at most {} different values", kMaxSize);
  // A small table is kept sparse, since a collision costs a wrong branch; a large one is kept small.
  constexpr std::size_t kSparseSlots = 1 << 15;
  const std::size_t entries = std::size_t{size()} + 1;
  if (slots_.size() < kSparseSlots ? entries * 8 > slots_.size() : entries * 3 > slots_.size() * 2) grow();
  put({key.word, code, size()});
  texts_ += key.text;
  ends_.push_back(texts_.size());
}

void NameTable::clear() {
  if (size() == 0) return;
  std::ranges::fill(slots_, Slot{});
  texts_.clear();
  ends_.clear();
}

void NameTable::put(const Slot& slot) {
  std::size_t place = home(slot.word);
  while (slots_[place].word != 0) place = (place + 1) & (slots_.size() - 1);
  slots_[place] = slot;
}

void NameTable::grow() {
  const std::vector<Slot> old = std::exchange(slots_, {});
  reserve_large(slots_, 2 * old.size());
  slots_.resize(2 * old.size());
  --shift_;
  for (const Slot& slot : old) {
    if (slot.word != 0) put(slot);
  }
}

}  // namespace fb
