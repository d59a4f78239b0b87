#include "lp/interior/gram.h"

#include <algorithm>
#include <cmath>

#include "lp/rationalise.h"

namespace fb {
namespace {

// The factor is rounded to kHighBits + kLowBits places, in two parts whose products doubles hold exactly.
constexpr int kHighBits = 25;
constexpr int kLowBits = 19;
constexpr int kProductBits = 2 * (kHighBits + kLowBits);
// A diagonal entry is below 4 to this power.
constexpr int kMostGramExponent = 27;

// For magnitudes below 2^51.
double nearest_whole(double value) { return (value + 0x1.8p52) - 0x1.8p52; }

__int128 wide(double whole) { return static_cast<std::int64_t>(whole); }

}  // namespace

bool Gram::build(const CellSet& cells, RowList rows, GridScratch& scratch, Budget& budget) {
  constexpr double kTolerance = 1e-10;
  double* ones = scratch.reals.make_room(matrix_.grid.padded());
  for_each_chunk(budget.run(), matrix_.grid.padded(), [&](std::size_t first, std::size_t count) {
    std::fill_n(ones + first, count, 1);
    CellSums<double>::keep_where(ones + first, count, cells.data() + first / 64);
  });
  Integer size;
  for (const std::uint32_t row : rows) size = std::max<Integer>(size, matrix_.rows[row].size());
  exact_ = (size * size * count_cells(cells)).bits() <= 53;
  if (!matrix_.normal_matrix(ones, rows, gram_, budget)) return false;
  factor_.matrix().assign(gram_);
  return factor_.factor(kTolerance, budget);
}

std::optional<FeatureRow::Terms> Gram::dependence(std::size_t row, Budget& budget) const {
  constexpr double kTolerance = 1e-6;
  constexpr std::size_t kMostBits = 24;
  if (!exact_) return std::nullopt;
  if (gram_.at(row, row) == 0) return FeatureRow::Terms{{row, 1}};
  std::vector<std::uint32_t> places;
  std::vector<double> weights;
  const std::vector<double> recipe = factor_.recipe(row, budget);
  for (std::uint32_t k = 0; k < row; ++k) {
    if (std::abs(recipe[k]) <= kTolerance) continue;
    places.push_back(k);
    weights.push_back(-recipe[k]);
  }
  places.push_back(static_cast<std::uint32_t>(row));
  weights.push_back(1);
  const std::optional<Fractions> whole = rationalise(weights, kTolerance);
  if (!whole) return std::nullopt;
  FeatureRow::Terms terms;
  for (std::size_t k = 0; k < places.size(); ++k) {
    if (whole->numerators[k].bits() > kMostBits) return std::nullopt;
    terms.emplace_back(places[k], whole->numerators[k].small());
  }
  // The sum over the cells of the square of the combination.
  __int128 squares = 0;
  budget.charge(terms.size() * (terms.size() + 30));
  for (std::size_t k = 0; k < terms.size(); ++k) {
    const auto [place, weight] = terms[k];
    __int128 earlier = 0;
    for (std::size_t j = 0; j < k; ++j) earlier += wide(gram_.at(place, terms[j].first)) * terms[j].second;
    squares += (2 * earlier + wide(gram_.at(place, place)) * weight) * weight;
  }
  return squares == 0 && terms.back().second != 0 ? std::optional(std::move(terms)) : std::nullopt;
}

// By inverse iteration, with row i and column i divided by 2^exponents[i].
double Gram::guess_least_eigenvalue(const std::vector<int>& exponents, Budget& budget) const {
  std::vector<double> vector(exponents.size());
  for (std::size_t i = 0; i < vector.size(); ++i) vector[i] = std::sin(static_cast<double>(i * i + 1));
  double length = 1;
  for (int round = 0; round < 3; ++round) {
    for (std::size_t i = 0; i < vector.size(); ++i) vector[i] *= (1 << exponents[i]) / length;
    factor_.solve(vector, budget);
    double squares = 0;
    for (std::size_t i = 0; i < vector.size(); ++i) {
      vector[i] *= 1 << exponents[i];
      squares += vector[i] * vector[i];
    }
    length = std::max(1.0, std::sqrt(squares));
  }
  return 1 / length;
}

// For any K, G is K K' + E, so its least eigenvalue is at least that of E, which Gershgorin's discs bound.
// K is the rounded factor of G less a multiple of the identity. The result is in units of 2^-kProductBits.
Integer Gram::prove_least_eigenvalue(const std::vector<int>& exponents, Budget& budget) {
  const std::size_t size = gram_.size();
  const double shift = guess_least_eigenvalue(exponents, budget) / 8;
  std::vector<double> scales(size);
  for (std::size_t i = 0; i < size; ++i) scales[i] = factor_.left_out(i) ? 0 : 1.0 / (1 << exponents[i]);
  Triangle& high = shifted_.matrix();
  high.assign(gram_);
  const std::span<double> highs = high.entries();
  high.for_each_entry(
      [&](std::size_t i, std::size_t j, std::size_t at) { highs[at] *= scales[i] * scales[j]; });
  for (std::size_t i = 0; i < size; ++i) high.at(i, i) -= shift;
  if (!shifted_.factor(0, budget)) return 0;

  low_.resize(size);
  both_.resize(size);
  const std::span<double> lows = low_.entries();
  const std::span<double> boths = both_.entries();
  for (std::size_t at = 0; at < highs.size(); ++at) {
    const double entry = std::abs(highs[at]) < 2 ? highs[at] * (1 << kHighBits) : 0;
    highs[at] = nearest_whole(entry);
    lows[at] = nearest_whole((entry - highs[at]) * (1 << kLowBits));
    boths[at] = highs[at] + lows[at];
  }
  for (Triangle* part : {&high, &low_, &both_}) {
    budget.charge(Cholesky::work(size) + size * size);
    if (budget.spent()) return 0;
    multiply_by_transpose(part->panels());
    // By Cauchy and Schwarz, no partial sum anywhere was then larger.
    for (std::size_t i = 0; i < size; ++i) {
      if (!(part->at(i, i) < 0x1p52)) return 0;
    }
  }

  std::vector<__int128> discs(size);
  const std::span<const double> grams = gram_.entries();
  gram_.for_each_entry([&](std::size_t i, std::size_t j, std::size_t at) {
    if (scales[i] * scales[j] == 0) return;
    const __int128 mixed = wide(boths[at]) - wide(highs[at]) - wide(lows[at]);
    const __int128 rest = (wide(grams[at]) << (kProductBits - exponents[i] - exponents[j])) -
                          (wide(highs[at]) << (2 * kLowBits)) - (mixed << kLowBits) - wide(lows[at]);
    const __int128 magnitude = rest < 0 ? -rest : rest;
    discs[i] += i == j ? rest : -magnitude;
    if (i != j) discs[j] -= magnitude;
  });
  __int128 least = __int128{1} << kProductBits;
  for (std::size_t i = 0; i < size; ++i) {
    if (!factor_.left_out(i)) least = std::min(least, discs[i]);
  }
  return Integer::from_wide(least);
}

// The shortest change that adds r to the rows has the squared length r' G^-1 r.
std::optional<Integer> Gram::reach(const std::vector<Integer>& amounts, Budget& budget) {
  if (!exact_) return std::nullopt;
  std::vector<int> exponents(gram_.size());
  Integer squares;
  for (std::size_t i = 0; i < exponents.size(); ++i) {
    if (factor_.left_out(i)) continue;
    exponents[i] = std::ilogb(gram_.at(i, i)) / 2 + 1;
    const Integer scaled = amounts[i] * (std::int64_t{1} << (kMostGramExponent - exponents[i]));
    squares.add_product(scaled, scaled);
  }
  const Integer eigenvalue = prove_least_eigenvalue(exponents, budget);
  if (eigenvalue.sign() <= 0) return std::nullopt;
  squares *= std::int64_t{1} << (kProductBits - 2 * kMostGramExponent);
  Integer length = Integer::from_double(std::sqrt(quotient_of(squares, eigenvalue)) * (1 + 1e-9) + 1);
  return length * length * eigenvalue >= squares ? std::optional(std::move(length)) : std::nullopt;
}

}  // namespace fb
