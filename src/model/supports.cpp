// The rows are taken in stripes. Each stripe gets a bitset for every atom that is asked about, small enough
// to stay in the cache while all the formulae run on it.
#include "model/supports.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

#include "base/errors.h"
#include "model/truth_table.h"

namespace fb {
namespace {

constexpr std::uint32_t kUnused = UINT32_MAX;

struct Stripe {
  BitMatrix bits;
  // By input, its place in `bits`.
  std::vector<std::uint32_t> sets;
};

// The atoms that the formulae name, numbered.
class Inputs {
 public:
  Inputs(const Dataset& data, std::span<const Formula> formulae) : data_(data) {
    const Schema& schema = data.vocabulary.schema;
    std::size_t places = 0;
    for (const Attribute& attribute : schema.attributes())
      first_place_.push_back(std::exchange(places, places + attribute.domain_size()));
    inputs_.assign(places, kUnused);
    for (const Formula& formula : formulae) {
      formula.for_each_atom([&](Atom atom) { add(atom); });
    }
    // Items that nobody asks about share one spare bitset, which saves a branch for each entry.
    for (const Atom item : data.vocabulary.items) of_item_.push_back(std::min((*this)(item), size()));
    for (const BlankCells& blanks : data.blanks) blanks_.emplace(blanks.attribute, &blanks.rows);
  }

  std::uint32_t operator()(Atom atom) const { return inputs_[first_place_[atom.attribute] + atom.value]; }
  [[nodiscard]] std::uint32_t size() const { return size_; }

  // Atoms that are in none of these rows share bitset 0.
  void fill(std::size_t first, std::size_t rows, Stripe& stripe) const {
    stripe.bits.reshape(size() + std::size_t{2}, rows);
    stripe.sets.assign(size() + std::size_t{1}, 0);
    const std::size_t words = stripe.bits.words();
    std::fill_n(stripe.bits[0], words, 0);
    std::uint32_t used = 0;
    const auto bits_of = [&, sets = stripe.sets.data(), bits = stripe.bits[0]](std::uint32_t input) {
      if (sets[input] == 0) [[unlikely]]
        std::fill_n(bits + (sets[input] = ++used) * words, words, 0);
      return bits + sets[input] * words;
    };
    for (std::size_t row = 0; row < rows; ++row) {
      for (const Item item : data_.row(first + row))
        bits_of(of_item_[item])[row / 64] |= Word{1} << (row % 64);
    }
    for (const Atom atom : missing_) {
      Word* bits = bits_of((*this)(atom));
      const auto answers = [&](Item item) {
        return data_.vocabulary.items[item].attribute == atom.attribute;
      };
      for (std::size_t row = 0; row < rows; ++row)
        bits[row / 64] |= Word{std::ranges::none_of(data_.row(first + row), answers)} << (row % 64);
    }
    for (const Atom atom : negative_) {
      const Word* yes = bits_of((*this)({atom.attribute}));
      Word* no = bits_of((*this)(atom));
      std::transform(yes, yes + words, no, std::bit_not<>());
      const auto blanks = blanks_.find(atom.attribute);
      if (blanks == blanks_.end()) continue;
      for (auto row = std::ranges::lower_bound(*blanks->second, first);
           row != blanks->second->end() && *row < first + rows; ++row)
        no[(*row - first) / 64] &= ~(Word{1} << ((*row - first) % 64));
    }
  }

 private:
  void add(Atom atom) {
    std::uint32_t& input = inputs_[first_place_[atom.attribute] + atom.value];
    if (input != kUnused) return;
    input = size_++;
    const Attribute& attribute = data_.vocabulary.schema[atom.attribute];
    if (attribute.categorical() && atom.value == attribute.values.size()) missing_.push_back(atom);
    if (atom.value == Atom::kYes || attribute.categorical()) return;
    negative_.push_back(atom);
    add({atom.attribute});
  }

  const Dataset& data_;
  std::vector<std::size_t> first_place_;
  std::vector<std::uint32_t> inputs_;
  std::uint32_t size_ = 0;
  // Those that say no of a yes/no attribute.
  std::vector<Atom> negative_;
  // The unnamed values of open attributes.
  std::vector<Atom> missing_;
  std::vector<std::uint32_t> of_item_;
  ankerl::unordered_dense::map<std::uint32_t, const std::vector<std::uint64_t>*> blanks_;
};

// `spare` is as long as `bits`.
Rational weight_of(std::span<const Word> bits, Word* spare, const Dataset& data, std::size_t first) {
  if (data.weights.empty()) return intersect(bits.data(), bits.data(), spare, bits.size());
  Rational sum;
  for_each_bit(bits, [&](std::uint32_t row) { sum += data.weights[first + row]; });
  return sum;
}

}  // namespace

std::vector<Rational> count_supports(const Dataset& data, std::span<const Formula> formulae, const Run& run) {
  // An odd number, or the same word of every bitset would fall in one cache set.
  constexpr std::size_t kMostBlocks = 17;
  constexpr std::size_t kStripeBlocks = std::size_t{1} << 19;
  constexpr std::size_t kGroupFormulae = 256;
  constexpr std::size_t kNodesBetweenChecks = 256;
  const Inputs inputs(data, formulae);
  const std::size_t stripe_rows =
      kWordBits * kBlockWords * std::min(kStripeBlocks / (inputs.size() + 1) | 1, kMostBlocks);
  const std::size_t stripes = (data.rows() + stripe_rows - 1) / stripe_rows;
  // With few stripes, the formulae are shared out too.
  const std::size_t groups = stripes >= run.threads()
                                 ? 1
                                 : std::min<std::size_t>(formulae.size() / kGroupFormulae + 1, run.threads());
  const std::size_t tasks = stripes * groups;
  std::vector<Rational> supports(formulae.size());
  std::mutex adding;
  std::atomic<std::size_t> next_task{0};
  run.parallel_for(std::min<std::size_t>(tasks, run.threads()), [&](std::size_t) {
    Stripe stripe;
    BitEvaluator evaluator;
    Buffer<Word> spare;
    std::vector<Rational> sums(formulae.size());
    const auto bits_of = [&](Atom atom) { return stripe.bits[stripe.sets[inputs(atom)]]; };
    for (std::size_t task = next_task++; task < tasks; task = next_task++) {
      const std::size_t first = task / groups * stripe_rows;
      const std::size_t rows = std::min(stripe_rows, data.rows() - first);
      inputs.fill(first, rows, stripe);
      const std::size_t words = stripe.bits.words();
      std::size_t unchecked = kNodesBetweenChecks;
      for (std::size_t i = task % groups; i < formulae.size(); i += groups) {
        unchecked += formulae[i].nodes().size();
        if (unchecked > kNodesBetweenChecks) run.throw_if_stopped(), unchecked = 0;
        sums[i] += weight_of({evaluator.evaluate(formulae[i], rows, bits_of), words}, spare.make_room(words),
                             data, first);
      }
      run.progress([&] { return fmt::format("counting: {}%", 100 * task / tasks); });
    }
    const std::scoped_lock lock(adding);
    for (std::size_t i = 0; i < sums.size(); ++i) supports[i] += sums[i];
  });
  return supports;
}

}  // namespace fb
