#include "audit/clusters.h"

#include <algorithm>
#include <numeric>

#include "base/sort_distinct.h"

namespace fb {

Unions::Unions(std::size_t variables) : leaders_(variables), sizes_(variables, 1) {
  std::iota(leaders_.begin(), leaders_.end(), 0U);
}

std::uint32_t Unions::leader(std::uint32_t variable) {
  while (leaders_[variable] != variable) variable = leaders_[variable] = leaders_[leaders_[variable]];
  return variable;
}

bool Unions::join(const Terms& terms, std::size_t most) {
  Variables sets;
  for (const auto& [variable, coefficient] : terms) sets.push_back(leader(variable));
  sort_distinct(sets);
  std::size_t size = 0;
  for (const std::uint32_t set : sets) size += sizes_[set];
  if (size > most) return false;
  for (const std::uint32_t set : sets) leaders_[set] = sets[0];
  sizes_[sets[0]] = size;
  return true;
}

Clusters::Clusters(std::size_t variables, std::span<const LimitedSum> rows) : members_(variables) {
  constexpr std::size_t kLargestCluster = 128;
  constexpr std::size_t kSmallestNeighbourhood = 300;
  constexpr std::size_t kVariablesForEachTie = 6;
  std::vector<const Terms*> shortest_first;
  for (const LimitedSum& row : rows) shortest_first.push_back(&row.terms);
  std::ranges::stable_sort(shortest_first, {}, &Terms::size);
  Unions unions(variables);
  std::size_t ties = 0;
  for (const Terms* terms : shortest_first) ties += unions.join(*terms, kLargestCluster) ? 0 : 1;
  neighbourhood_size_ = std::max(kSmallestNeighbourhood, kVariablesForEachTie * ties);
  for (std::uint32_t variable = 0; variable < variables; ++variable)
    members_[cluster_of_.emplace_back(unions.leader(variable))].push_back(variable);
}

Variables Clusters::around(std::span<const std::uint32_t> seeds) const {
  Variables clusters;
  for (const std::uint32_t seed : seeds) clusters.push_back(cluster_of_[seed]);
  sort_distinct(clusters);
  Variables chosen;
  for (const std::uint32_t cluster : clusters)
    chosen.insert(chosen.end(), members_[cluster].begin(), members_[cluster].end());
  std::ranges::sort(chosen);
  return chosen;
}

Variables Clusters::neighbourhood(std::span<const std::uint32_t> seeds) {
  Variables chosen = around(seeds);
  const std::size_t wanted = std::max(neighbourhood_size_, chosen.size() + neighbourhood_size_ / 2);
  while (chosen.size() < wanted) {
    const Variables& more = members_[random_.below(members_.size())];
    chosen.insert(chosen.end(), more.begin(), more.end());
  }
  sort_distinct(chosen);
  return chosen;
}

Program program_over(const Variables& chosen, std::span<const Limits> limits,
                     std::span<const LimitedSum> rows, const Fractions* rest) {
  constexpr std::uint32_t kOutside = UINT32_MAX;
  std::vector<std::uint32_t> numbers(limits.size(), kOutside);
  for (std::uint32_t k = 0; k < chosen.size(); ++k) numbers[chosen[k]] = k;
  const auto inside = [&](const auto& term) { return numbers[term.first] != kOutside; };
  Program program;
  std::vector<Terms> columns(chosen.size());
  for (const LimitedSum& row : rows) {
    if (rest != nullptr ? std::ranges::none_of(row.terms, inside) : !std::ranges::all_of(row.terms, inside))
      continue;
    Integer held;
    for (const auto& term : row.terms) {
      if (inside(term))
        columns[numbers[term.first]].emplace_back(static_cast<std::uint32_t>(program.rows), term.second);
      if (!inside(term) && rest != nullptr) held.add_product(term.second, rest->numerators[term.first]);
    }
    shift(program.limits.emplace_back(row.limits), -held);
    ++program.rows;
  }
  for (std::size_t k = 0; k < chosen.size(); ++k) {
    for (const auto& [row, coefficient] : columns[k]) program.add_entry(row, coefficient);
    program.finish_column(limits[chosen[k]], 0);
  }
  return program;
}

}  // namespace fb
