// Only a cell that can never reach the threshold can be part of a small sum, and there are few of those. They
// are added up along each line and subtotal, then over layers and whole tables, and last in any combination.
// A sum that can reach the threshold settles all that contain it, as in Apriori, and so does one that is
// exposed.
#include "audit/hidden_sums.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <ranges>
#include <utility>

#include "base/sort_distinct.h"

namespace fb {
namespace {

// Cells by number, in rising order.
using Members = std::vector<std::uint32_t>;

bool may_stay_small(const Extent& extent, std::uint64_t threshold) {
  return extent.most < threshold && !extent.endless;
}

Attributes attributes_of(const Group& group) {
  return group.choices | std::views::transform(&Choice::attribute) | std::ranges::to<Attributes>();
}

class SumSearch {
 public:
  SumSearch(std::span<const Examined> cells, const Groups& groups, std::uint64_t threshold, Prover& prover,
            Budget& budget)
      : cells_(cells),
        groups_(groups),
        threshold_(threshold),
        prover_(prover),
        budget_(budget),
        exposed_(cells.size()) {}

  std::vector<Examined> run() && {
    add_up_lines_and_layers();
    add_up_combinations();
    return std::move(found_);
  }

 private:
  struct Part {
    Members members;
    bool settled = false;
  };

  // The groups that leave out one of its labels, or have a wider printed label in its place.
  std::vector<Group> one_step_wider(const Group& group) {
    std::vector<Group> wider;
    for (std::size_t k = 0; k < group.choices.size(); ++k) {
      std::erase(wider.emplace_back(group).choices, group.choices[k]);
      for (const std::uint32_t label : labels_around(group.choices[k]))
        wider.emplace_back(group).choices[k].label = label;
    }
    return wider;
  }

  const std::vector<std::uint32_t>& labels_around(Choice choice) {
    const auto [around, first] = labels_around_.try_emplace(choice);
    const std::vector<ValueLabel>& labels = groups_.labels(choice.attribute);
    for (auto label = static_cast<std::uint32_t>(first ? labels.size() : 0); label-- > 0;) {
      if (labels[label].values.size() <= 1) break;
      if (label != choice.label && labels[label].kind == ValueLabel::Kind::printed &&
          groups_.narrows({choice.attribute, label}) &&
          std::ranges::all_of(labels[choice.label].values, [&](std::uint32_t value) {
            return std::ranges::binary_search(labels[label].values, value);
          }))
        around->second.push_back(label);
    }
    return around->second;
  }

  void add_up_lines_and_layers() {
    std::map<Group, Part> parts;
    for (std::uint32_t k = 0; k < cells_.size(); ++k) parts[cells_[k].group].members = {k};
    while (!parts.empty() && !budget_.spent()) {
      std::map<Group, Part> wholes;
      for (const auto& [group, part] : parts) {
        if (budget_.spent()) return;
        const bool settled = part.settled || is_settled(part.members);
        for (Group& wider : one_step_wider(group)) {
          Part& whole = wholes[std::move(wider)];
          whole.settled = whole.settled || settled;
          if (!whole.settled) whole.members.append_range(part.members);
        }
      }
      std::vector<Members> sums;
      for (Part& whole : std::views::values(wholes)) {
        sort_distinct(whole.members);
        if (!whole.settled) sums.push_back(whole.members);
      }
      examine(sums);
      parts = std::move(wholes);
    }
  }

  void add_up_combinations() {
    constexpr std::size_t kMostCells = 40;
    constexpr std::size_t kMostSums = 2000;
    // A cell that provably has members gives nothing more away in company.
    Members rest;
    for (std::uint32_t k = 0; k < cells_.size(); ++k) {
      if (!exposed_[k] && cells_[k].extent.lower == 0) rest.push_back(k);
    }
    if (rest.size() < 2 || rest.size() > kMostCells) return;
    const Formula all = groups_.formula(group_of(rest));
    const auto decided = [](std::size_t, const Extent& extent) {
      return extent.least == 0 || extent.lower >= 1;
    };
    if (prover_.bound({&all, 1}, decided, budget_)[0].least == 0) return;
    std::vector<Members> level;
    for (const std::uint32_t cell : rest) level.push_back({cell});
    for (std::size_t count = 0; !level.empty() && !budget_.spent();) {
      std::vector<Members> sums;
      for (const Members& members : level) {
        if (is_settled(members) ||
            std::ranges::any_of(members, [&](std::uint32_t cell) { return exposed_[cell]; }))
          continue;
        for (const std::uint32_t cell : rest) {
          if (cell > members.back() && !exposed_[cell]) sums.emplace_back(members).push_back(cell);
        }
      }
      count += sums.size();
      if (count > kMostSums) return;
      examine(sums);
      level = std::move(sums);
    }
  }

  [[nodiscard]] bool is_settled(const Members& members) const {
    const auto known = settled_.find(members);
    return known != settled_.end() && known->second;
  }

  // The labels that the cells share, and a formula for the rest.
  [[nodiscard]] Group group_of(const Members& members) const {
    Group sum{cells_[members[0]].group.choices};
    for (const std::uint32_t cell : members)
      std::erase_if(sum.choices, [&](Choice choice) {
        return !std::ranges::contains(cells_[cell].group.choices, choice);
      });
    std::vector<Formula> others;
    for (const std::uint32_t cell : members) {
      Group other = cells_[cell].group;
      std::erase_if(other.choices, [&](Choice choice) { return std::ranges::contains(sum.choices, choice); });
      others.push_back(groups_.formula(other));
    }
    sum.within = Formula::combine(Formula::Op::any, others);
    return groups_.labelled(groups_.formula(sum)).value_or(std::move(sum));
  }

  void examine(const std::vector<Members>& candidates) {
    // A long formula on several attributes is slow to tabulate.
    constexpr std::size_t kMostScattered = 256;
    std::vector<const Members*> members;
    std::vector<Examined> sums;
    for (const Members& candidate : candidates) {
      if (candidate.size() < 2 || budget_.spent() || !settled_.emplace(candidate, false).second) continue;
      Group group = group_of(candidate);
      const bool in_line = group.choices.size() + 1 >= cells_[candidate[0]].group.choices.size();
      if (candidate.size() > kMostScattered && !in_line) continue;
      const Marking marking = groups_.marking(group);
      members.push_back(&candidate);
      sums.push_back({std::move(group), marking});
    }
    bound_groups(
        sums, groups_, [&](const Examined& sum) { return judge(sum, threshold_) == Safety::safe; }, prover_,
        budget_);
    for (auto&& [cells, sum] : std::views::zip(members, sums)) {
      const Safety verdict = judge(sum, threshold_);
      settled_[*cells] = verdict == Safety::exposed || !may_stay_small(sum.extent, threshold_);
      for (const std::uint32_t cell : *cells) exposed_[cell] = exposed_[cell] || verdict == Safety::exposed;
      if (verdict != Safety::safe) found_.push_back(std::move(sum));
    }
  }

  std::span<const Examined> cells_;
  const Groups& groups_;
  std::uint64_t threshold_;
  Prover& prover_;
  Budget& budget_;
  std::map<Choice, std::vector<std::uint32_t>> labels_around_;
  // For each sum that was examined: whether it settles those that contain it.
  std::map<Members, bool> settled_;
  // By cell: whether it is in an exposed sum.
  std::vector<bool> exposed_;
  std::vector<Examined> found_;
};

}  // namespace

HiddenSums::HiddenSums(const Source& source, const Groups& groups, std::uint64_t threshold)
    : groups_(groups), threshold_(threshold) {
  std::map<const PrintedTable*, std::vector<bool>> named;
  std::set<const PrintedTable*> rounded;
  for (const Fact& fact : source.facts()) {
    const PrintedTable* table = fact.origin.table;
    if (table == nullptr || table->row_attributes.size() < 2 || fact.origin.cell == PrintedTable::kNoCell ||
        fact.share || fact.quantity.linear)
      continue;
    if (!fact.range.exact() && !table->cells[fact.origin.cell].hidden) rounded.insert(table);
    std::vector<bool>& own = named.try_emplace(table, source.schema().size()).first->second;
    fact.quantity.terms[0].formula.for_each_atom([&](Atom atom) { own[atom.attribute] = true; });
  }
  for (const auto& [table, own] : named) {
    Attributes attributes;
    for (std::uint32_t attribute = 0; attribute < own.size(); ++attribute) {
      if (own[attribute]) attributes.push_back(attribute);
    }
    if (!rounded.contains(table)) long_tables_.insert(std::move(attributes));
  }
}

// A long table also hides a cell by having no row for it.
bool HiddenSums::may_be_left_out(const Group& group) const {
  return !long_tables_.empty() && group.within.is_true() &&
         std::ranges::all_of(group.choices,
                             [&](Choice choice) { return groups_.label(choice).values.size() == 1; }) &&
         long_tables_.contains(attributes_of(group));
}

void HiddenSums::consider(std::span<const Examined> examined) {
  for (const Examined& cell : examined) {
    if (!may_stay_small(cell.extent, threshold_) || cell.extent.upper == cell.extent.lower) continue;
    Group group = groups_.plain(cell.group);
    if ((cell.marking.hidden || may_be_left_out(group)) && judge(cell, threshold_) == Safety::safe)
      cells_.push_back({std::move(group), cell.marking, cell.extent});
  }
}

bool HiddenSums::search(std::vector<Examined>& listed, Prover& prover, Budget& budget) {
  if (cells_.size() < 2) return true;
  // A cell that this leaves in doubt stays in, so it needs only a part of the work.
  Budget sifting = budget.share(0.25);
  bound_groups(
      cells_, groups_,
      [&](const Examined& cell) {
        return !may_stay_small(cell.extent, threshold_) ||
               (cell.extent.upper && *cell.extent.upper < threshold_);
      },
      prover, sifting);
  std::erase_if(cells_, [&](const Examined& cell) {
    return !may_stay_small(cell.extent, threshold_) || cell.extent.upper == cell.extent.lower;
  });
  if (cells_.size() < 2) return true;
  std::ranges::sort(cells_, [](const Examined& a, const Examined& b) {
    const auto attribute = [](Choice x, Choice y) { return x.attribute <=> y.attribute; };
    const auto order =
        std::lexicographical_compare_three_way(a.group.choices.begin(), a.group.choices.end(),
                                               b.group.choices.begin(), b.group.choices.end(), attribute);
    return order == 0 ? a.group < b.group : order < 0;
  });
  const auto alike = [](const Examined& a, const Examined& b) {
    return attributes_of(a.group) == attributes_of(b.group);
  };
  std::vector<Examined> sums;
  for (const auto& cells : std::views::chunk_by(cells_, alike))
    sums.append_range(SumSearch(cells, groups_, threshold_, prover, budget).run());
  // Cells of different cross-tabulations overlap, so their sums mostly repeat a finding if there is any.
  const auto is_exposed = [&](const Examined& one) { return judge(one, threshold_) == Safety::exposed; };
  if (sums.empty() && !alike(cells_.front(), cells_.back()) && std::ranges::none_of(listed, is_exposed))
    sums = SumSearch(cells_, groups_, threshold_, prover, budget).run();
  std::set<Group> known;
  for (std::size_t k = 0; k < listed.size() && !sums.empty(); ++k) {
    if (judge(listed[k], threshold_) != Safety::safe) known.insert(groups_.plain(listed[k].group));
  }
  for (Examined& sum : sums) {
    if (known.insert(sum.group).second) listed.push_back(std::move(sum));
  }
  return !budget.spent();
}

}  // namespace fb
