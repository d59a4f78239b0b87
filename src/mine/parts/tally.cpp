#include "mine/parts/tally.h"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <utility>

#include "mine/levels/row_counter.h"
#include "model/packed_rows.h"

namespace fb {
namespace {

static_assert(kLeftOut == kNoRank);

constexpr std::size_t kStepsBetweenChecks = 256;

}  // namespace

Tally::Tally(const Question& question, std::uint64_t memory)
    : question_(question),
      needed_(question.ranks),
      smallest_size_(question.has_pairs() ? 2 : SIZE_MAX),
      pairs_(question.first_paired, question.ranks, memory),
      set_counts_(question.sets.size()) {
  for (Rank rank = pairs_.begin(); rank < question.ranks; ++rank) needed_[rank] = true;
  const AskedSets& sets = question.sets;
  // By rank, the last group that had it.
  std::vector<std::size_t> seen(question.ranks);
  for (const AskedSets::Brood& brood : sets.broods()) {
    const Rank first = sets.prefix(brood)[0];
    if (groups_.empty() || sets.prefix(groups_.back().broods[0])[0] != first)
      groups_.push_back({{&brood, 1}, {}});
    Group& group = groups_.back();
    group.broods = {group.broods.data(), &brood + 1};
    needed_[first] = true;
    for (const std::span<const Rank> part : {sets.prefix(brood).subspan(1), sets.candidates(brood)}) {
      for (const Rank rank : part) {
        if (std::exchange(seen[rank], groups_.size()) == groups_.size()) continue;
        group.partners.push_back(rank);
        needed_[rank] = true;
      }
    }
    smallest_size_ = std::min<std::size_t>(smallest_size_, brood.prefix_size + 1);
  }
  for (Group& group : groups_) std::ranges::sort(group.partners);
}

void Tally::count(std::string_view packed, std::span<const Rank> ranks, const Run& run) {
  Dataset block;
  Ranking local;
  local.items.resize(question_.ranks);
  std::ranges::iota(local.items, 0);
  local.ranks = local.items;
  unpack_rows(packed, ranks, smallest_size_, block, [&](std::uint64_t copies) {
    local.rows = block.rows();
    local.counts.assign(question_.ranks, 0);
    for (const Rank rank : block.entries) ++local.counts[rank];
    const std::unique_ptr<Counter> counter = row_counters(block, local, run)();
    count_pairs(*counter, local, copies, run);
    count_sets(*counter, local, copies, run);
  });
}

void Tally::count_pairs(Counter& counter, const Ranking& local, std::uint64_t copies, const Run& run) {
  Partners partners;
  for (Rank first = pairs_.begin(); first < pairs_.end(); ++first) {
    if (first % kStepsBetweenChecks == 0) run.throw_if_stopped();
    if (local.counts[first] == 0) continue;
    partners.ranks.clear();
    partners.counts.clear();
    counter.count_pairs(first, partners.ranks, partners.counts);
    pairs_.add(first, partners, copies);
  }
}

void Tally::count_sets(Counter& counter, const Ranking& local, std::uint64_t copies, const Run& run) {
  const AskedSets& sets = question_.sets;
  std::vector<std::uint64_t> counts(question_.ranks);
  std::size_t steps = 0;
  for (const Group& group : groups_) {
    if (local.counts[sets.prefix(group.broods[0])[0]] == 0) continue;
    for (const AskedSets::Brood& brood : group.broods) {
      if (++steps % kStepsBetweenChecks == 0) run.throw_if_stopped();
      counter.count(sets.prefix(brood), group.partners, sets.candidates(brood), counts.data());
      for (std::size_t i = 0; i < brood.candidates; ++i) {
        if (counts[i] == 0) continue;
        std::atomic_ref(set_counts_[brood.first_set + i])
            .fetch_add(counts[i] * copies, std::memory_order_relaxed);
      }
    }
  }
}

// Each list is of counts, each followed by the gap from the key before, and ends with a count of 0.
void Tally::write(Shard shard, std::uint64_t least, BinaryWriter& out) const {
  const std::size_t end = set_counts_.size() * (shard.number + 1) / shard.of;
  for (std::size_t set = set_counts_.size() * shard.number / shard.of, next = 0; set < end; ++set) {
    if (set_counts_[set] < least) continue;
    out.number(set_counts_[set]);
    out.number(set - std::exchange(next, set + 1));
  }
  out.number(0);
  for (std::size_t first = pairs_.begin() + shard.number; first < pairs_.end(); first += shard.of) {
    const Partners partners = pairs_.with_count(static_cast<Rank>(first), least);
    if (partners.ranks.empty()) continue;
    out.number(first - pairs_.begin());
    for (std::size_t i = 0, next = first + 1; i < partners.ranks.size(); ++i) {
      out.number(partners.counts[i]);
      out.number(partners.ranks[i] - std::exchange(next, partners.ranks[i] + 1));
    }
    out.number(0);
  }
}

void Tally::add(BinaryReader& in) {
  const auto read_list = [&](std::size_t next, std::size_t end, const auto& take) {
    while (const std::uint64_t count = in.number()) {
      next += in.number_below(end - next, "it answers another question");
      take(next++, count);
    }
  };
  read_list(0, set_counts_.size(), [&](std::size_t set, std::uint64_t count) { set_counts_[set] += count; });
  while (!in.done()) {
    const Rank first = pairs_.begin() + static_cast<Rank>(in.number_below(question_.ranks - pairs_.begin(),
                                                                          "it answers another question"));
    Partners partners;
    read_list(first + 1, question_.ranks, [&](std::size_t rank, std::uint64_t count) {
      partners.ranks.push_back(static_cast<Rank>(rank));
      partners.counts.push_back(count);
    });
    pairs_.add(first, partners, 1);
  }
}

}  // namespace fb
