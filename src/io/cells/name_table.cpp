#include "io/cells/name_table.h"

#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "base/huge_pages.h"

namespace fb {

void NameTable::insert(NameKey key, Code code) {
  if (size() == kMaxSize) fail("a column may have at most {} different values", kMaxSize);
  // A small table is kept sparse, since a collision costs a wrong branch; a large one is kept small, and so
  // is a tiny one, of which a wide table has thousands.
  constexpr std::size_t kTinySlots = 1 << 4;
  constexpr std::size_t kSmallSlots = 1 << 14;
  constexpr std::size_t kLargeSlots = 1 << 18;
  const std::size_t sixteenths = slots_.size() <= kTinySlots   ? 4
                                 : slots_.size() < kSmallSlots ? 1
                                 : slots_.size() < kLargeSlots ? 5
                                                               : 11;
  if (16 * (std::size_t{size()} + 1) > sixteenths * slots_.size()) grow();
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
