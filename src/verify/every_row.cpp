// A depth-first search over the attributes. It leaves a branch once the sum cannot go negative there, and
// remembers what it learnt under each state of the half-decided formulae. That makes it linear in the
// attributes along a chain, and exponential only in how many formulae are half-decided at once.
#include "verify/every_row.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>

#include "base/errors.h"

namespace fb {
namespace {

constexpr std::size_t kMostAttributes = 10'000;
constexpr std::uint64_t kMostSteps = 10'000'000'000;
constexpr std::size_t kMostRememberedBytes = std::size_t{1} << 30;
constexpr std::size_t kLongestState = 256;
constexpr std::size_t kNone = SIZE_MAX;

// Next comes the attribute that is in the most formulae already begun and begins the fewest.
std::vector<std::uint32_t> search_order(const LinearForm& form) {
  std::vector<std::set<std::uint32_t>> members(form.size());
  std::map<std::uint32_t, std::vector<std::size_t>> terms_of;
  for (std::size_t t = 0; t < form.size(); ++t) {
    form[t].formula.for_each_atom([&](Atom atom) { members[t].insert(atom.attribute); });
    for (const std::uint32_t attribute : members[t]) terms_of[attribute].push_back(t);
  }
  if (terms_of.size() > kMostAttributes)
    fail<StoppedError>("a step of the proof has over {} attributes", kMostAttributes);
  std::map<std::uint32_t, std::pair<bool, std::int64_t>> scores;
  for (const auto& [attribute, terms] : terms_of) {
    scores[attribute] = {false,
                         -std::ranges::count_if(terms, [&](std::size_t t) { return members[t].size() > 1; })};
  }
  std::vector<std::uint32_t> order;
  while (!scores.empty()) {
    const auto best = std::ranges::max_element(scores, {}, [](const auto& entry) { return entry.second; });
    order.push_back(best->first);
    scores.erase(best);
    for (const std::size_t t : terms_of[order.back()]) {
      // A long formula ties everything to everything, and so says nothing on what should come next.
      const bool local = members[t].size() <= 8;
      for (const std::uint32_t other : std::exchange(members[t], {})) {
        if (const auto place = scores.find(other); place != scores.end())
          place->second = {place->second.first || local, place->second.second + 2};
      }
    }
  }
  return order;
}

class RowSearch {
 public:
  RowSearch(const Schema& schema, const LinearForm& form, const Run& run) : run_(run) {
    std::map<std::uint32_t, std::size_t> level_of;
    for (const std::uint32_t attribute : search_order(form)) level_of.emplace(attribute, level_of.size());
    levels_.resize(level_of.size());
    Integer denominator = 1;
    for (const Term& term : form) denominator = lcm(denominator, term.coefficient.denominator());
    for (const Term& term : form)
      add_gates(term.formula, (term.coefficient * denominator).numerator(), level_of);
    for (const auto& [attribute, level] : level_of) {
      std::set<std::uint32_t>& values = levels_[level].values;
      std::uint32_t unmentioned = 0;
      while (values.contains(unmentioned)) ++unmentioned;
      if (unmentioned < schema[attribute].domain_size()) values.insert(unmentioned);
    }
    for (std::size_t g = 0; g < gates_.size(); ++g) {
      if (gates_[g].node.op != Op::atom && gates_[g].node.arity == 0) decide(g, gates_[g].node.holds(0));
    }
  }

  // A lower bound on how far the sum will end above floor_, and one that brings it to 0. Nothing if the
  // sum can end below 0.
  std::optional<Integer> rise(std::size_t depth) {
    if (floor_.sign() >= 0) return 0;
    if (depth == levels_.size()) return std::nullopt;
    Level& level = levels_[depth];
    const bool remember = level.open.size() <= kLongestState;
    const std::string state = remember ? state_of(level) : "";
    if (const auto known = level.rises.find(state);
        remember && known != level.rises.end() && (floor_ + known->second).sign() >= 0) {
      return known->second;
    }
    charge(level.atoms.size() * level.values.size() + state.size());
    const Integer start = floor_;
    std::optional<Integer> least;
    for (const std::uint32_t value : level.values) {
      const std::size_t mark = trail_.size();
      for (const std::size_t g : level.atoms) decide(g, gates_[g].node.atom().value == value);
      std::optional<Integer> later = rise(depth + 1);
      if (!later) return std::nullopt;
      *later += floor_ - start;
      if (!least || *later < *least) least = std::move(later);
      for (; trail_.size() > mark; trail_.pop_back())
        gates_[trail_.back().first].progress = trail_.back().second;
      floor_ = start;
    }
    if (remember && least && remembered_ < kMostRememberedBytes) {
      remembered_ += state.size() + 100;
      level.rises[state] = *least;
    }
    return least;
  }

 private:
  struct Progress {
    std::uint32_t true_operands = 0;
    std::uint32_t open_operands = 0;
    bool decided = false;
  };

  struct Gate {
    Formula::Node node;
    std::size_t parent = kNone;
    Integer weight{};
    Progress progress{};
  };

  struct Level {
    std::set<std::uint32_t> values;
    std::vector<std::size_t> atoms;
    // The gates with atoms both before this level and from it on; no more than one past kLongestState.
    std::vector<std::size_t> open;
    std::unordered_map<std::string, Integer> rises;
  };

  void add_gates(const Formula& formula, const Integer& weight,
                 const std::map<std::uint32_t, std::size_t>& level_of) {
    struct Pending {
      std::size_t gate;
      std::size_t first_level = kNone;
      std::size_t last_level = 0;
    };
    std::vector<Pending> stack;
    for (const Formula::Node& node : formula.nodes()) {
      Pending own{gates_.size()};
      gates_.push_back({.node = node, .progress = {0, node.operands()}});
      if (node.op == Op::atom) {
        own.first_level = own.last_level = level_of.at(node.atom().attribute);
        levels_[own.first_level].values.insert(node.atom().value);
        levels_[own.first_level].atoms.push_back(own.gate);
      }
      for (std::uint32_t k = 0; k < node.operands(); ++k, stack.pop_back()) {
        gates_[stack.back().gate].parent = own.gate;
        own.first_level = std::min(own.first_level, stack.back().first_level);
        own.last_level = std::max(own.last_level, stack.back().last_level);
      }
      for (std::size_t level = own.last_level; level > own.first_level; --level) {
        if (levels_[level].open.size() <= kLongestState) levels_[level].open.push_back(own.gate);
      }
      stack.push_back(own);
    }
    gates_.back().weight = weight;
    floor_ += std::min(weight, Integer());
  }

  static std::optional<bool> outcome(const Gate& gate) {
    const std::uint32_t fewest = gate.progress.true_operands;
    const std::uint32_t most = fewest + gate.progress.open_operands;
    if (fewest == most) return gate.node.holds(fewest);
    if (gate.node.op == Op::parity || gate.node.op == Op::negation) return std::nullopt;
    if (gate.node.op == Op::exactly)
      return gate.node.number < fewest || gate.node.number > most ? std::optional(false) : std::nullopt;
    return gate.node.holds(fewest) == gate.node.holds(most) ? std::optional(gate.node.holds(most))
                                                            : std::nullopt;
  }

  void decide(std::size_t g, bool value) {
    for (; gates_[g].parent != kNone;) {
      g = gates_[g].parent;
      Progress& progress = gates_[g].progress;
      if (progress.decided) return;
      trail_.emplace_back(g, progress);
      progress.true_operands += value ? 1 : 0;
      --progress.open_operands;
      const std::optional<bool> known = outcome(gates_[g]);
      if (!known) return;
      progress.decided = true;
      value = *known;
    }
    if (value == (gates_[g].weight.sign() > 0)) floor_ += gates_[g].weight.abs();
  }

  [[nodiscard]] std::string state_of(const Level& level) const {
    std::string state;
    for (const std::size_t g : level.open) {
      const Gate& gate = gates_[g];
      const bool moot =
          gate.progress.decided || (gate.parent != kNone && gates_[gate.parent].progress.decided);
      std::uint32_t code =
          moot ? 0 : 1 + gate.progress.true_operands % (gate.node.op == Op::parity ? 2 : UINT32_MAX);
      for (; code >= 128; code /= 128) state += static_cast<char>(128 + code % 128);
      state += static_cast<char>(code);
    }
    return state;
  }

  void charge(std::size_t steps) {
    constexpr std::uint64_t kBetweenPolls = 1 << 20;
    if ((steps_ + steps) / kBetweenPolls != steps_ / kBetweenPolls) run_.throw_if_stopped();
    steps_ += steps;
    if (steps_ > kMostSteps && !run_.has_time_limit()) {
      fail<StoppedError>(
          "a step of the proof ties too many attributes together to check; a time limit lets the check go "
          "on");
    }
  }

  const Run& run_;
  std::vector<Gate> gates_;
  std::vector<Level> levels_;
  std::vector<std::pair<std::size_t, Progress>> trail_;
  // The sum, with every undecided formula at its worst.
  Integer floor_;
  std::uint64_t steps_ = 0;
  std::size_t remembered_ = 0;
};

}  // namespace

bool never_negative(const Schema& schema, const LinearForm& form, const Run& run) {
  return RowSearch(schema, form, run).rise(0).has_value();
}

}  // namespace fb
