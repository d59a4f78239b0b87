// A set earns its place in one of two ways. Storing it closes the gap that the rules leave, for the queries
// that name all its items. And the most surprising set that is left out fixes the tolerance of all the others
// of its size and grade. docs/summaries.md says how the constants were chosen.
#include "mine/budget/worth.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace fb {
namespace {

// Of a row of gap, against a row of surprise: with no workload, and for a set that every query names.
constexpr double kGuessedDemandWeight = 0.25;
constexpr double kDemandWeight = 2;
// How far the queries seen are trusted over their items' independence.
constexpr double kSeenWeight = 0.25;

// Halves with each item, and with every four grades: the square root of how often the set is asked about.
double discount(std::size_t size, std::size_t grade) {
  constexpr std::array kQuarterSteps{1.0, 0.84, 0.71, 0.59};
  return kQuarterSteps.at(grade % 4) /
         static_cast<double>(std::uint64_t{1} << std::min<std::size_t>(size - 2 + grade / 4, 63));
}

// Each halving of demand is two grades, counted from twice that of the typical item in a query. A few
// mentions more or less are chance, so every item is given some for free.
std::vector<std::uint8_t> grades_of(std::span<const double> shares, std::size_t queries) {
  constexpr double kFreeMentions = 10;
  double logarithms = 0;
  double total = 0;
  for (const double share : shares) {
    if (share > 0) logarithms += share * std::log(share);
    total += share;
  }
  const double top = 2 * std::exp(logarithms / total);
  std::vector<std::uint8_t> grades;
  grades.reserve(shares.size());
  for (const double share : shares) {
    const double halvings = std::log2(top / (share + kFreeMentions / static_cast<double>(queries)));
    grades.push_back(static_cast<std::uint8_t>(std::clamp<double>(2 * halvings, 0, Worth::kWorstGrade)));
  }
  return grades;
}

}  // namespace

Worth::Worth(const Ranking& ranking, const Workload& workload)
    : ranking_(ranking),
      queries_(workload.size()),
      shares_(ranking.size()),
      places_(ranking.size()),
      grades_(ranking.size()) {
  std::uint32_t named = 0;
  for (const std::vector<Item>& query : workload) {
    for (const Item item : query) {
      const Rank rank = ranking.ranks[item];
      if (rank == kNoRank) continue;
      if (shares_[rank] == 0) places_[rank] = named++;
      shares_[rank] += 1 / static_cast<double>(queries_);
    }
  }
  if (named == 0) {
    queries_ = 0;
    return;
  }
  grades_ = grades_of(shares_, queries_);
  askers_.reshape(named, queries_);
  askers_.clear();
  for (std::size_t query = 0; query < queries_; ++query) {
    for (const Item item : workload[query]) {
      if (ranking.ranks[item] != kNoRank) askers_.insert(places_[ranking.ranks[item]], query);
    }
  }
}

std::size_t Worth::grade(std::span<const Rank> set) const {
  std::size_t sum = 0;
  for (const Rank rank : set) sum += grades_[rank];
  return sum;
}

double Worth::of_item(Rank rank) const {
  return static_cast<double>(ranking_.counts[rank]) *
         std::max(discount(2, grades_[rank]), kDemandWeight * shares_[rank]);
}

double Worth::of_set(std::span<const Rank> set, const Prospect& prospect) const {
  const double plain = unasked(set.size(), grade(set), prospect);
  return queries_ == 0 ? plain : std::max(plain, kDemandWeight * demand(set) * prospect.gap);
}

double Worth::of_any_pair(Rank rank, std::size_t partner_grade, const Prospect& prospect) const {
  return std::max(unasked(2, grades_[rank] + partner_grade, prospect),
                  kDemandWeight * shares_[rank] * prospect.gap);
}

double Worth::unasked(std::size_t size, std::size_t grade, const Prospect& prospect) const {
  // With no queries to go by, people are taken to ask about items that occur together.
  const double guessed_demand = queries_ == 0 ? prospect.expected / static_cast<double>(ranking_.rows) : 0;
  // Half a row more, so that a set with no surprise still leads to its supersets if there is room.
  return discount(size, grade) *
         std::max(prospect.surprise + 0.5, kGuessedDemandWeight * guessed_demand * prospect.gap);
}

// The workload is only a sample, so what it shows is blended with what its items would do independently.
double Worth::demand(std::span<const Rank> set) const {
  double independent = 1;
  for (const Rank rank : set) independent *= shares_[rank];
  if (independent == 0) return 0;
  int seen = 0;
  for (std::size_t word = 0; word * kWordBits < queries_; ++word) {
    Word all = ~Word{0};
    for (const Rank rank : set) all &= askers_[places_[rank]][word];
    seen += std::popcount(all);
  }
  return kSeenWeight * seen / static_cast<double>(queries_) + (1 - kSeenWeight) * independent;
}

}  // namespace fb
