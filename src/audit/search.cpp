#include "audit/search.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "audit/hidden_sums.h"
#include "audit/uniform.h"
#include "base/errors.h"
#include "base/text.h"
#include "bound/solve.h"

namespace fb {
namespace {

constexpr double kMostListedCells = 5e6;
constexpr std::size_t kBatchGroups = 1 << 14;

// The labels of one attribute that a cross-tabulation has.
using Heading = std::vector<Choice>;

// The last attribute changes fastest. Ends early, and is false, if `visit` is.
template <class Visit>
bool for_each_cell(std::span<const Heading* const> headings, Visit visit) {
  if (std::ranges::any_of(headings, &Heading::empty)) return true;
  for (std::vector<std::size_t> places(headings.size());;) {
    Group group;
    for (std::size_t k = 0; k < headings.size(); ++k) group.choices.push_back((*headings[k])[places[k]]);
    std::ranges::sort(group.choices);
    if (!visit(std::move(group))) return false;
    std::size_t k = headings.size();
    for (; k > 0 && ++places[k - 1] == headings[k - 1]->size(); --k) places[k - 1] = 0;
    if (k == 0) return true;
  }
}

// The next set of as many numbers below `count`, if there is one.
bool next_combination(std::vector<std::size_t>& chosen, std::size_t count) {
  std::size_t k = chosen.size();
  while (k > 0 && chosen[k - 1] + chosen.size() - k + 1 == count) --k;
  if (k == 0) return false;
  std::iota(chosen.begin() + static_cast<std::ptrdiff_t>(k - 1), chosen.end(), chosen[k - 1] + 1);
  return true;
}

void add_hidden_sums(HiddenSums& sums, Searched& result, Prover& prover, Budget& budget) {
  // A search that has used up its work still owes these their turn.
  Budget spare(budget.run(), work_for_each(1, budget.run()) / 16);
  spare.share_time(0.3);
  const std::size_t before = result.listed.size();
  if (!sums.search(result.listed, prover, budget.spent() ? spare : budget)) result.finished = false;
  result.groups += result.listed.size() - before;
}

class Search {
 public:
  Search(const Source& source, const Groups& groups, std::uint64_t threshold, Prover& prover, Budget& budget)
      : source_(source),
        groups_(groups),
        threshold_(threshold),
        prover_(prover),
        budget_(budget),
        sums_(source, groups, threshold) {
    for (std::uint32_t attribute = 0; attribute < source.schema().size(); ++attribute) {
      Heading heading;
      for (std::uint32_t label = 0; label < groups.labels(attribute).size(); ++label) {
        if (groups.narrows({attribute, label})) heading.push_back({attribute, label});
      }
      if (heading.empty()) continue;
      headings_.push_back(std::move(heading));
    }
    std::ranges::stable_sort(headings_, {}, &Heading::size);
  }

  Searched run() && {
    for (const auto& [group, marking] : groups_.singled_out()) batch_.push_back({group, marking});
    std::size_t ways = 0;
    while (ways <= headings_.size() && search_level(ways)) ++ways;
    result_.finished = ways > headings_.size();
    examine_batch();
    add_hidden_sums(sums_, result_, prover_, budget_);
    std::ranges::sort(result_.listed, [](const Examined& a, const Examined& b) {
      const auto key = [](const Examined& one) {
        return std::tuple(one.group.choices.size(), std::cref(one.group));
      };
      return key(a) < key(b);
    });
    // Only the groups that are listed need their exact ends, and only after every verdict has had its turn.
    bound_groups(
        result_.listed, groups_, [&](const Examined& one) { return judge(one, threshold_) == Safety::safe; },
        prover_, budget_);
    drop_safe(result_.listed);
    result_.account = account(ways);
    return std::move(result_);
  }

 private:
  bool search_level(std::size_t ways) {
    std::vector<std::size_t> chosen(ways);
    std::iota(chosen.begin(), chosen.end(), std::size_t{0});
    do {
      std::vector<const Heading*> headings;
      for (const std::size_t k : chosen) headings.push_back(&headings_[k]);
      const bool whole = for_each_cell(headings, [&](Group group) {
        if (batch_.size() >= batch_size_) examine_batch();
        if (budget_.spent() && ways > 0) return false;
        if (!groups_.singled_out().contains(group)) batch_.push_back({std::move(group)});
        return true;
      });
      if (!whole) return false;
    } while (next_combination(chosen, headings_.size()));
    return true;
  }

  void drop_safe(std::vector<Examined>& examined) const {
    std::erase_if(examined, [&](const Examined& one) { return judge(one, threshold_) == Safety::safe; });
  }

  void examine_batch() {
    bound_groups(
        batch_, groups_, [&](const Examined& one) { return judge(one, threshold_) != Safety::undecided; },
        prover_, budget_);
    find_shared_values(batch_, groups_, prover_, budget_);
    sums_.consider(batch_);
    result_.groups += batch_.size();
    drop_safe(batch_);
    std::ranges::move(batch_, std::back_inserter(result_.listed));
    batch_.clear();
    batch_size_ = std::min(kBatchGroups, 2 * batch_size_);
    budget_.run().progress([&] { return counted(result_.groups, "group") + " examined"; });
  }

  [[nodiscard]] std::string account(std::size_t ways_done) const {
    constexpr std::size_t kMostNamed = 8;
    std::vector<std::string_view> names;
    bool differences = false;
    for (const std::uint32_t attribute : groups_.telling_attributes()) {
      names.emplace_back(source_.schema()[attribute].name);
      differences =
          differences || groups_.labels(attribute).size() > source_.schema()[attribute].domain_size();
    }
    const std::string all = names.empty() || names.size() > kMostNamed
                                ? counted(names.size(), "attribute")
                                : fmt::format("{}", fmt::join(names, ", "));
    const bool hidden =
        std::ranges::any_of(groups_.singled_out(), [](const auto& entry) { return entry.second.hidden; });
    const std::string reach =
        ways_done > headings_.size()
            ? "the cells of every cross-tabulation of " + all
            : fmt::format("the cells of the cross-tabulations of {} with fewer than {}, and some with {}",
                          all, counted(ways_done, "attribute"), ways_done);
    return fmt::format("{}: {}{}{}{}", counted(result_.groups, "group"),
                       hidden ? "the hidden cells, their sums and " : "", reach,
                       differences ? ", with the nested labels, the bands and their differences" : "",
                       result_.finished ? "" : "; it stopped at a limit, which --time-limit sets");
  }

  const Source& source_;
  const Groups& groups_;
  std::uint64_t threshold_;
  Prover& prover_;
  Budget& budget_;
  HiddenSums sums_;
  // Of the attributes that tell rows apart, shortest first.
  std::vector<Heading> headings_;
  std::vector<Examined> batch_;
  // It starts small, so that a search which runs out of work has few groups that it only began.
  std::size_t batch_size_ = 64;
  Searched result_;
};

}  // namespace

Searched examine_tabulation(const Source& source, const Groups& groups,
                            const std::vector<std::uint32_t>& attributes, std::uint64_t threshold,
                            Prover& prover, Budget& budget) {
  std::vector<Heading> headings(attributes.size());
  std::vector<const Heading*> pointers;
  std::vector<std::string_view> names;
  double cells = 1;
  for (std::size_t k = 0; k < attributes.size(); ++k) {
    for (std::uint32_t label = 0; label < groups.labels(attributes[k]).size(); ++label) {
      const ValueLabel::Kind kind = groups.label({attributes[k], label}).kind;
      if (kind == ValueLabel::Kind::value || kind == ValueLabel::Kind::printed)
        headings[k].push_back({attributes[k], label});
    }
    pointers.push_back(&headings[k]);
    names.emplace_back(source.schema()[attributes[k]].name);
    cells *= static_cast<double>(headings[k].size());
  }
  if (cells > kMostListedCells)
    fail("that cross-tabulation has {:.3g} cells, and at most {:.0f} can be listed", cells, kMostListedCells);
  Searched result;
  for_each_cell(pointers, [&](Group group) {
    const Marking marking = groups.marking(group);
    result.listed.push_back({std::move(group), marking});
    return true;
  });
  // Exact ends may be out of reach, and must leave work for the rest of the verdicts.
  Budget for_ends = budget.share(0.9);
  bound_groups(result.listed, groups, [](const Examined&) { return false; }, prover, for_ends);
  prover.spare_effort();
  find_shared_values(result.listed, groups, prover, budget);
  result.groups = result.listed.size();
  result.account =
      fmt::format("{}: the cells of {}", counted(result.groups, "group"), fmt::join(names, " by "));
  // Cells that are each safe must not pass for a safe table.
  if (std::ranges::any_of(result.listed,
                          [&](const Examined& cell) { return judge(cell, threshold) == Safety::exposed; }))
    return result;
  HiddenSums sums(source, groups, threshold);
  sums.consider(result.listed);
  add_hidden_sums(sums, result, prover, budget);
  return result;
}

Searched search_tabulations(const Source& source, const Groups& groups, std::uint64_t threshold,
                            Prover& prover, Budget& budget) {
  return Search(source, groups, threshold, prover, budget).run();
}

}  // namespace fb
