#include <algorithm>
#include <bit>

#include "mine/depth/mask_frame.h"

namespace fb {
namespace {

struct WideScratch final : Scratch {
  static constexpr Frame::Kind kKind = Frame::Kind::wide_masks;

  MaskTable selected;
  std::vector<std::uint32_t> rows;
  std::vector<std::uint32_t> counts;
  // By word.
  std::vector<Word> later;
  std::vector<Word> live;
  std::vector<std::uint32_t> live_before;
  std::vector<std::uint64_t> keys;
  std::vector<std::uint64_t> sorted_keys;
  std::vector<Branch> sorted;
};

void set_bits(std::span<const Branch> branches, std::size_t words, std::vector<Word>& bits) {
  bits.assign(words, 0);
  for (const Branch& branch : branches) bits[branch.slot / kWordBits] |= Word{1} << (branch.slot % kWordBits);
}

void select_wide_rows(const MaskTable& from, std::uint32_t slot, WideScratch& scratch) {
  const MaskRows tested = from.word(slot / kWordBits);
  scratch.rows.resize(from.size + 1);
  std::size_t size = 0;
  for (std::uint32_t row = 0; row < from.size; ++row) {
    scratch.rows[size] = row;
    size += (tested.masks[row] >> (slot % kWordBits)) & 1;
  }
  scratch.selected.reshape(from.words(), size);
  const auto gather = [&](const Word* source, Word* target) {
    for (std::size_t row = 0; row < size; ++row) target[row] = source[scratch.rows[row]];
  };
  gather(tested.weights, scratch.selected.word(0).weights);
  for (std::size_t w = 0; w < from.words(); ++w) gather(from.word(w).masks, scratch.selected.word(w).masks);
}

// Counts the items that matter and finds those that stay. False if one that is outside is perfect.
bool find_live_bits(const Branch& taken, const Workspace& space, WideScratch& scratch) {
  const std::size_t words = scratch.selected.words();
  scratch.counts.resize(words * kWordBits);
  scratch.live.assign(words, 0);
  scratch.live_before.assign(words + 1, 0);
  for (std::size_t w = 0; w < words; ++w) {
    Word wanted = space.goal == Goal::closed ? ~Word{0} : scratch.later[w];
    if (w == taken.slot / kWordBits) wanted &= ~(Word{1} << (taken.slot % kWordBits));
    const std::uint32_t* counts = &scratch.counts[w * kWordBits];
    tally_bits(scratch.selected.word(w), wanted, &scratch.counts[w * kWordBits]);
    Word frequent = 0;
    Word perfect = 0;
    for (std::size_t bit = 0; bit < kWordBits; ++bit) {
      frequent |= Word{counts[bit] >= space.min_count} << bit;
      perfect |= Word{counts[bit] == taken.count} << bit;
    }
    if ((perfect & wanted & ~scratch.later[w]) != 0) return false;
    scratch.live[w] = wanted & frequent & ~perfect;
    scratch.live_before[w + 1] =
        scratch.live_before[w] + static_cast<std::uint32_t>(std::popcount(scratch.live[w]));
  }
  return true;
}

std::uint32_t new_slot(std::uint32_t slot, const WideScratch& scratch) {
  const Word lower = scratch.live[slot / kWordBits] & ((Word{1} << (slot % kWordBits)) - 1);
  return scratch.live_before[slot / kWordBits] + static_cast<std::uint32_t>(std::popcount(lower));
}

void keep_live_bits(const WideScratch& scratch, MaskTable& table) {
  const MaskTable& from = scratch.selected;
  std::copy_n(from.word(0).weights, from.size, table.word(0).weights);
  for (std::size_t w = 0; w < from.words(); ++w) {
    if (scratch.live[w] == 0) continue;
    const std::uint32_t first = scratch.live_before[w];
    append_bits(from.word(w).masks, from.size, scratch.live[w], first % kWordBits,
                table.word(first / kWordBits).masks, table.word(first / kWordBits + 1).masks);
  }
}

void merge_wide_rows(MaskTable& rows, std::span<const Word> key, MergeTable& table) {
  const unsigned shift = table.prepare(rows.size);
  const auto at = [&](std::size_t w, std::size_t row) -> Word& { return rows.word(w).masks[row]; };
  std::uint64_t* const weights = rows.word(0).weights;
  std::uint32_t size = 0;
  for (std::size_t row = 0; row < rows.size; ++row) {
    Word hash = 0;
    for (std::size_t w = 0; w < key.size(); ++w)
      hash = (std::rotl(hash, 29) ^ (at(w, row) & key[w])) * MergeTable::kMultiplier;
    std::uint32_t& place = table.places[hash >> shift];
    bool same = place < size;
    for (std::size_t w = 0; same && w < key.size(); ++w) same = ((at(w, place) ^ at(w, row)) & key[w]) == 0;
    if (same) {
      for (std::size_t w = 0; w < key.size(); ++w) at(w, place) &= at(w, row);
      weights[place] += weights[row];
    } else {
      place = size++;
      for (std::size_t w = 0; w < key.size(); ++w) at(w, place) = at(w, row);
      weights[place] = weights[row];
    }
  }
  rows.size = size;
}

}  // namespace

const Frame* WideMaskFrame::open(std::size_t branch, Workspace& space) const {
  WideScratch& scratch = space.scratch<WideScratch>();
  const Branch& taken = branches[branch];
  select_wide_rows(rows, taken.slot, scratch);
  set_bits(branches.subspan(branch + 1), rows.words(), scratch.later);
  space.work += rows.size + (scratch.selected.size + 16) * rows.words() * 4;
  if (!find_live_bits(taken, space, scratch)) return nullptr;

  scratch.keys.clear();
  for (std::size_t i = branch + 1; i < branches.size(); ++i) {
    const std::uint32_t together = scratch.counts[branches[i].slot];
    space.perfect().push_if(together == taken.count, branches[i].rank);
    if (together >= space.min_count && together < taken.count)
      scratch.keys.push_back(branch_key(together, i));
  }
  const std::size_t size = scratch.keys.size();
  scratch.keys.resize(size + kMaskSlack);
  scratch.sorted_keys.resize(size + kMaskSlack);
  sort_keys(scratch.keys.data(), size, scratch.sorted_keys.data());
  scratch.sorted.clear();
  for (const std::uint64_t key : std::span(scratch.sorted_keys).first(size)) {
    const Branch& old = branches[key_place(key)];
    scratch.sorted.push_back({old.rank, new_slot(old.slot, scratch), key_count(key)});
  }

  Frame& next = size == 0 ? make_mask_frame(0, 0, {}, space, [](MaskTable&) {})
                          : make_mask_frame(scratch.live_before.back(), scratch.selected.size, scratch.sorted,
                                            space, [&](MaskTable& table) { keep_live_bits(scratch, table); });
  next.count = taken.count;
  return &next;
}

void WideMaskFrame::finish(std::span<const Branch> sorted, Workspace& space) {
  branches_.assign_range(sorted);
  branches = branches_;
  std::vector<Word>& key = space.scratch<WideScratch>().later;
  set_bits(branches, rows.words(), key);
  merge_wide_rows(rows, key, space.scratch<MergeTable>());
}

}  // namespace fb
