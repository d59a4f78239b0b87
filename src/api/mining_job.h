// What the calls for itemsets, rules and levels have in common.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/run.h"
#include "freqbound/mine.h"
#include "mine/itemsets.h"
#include "mine/too_many.h"

namespace freqbound {

// A Selection tied to its source, which must outlive it.
class MiningJob {
 public:
  MiningJob(const DataOrSummary& from, const Selection& selection, const Control& control);

  // The items that the names stand for. `what` names the option in messages.
  [[nodiscard]] std::vector<fb::Item> resolve(const std::vector<std::string>& names,
                                              std::string_view what) const;

  // Refuses a target that rests on more than the source knows.
  void check_target(Target target) const;
  // What the list of that target will lack, besides the sets below its threshold and above filter.max_size.
  [[nodiscard]] Omits omits(Target target) const;

  // The threshold, which is noted. `for_top` finds it for Selection::top.
  std::uint64_t min_count(const std::function<std::uint64_t(std::uint64_t)>& for_top) const;
  // Call it before results are handed over, if Selection::top is set.
  void check_top(std::uint64_t found, std::uint64_t threshold) const;
  // Call it when there is no result.
  void explain_nothing(std::uint64_t threshold) const;
  // Call it when memory has run out.
  void explain_lack_of_memory() const;
  [[noreturn]] void fail_too_many(const fb::TooManyResults& error, std::string_view remedy) const;

  fb::Run run;
  fb::MiningSource source;
  fb::ItemFilter filter;

 private:
  const Selection& selection_;
  // Null for a summary.
  const Data* data_;
  // Of the source.
  std::size_t known_size_ = SIZE_MAX;
  Omits omits_ = Omits::nothing;
};

// Ranks as users see them: numbered in the order of their names.
class ItemLabels {
 public:
  ItemLabels(const fb::Vocabulary& vocabulary, const fb::Ranking& ranking);

  [[nodiscard]] const ItemNames& names() const { return names_; }
  [[nodiscard]] const std::string& formula(fb::Rank rank) const { return names_.formula[numbers_[rank]]; }
  // Adds `ranks` with each choice of `optional`, in the order of Reporter::report.
  void append(std::span<const fb::Rank> ranks, SetList& sets, std::span<const fb::Rank> optional = {}) const;
  // Valid until the next call.
  std::span<const std::string_view> spell(std::span<const fb::Rank> ranks);

 private:
  ItemNames names_;
  std::vector<std::uint32_t> numbers_;
  std::vector<std::uint32_t> sorted_;
  std::vector<std::string_view> spelled_;
};

}  // namespace freqbound
