// Rows are filled independently, so each end is a sum over rows of the best that one row can do. Three-valued
// logic alone would be too loose, since `a | !a` holds whatever a is; it only prunes a search.
#include "model/unknown_blanks.h"

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "base/budget.h"
#include "base/errors.h"
#include "base/sort_distinct.h"

namespace fb {
namespace {

// A value for each attribute of the query.
using Pattern = std::vector<std::uint32_t>;

constexpr std::uint32_t kUnknown = UINT32_MAX;
// Stands for every value that the query does not name.
constexpr std::uint32_t kOther = UINT32_MAX - 1;
constexpr std::int64_t kWorkForOneRow = 5 * Budget::kSecond;

enum class Truth : std::uint8_t { no, yes, open };

Truth truth_of(const Formula::Node& node, std::span<const Truth> operands) {
  const auto sure = static_cast<std::uint32_t>(std::ranges::count(operands, Truth::yes));
  const auto most = sure + static_cast<std::uint32_t>(std::ranges::count(operands, Truth::open));
  for (std::uint32_t count = sure + 1; count <= most; ++count) {
    if (node.holds(count) != node.holds(sure)) return Truth::open;
  }
  return node.holds(sure) ? Truth::yes : Truth::no;
}

// Finds the most that a linear form can be on one row.
class Filler {
 public:
  Filler(const std::vector<Pattern>& choices, const Run& run) : choices_(choices), run_(run) {}

  Rational maximum(const LinearForm& form, Pattern pattern) {
    Budget budget(run_, kWorkForOneRow);
    std::optional<Rational> best;
    // The attributes that have been filled, and which choice each has.
    std::vector<std::pair<std::uint32_t, std::size_t>> path;
    while (true) {
      std::uint32_t branch = kUnknown;
      const Rational most = optimistic_value(form, pattern, branch, budget);
      if (branch == kUnknown && (!best || most > *best)) best = most;
      if (!best || most > *best) {
        path.emplace_back(branch, 0);
      } else {
        while (!path.empty() && ++path.back().second == choices_[path.back().first].size()) {
          pattern[path.back().first] = kUnknown;
          path.pop_back();
        }
        if (path.empty()) return *best;
      }
      pattern[path.back().first] = choices_[path.back().first][path.back().second];
    }
  }

 private:
  // Sets `branch` to a blank that an undecided term depends on, if there is one.
  Rational optimistic_value(const LinearForm& form, const Pattern& pattern, std::uint32_t& branch,
                            Budget& budget) {
    constexpr std::size_t kNodeWork = 8;
    Rational sum;
    for (const Term& term : form) {
      budget.charge(kNodeWork * term.formula.nodes().size());
      const Truth truth = evaluate(term.formula, pattern);
      if (truth == Truth::open) branch = blanks_.back();
      if (truth == Truth::yes || (truth == Truth::open && term.coefficient.sign() > 0))
        sum += term.coefficient;
    }
    if (budget.spent()) {
      run_.throw_if_stopped();
      fail<StoppedError>("one row has too many blanks to try every way of filling them for this query");
    }
    return sum;
  }

  Truth evaluate(const Formula& formula, const Pattern& pattern) {
    truths_.clear();
    blanks_.clear();
    for (const Formula::Node& node : formula.nodes()) {
      if (node.op == Op::atom) {
        const std::uint32_t value = pattern[node.atom().attribute];
        truths_.push_back(value == kUnknown            ? Truth::open
                          : value == node.atom().value ? Truth::yes
                                                       : Truth::no);
        blanks_.push_back(node.atom().attribute);
        continue;
      }
      const std::size_t first = truths_.size() - node.arity;
      const std::span<const Truth> operands = std::span(truths_).subspan(first);
      const Truth truth = truth_of(node, operands);
      const std::uint32_t blank =
          truth == Truth::open
              ? blanks_[first +
                        static_cast<std::size_t>(std::ranges::find(operands, Truth::open) - operands.begin())]
              : kUnknown;
      truths_.resize(first);
      blanks_.resize(first);
      truths_.push_back(truth);
      blanks_.push_back(blank);
    }
    return truths_.back();
  }

  const std::vector<Pattern>& choices_;
  const Run& run_;
  std::vector<Truth> truths_;
  // Beside each open truth, an attribute that keeps it open.
  std::vector<std::uint32_t> blanks_;
};

// The rows as the query sees them, with its attributes numbered from 0.
struct Projection {
  Projection(const Dataset& data, Quantity asked, const Run& run) : quantity(std::move(asked)) {
    const Schema& schema = data.vocabulary.schema;
    std::vector<std::uint32_t> attributes;
    std::vector<std::uint32_t> places(schema.size(), kUnknown);
    quantity.map_atoms([&](Atom atom) {
      std::uint32_t& place = places[atom.attribute];
      if (place == kUnknown) {
        place = static_cast<std::uint32_t>(attributes.size());
        attributes.push_back(atom.attribute);
        choices.emplace_back();
      }
      choices[place].push_back(atom.value);
      return Atom{place, atom.value};
    });
    Pattern without_items;
    for (std::size_t place = 0; place < attributes.size(); ++place) {
      const Attribute& attribute = schema[attributes[place]];
      Pattern& values = choices[place];
      sort_distinct(values);
      if (values.size() < std::max<std::size_t>(2, attribute.values.size())) values.push_back(kOther);
      without_items.push_back(attribute.categorical() ? kUnknown : 0);
    }
    group_rows(data, places, without_items, run);
  }

  void group_rows(const Dataset& data, const std::vector<std::uint32_t>& places, const Pattern& without_items,
                  const Run& run) {
    constexpr std::size_t kRowsBetweenPolls = 4096;
    std::vector<std::pair<std::uint32_t, std::span<const std::uint64_t>>> blanks;
    for (const BlankCells& cells : data.blanks) {
      if (places[cells.attribute] != kUnknown) blanks.emplace_back(places[cells.attribute], cells.rows);
    }
    Pattern pattern;
    for (std::size_t row = 0; row < data.rows(); ++row) {
      if (row % kRowsBetweenPolls == 0) run.throw_if_stopped();
      pattern = without_items;
      for (const Item item : data.row(row)) {
        const Atom atom = data.vocabulary.items[item];
        if (const std::uint32_t place = places[atom.attribute]; place != kUnknown)
          pattern[place] = std::ranges::binary_search(choices[place], atom.value) ? atom.value : kOther;
      }
      for (auto& [place, rows] : blanks) {
        if (rows.empty() || rows[0] != row) continue;
        pattern[place] = kUnknown;
        rows = rows.subspan(1);
      }
      weights[pattern] += data.weights.empty() ? Rational(1) : data.weights[row];
    }
  }

  Quantity quantity;
  // By attribute: the values that a blank may take, in rising order.
  std::vector<Pattern> choices;
  std::map<Pattern, Rational> weights;
};

ValueRange linear_range(const Projection& rows, Filler& filler) {
  LinearForm opposite = rows.quantity.terms;
  for (Term& term : opposite) term.coefficient = -term.coefficient;
  ValueRange range;
  for (const auto& [pattern, weight] : rows.weights) {
    range.lower -= weight * filler.maximum(opposite, pattern);
    range.upper += weight * filler.maximum(rows.quantity.terms, pattern);
  }
  return range;
}

// A rate is highest when each row meets the formula under the condition if it can, and else escapes the
// condition.
std::optional<ValueRange> rate_range(const Projection& rows, const Formula& condition, Filler& filler) {
  const Formula& formula = rows.quantity.terms[0].formula;
  const std::array<LinearForm, 3> outcomes{
      {{{1, formula & condition}}, {{1, (!formula) & condition}}, {{1, !condition}}}};
  Rational may_meet;
  Rational may_fail;
  Rational must_meet;
  Rational must_fail;
  for (const auto& [pattern, weight] : rows.weights) {
    const bool meets = !filler.maximum(outcomes[0], pattern).is_zero();
    const bool fails = !filler.maximum(outcomes[1], pattern).is_zero();
    if (meets) may_meet += weight;
    if (fails) may_fail += weight;
    if (meets != fails && filler.maximum(outcomes[2], pattern).is_zero())
      (meets ? must_meet : must_fail) += weight;
  }
  if (may_meet.is_zero() && may_fail.is_zero()) return std::nullopt;
  return ValueRange{may_fail.is_zero() ? Rational(1) : must_meet / (must_meet + may_fail),
                    may_meet.is_zero() ? Rational(0) : may_meet / (may_meet + must_fail)};
}

}  // namespace

std::optional<ValueRange> range_over_blanks(const Dataset& data, const Quantity& quantity, const Run& run) {
  const Projection rows(data, quantity, run);
  Filler filler(rows.choices, run);
  if (rows.quantity.condition) return rate_range(rows, *rows.quantity.condition, filler);
  return linear_range(rows, filler);
}

}  // namespace fb
