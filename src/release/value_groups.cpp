#include "release/value_groups.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <numeric>
#include <set>
#include <utility>

namespace fb {
namespace {

using Set = AttributeValues::Set;

// Up to this many bands, every run of them counts as a difference.
constexpr std::size_t kMostBandsInRuns = 30;

Set without(const Set& whole, const Set& part) {
  Set rest;
  std::ranges::set_difference(whole, part, std::back_inserter(rest));
  return rest;
}

class GroupAdder {
 public:
  GroupAdder(const AttributeValues& attribute, Release& release) : attribute_(attribute), release_(release) {}

  void add(const std::string& label, const Set& set, bool printed) {
    const bool fresh = known_.insert(set).second;
    if (!printed && (!fresh || set.size() < 2 || set.size() == attribute_.values.size() ||
                     attribute_.sets.contains(label)))
      return;
    ValueGroup group{attribute_.name, label, {}, printed};
    for (const std::uint32_t value : set) group.values.push_back(attribute_.values[value]);
    release_.add_group(std::move(group));
  }

  // Named by its members if they are few.
  void add_difference(const std::string& whole, const std::string& taken, const Set& rest) {
    constexpr std::size_t kFewMembers = 3;
    std::vector<std::string_view> names;
    for (std::size_t k = 0; k < rest.size() && k <= kFewMembers; ++k)
      names.emplace_back(attribute_.values[rest[k]]);
    add(rest.size() <= kFewMembers ? fmt::format("{}", fmt::join(names, " or "))
                                   : whole + " without " + taken,
        rest, false);
  }

 private:
  const AttributeValues& attribute_;
  Release& release_;
  std::set<Set> known_;
};

}  // namespace

void add_value_groups(const AttributeValues& attribute, std::span<const AxisUse> uses, Release& release,
                      const Run& run) {
  GroupAdder adder(attribute, release);
  std::vector<std::pair<std::string, Set>> wholes;
  for (const auto& [label, set] : attribute.sets) {
    if (set.size() > 1 || attribute.values[set[0]] != label) adder.add(label, set, true);
    if (set.size() > 1) wholes.emplace_back(label, set);
  }
  const Set& bands = attribute.bands;
  for (std::size_t first = 0; bands.size() <= kMostBandsInRuns && first < bands.size(); ++first) {
    for (std::size_t last = first + 1; last < bands.size(); ++last) {
      adder.add(fmt::format("{} to {}", attribute.values[bands[first]], attribute.values[bands[last]]),
                {bands.begin() + static_cast<std::ptrdiff_t>(first),
                 bands.begin() + static_cast<std::ptrdiff_t>(last + 1)},
                false);
    }
  }
  for (const auto& [label, set] : wholes) {
    run.throw_if_stopped();
    for (const auto& [other, taken] : wholes) {
      if (taken.back() >= set.front() && set.back() >= taken.front())
        adder.add_difference(label, other, without(set, taken));
    }
  }
  // What is left of an area, or of everyone, once a table's own labels are taken away.
  Set everyone(attribute.values.size());
  std::iota(everyone.begin(), everyone.end(), 0U);
  wholes.emplace_back("all", std::move(everyone));
  for (const AxisUse& use : uses) {
    for (const auto& [label, set] : wholes) {
      run.throw_if_stopped();
      Set taken;
      for (const LabelledTable::Label& own : use.axis->labels) {
        const Set* part = own.total ? nullptr : &attribute.sets.at(own.text);
        if (part != nullptr && part->size() < set.size() &&
            std::ranges::all_of(*part,
                                [&](std::uint32_t value) { return std::ranges::binary_search(set, value); }))
          taken.insert(taken.end(), part->begin(), part->end());
      }
      std::ranges::sort(taken);
      adder.add_difference(label, "those of " + use.table->printed.name, without(set, taken));
    }
  }
}

}  // namespace fb
