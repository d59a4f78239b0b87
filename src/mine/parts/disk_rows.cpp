#include "mine/parts/disk_rows.h"

#include <atomic>

#include "base/number_text.h"
#include "base/text.h"

namespace fb {
namespace {

class DiskRows final : public PartedRows {
 public:
  DiskRows(const SpilledRows& rows, const Vocabulary& vocabulary) : rows_(rows), vocabulary_(vocabulary) {}

  [[nodiscard]] Extent extent() const override {
    return {rows_.rows(), rows_.entries(), rows_.chunks(), rows_.bytes(), 1, 0, rows_.memory() / 3};
  }
  [[nodiscard]] const Vocabulary& vocabulary() const override { return vocabulary_; }
  [[nodiscard]] std::span<const std::uint64_t> item_counts() const override { return rows_.item_counts(); }
  [[nodiscard]] bool omits_rare_items() const override { return false; }

  void pass(const Ranking& ranking, Tally& tally, const Run& run) const override {
    std::vector<Rank> ranks;
    ranks.reserve(rows_.items_by_code().size());
    for (const Item item : rows_.items_by_code()) {
      const Rank rank = item < ranking.ranks.size() ? ranking.ranks[item] : kNoRank;
      ranks.push_back(rank != kNoRank && tally.needs(rank) ? rank : kNoRank);
    }
    // One task a thread, so that no more chunks than threads are ever in memory.
    std::atomic<std::size_t> next = 0;
    run.parallel_for(std::min<std::size_t>(run.threads(), rows_.chunks()), [&](std::size_t) {
      for (std::size_t chunk = next++; chunk < rows_.chunks(); chunk = next++) {
        run.throw_if_stopped();
        run.progress([&] {
          return fmt::format("counting up to {}: chunk {} of {}", counted(tally.question().size(), "itemset"),
                             grouped_text(chunk + 1), grouped_text(rows_.chunks()));
        });
        tally.count(rows_.chunk(chunk), ranks, run);
      }
    });
  }

 private:
  const SpilledRows& rows_;
  const Vocabulary& vocabulary_;
};

}  // namespace

std::unique_ptr<PartedRows> rows_on_disk(const SpilledRows& rows, const Vocabulary& vocabulary) {
  return std::make_unique<DiskRows>(rows, vocabulary);
}

}  // namespace fb
