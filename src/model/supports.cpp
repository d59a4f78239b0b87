// The rows are taken in stripes. Each stripe gets a bitset for every atom that is asked about, small enough
// to stay in the cache while all the formulae run on it.
#include "model/supports.h"

#include <algorithm>
#include <bit>
#include <mutex>
#include <utility>

#include "base/errors.h"
#include "model/formula_program.h"

namespace fb {
namespace {

using Word = FormulaProgram::Word;

constexpr std::uint32_t kUnused = UINT32_MAX;

// The atoms that the formulae name, numbered as the inputs of their programs.
class Inputs {
 public:
  Inputs(const Dataset& data, std::span<const Formula> formulae) : data_(data) {
    const Schema& schema = data.vocabulary.schema;
    std::size_t places = 0;
    for (const Attribute& attribute : schema.attributes())
      first_place_.push_back(std::exchange(places, places + attribute.domain_size()));
    inputs_.assign(places, kUnused);
    for (const Formula& formula : formulae) {
      formula.for_each_atom([&](Atom atom) {
        add(atom);
        if (atom.value != Atom::kYes && !schema[atom.attribute].categorical()) add({atom.attribute});
      });
    }
    // Items that nobody asks about share one spare bitset, which saves a branch for each entry.
    for (const Atom item : data.vocabulary.items) of_item_.push_back(std::min((*this)(item), size()));
    for (const BlankCells& blanks : data.blanks) blanks_.emplace(blanks.attribute, &blanks.rows);
  }

  std::uint32_t operator()(Atom atom) const { return inputs_[first_place_[atom.attribute] + atom.value]; }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(atoms_.size()); }

  [[nodiscard]] std::vector<Word> bitsets(std::size_t first, std::size_t rows, std::size_t words) const {
    std::vector<Word> bits((size() + std::size_t{1}) * words);
    for (std::size_t row = 0; row < rows; ++row) {
      for (const Item item : data_.row(first + row))
        bits[of_item_[item] * words + row / 64] |= Word{1} << (row % 64);
    }
    for (const Atom atom : atoms_) {
      if (atom.value == Atom::kYes || data_.vocabulary.schema[atom.attribute].categorical()) continue;
      Word* no = &bits[(*this)(atom)*words];
      std::copy_n(&bits[(*this)({atom.attribute}) * words], words, no);
      std::transform(no, no + words, no, std::bit_not<>());
      const auto blanks = blanks_.find(atom.attribute);
      if (blanks == blanks_.end()) continue;
      for (auto row = std::ranges::lower_bound(*blanks->second, first);
           row != blanks->second->end() && *row < first + rows; ++row)
        no[(*row - first) / 64] &= ~(Word{1} << ((*row - first) % 64));
    }
    return bits;
  }

 private:
  void add(Atom atom) {
    std::uint32_t& input = inputs_[first_place_[atom.attribute] + atom.value];
    if (input != kUnused) return;
    input = size();
    atoms_.push_back(atom);
  }

  const Dataset& data_;
  std::vector<std::size_t> first_place_;
  std::vector<std::uint32_t> inputs_;
  std::vector<Atom> atoms_;
  std::vector<std::uint32_t> of_item_;
  ankerl::unordered_dense::map<std::uint32_t, const std::vector<std::uint64_t>*> blanks_;
};

Rational weight_of(std::span<Word> bits, const Dataset& data, std::size_t first, std::size_t rows) {
  if (rows % 64 != 0) bits.back() &= (Word{1} << (rows % 64)) - 1;
  if (data.weights.empty()) {
    int count = 0;
    for (const Word word : bits) count += std::popcount(word);
    return count;
  }
  Rational sum;
  for (std::size_t i = 0; i < bits.size(); ++i) {
    for (Word word = bits[i]; word != 0; word &= word - 1)
      sum += data.weights[first + 64 * i + static_cast<std::size_t>(std::countr_zero(word))];
  }
  return sum;
}

}  // namespace

std::vector<Rational> count_supports(const Dataset& data, std::span<const Formula> formulae, const Run& run) {
  // A power of two would put the same word of every bitset in one cache set.
  constexpr std::size_t kMostWords = 136;
  constexpr std::size_t kStripeWords = std::size_t{1} << 22;
  constexpr std::size_t kGroupFormulae = 256;
  const Inputs inputs(data, formulae);
  const std::size_t most_groups = (formulae.size() + kGroupFormulae - 1) / kGroupFormulae;
  std::vector<FormulaProgram> programs(formulae.size());
  run.parallel_for(most_groups, [&](std::size_t group) {
    for (std::size_t i = group; i < formulae.size(); i += most_groups)
      programs[i] = FormulaProgram(formulae[i], std::cref(inputs));
  });

  const std::size_t stripe_rows =
      64 * std::clamp<std::size_t>(kStripeWords / (inputs.size() + 1), 1, kMostWords);
  const std::size_t stripes = (data.rows() + stripe_rows - 1) / stripe_rows;
  // With few stripes, the formulae are shared out too.
  const std::size_t groups = stripes >= run.threads() ? 1 : std::min<std::size_t>(most_groups, run.threads());
  std::vector<Rational> supports(formulae.size());
  std::mutex adding;
  std::atomic<std::size_t> done{0};
  run.parallel_for(stripes * groups, [&](std::size_t task) {
    const std::size_t first = task / groups * stripe_rows;
    const std::size_t rows = std::min(stripe_rows, data.rows() - first);
    const std::size_t words = (rows + 63) / 64;
    const std::vector<Word> bits = inputs.bitsets(first, rows, words);
    std::vector<Word> scratch;
    std::vector<Rational> found;
    for (std::size_t i = task % groups; i < formulae.size(); i += groups) {
      run.throw_if_stopped();
      found.push_back(weight_of(programs[i].run(bits, words, scratch), data, first, rows));
    }
    run.progress([&] { return fmt::format("counting: {}%", 100 * done / (stripes * groups)); });
    ++done;
    const std::scoped_lock lock(adding);
    for (std::size_t i = 0; i < found.size(); ++i) supports[task % groups + i * groups] += found[i];
  });
  return supports;
}

}  // namespace fb
