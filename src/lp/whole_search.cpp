#include "lp/whole_search.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <queue>
#include <ranges>
#include <utility>

#include "lp/highs_solver.h"

namespace fb {
namespace {

// A variable whose value lies between two whole numbers.
struct Fractional {
  std::size_t variable;
  Integer floor;
  double part;
};

// Best bound first, diving from each node that it takes.
class BranchAndBound {
 public:
  BranchAndBound(LpSolver& solver, const WholeSearchOptions& options)
      : solver_(solver), program_(solver.program()), options_(options), gains_(program_.variables()) {}
  BranchAndBound(const BranchAndBound&) = delete;
  BranchAndBound& operator=(const BranchAndBound&) = delete;
  ~BranchAndBound() { go_to(0); }

  void start(const DualBound& root) {
    root_ = {.proof = std::make_shared<DualBound>(root)};
    tree_.push_back(root_);
    open_.push({root.value.ceil(), root.value.to_double(), 0});
  }

  void offer(std::optional<Fractions> point) {
    if (!point) return;
    Integer cost = program_.cost_of(*point).floor();
    if (best_cost_ && *best_cost_ <= cost) return;
    best_cost_ = std::move(cost);
    best_ = std::move(point);
    content_ = content_ || (options_.good_enough && options_.good_enough(*best_));
  }

  [[nodiscard]] bool finished() const { return open_.empty() || is_cut_off(open_.top().bound); }
  [[nodiscard]] bool over() const { return content_ || finished(); }
  [[nodiscard]] const std::optional<Integer>& best_cost() const { return best_cost_; }
  [[nodiscard]] std::optional<Integer> bound() const { return finished() ? best_cost_ : open_.top().bound; }

  void run(Budget& budget, std::size_t most_nodes = kMostNodes) {
    while (!over() && !lost_ && !budget.spent() && tree_.size() < most_nodes) {
      if (options_.report) options_.report(bound(), best_cost_);
      std::optional<Open> node = open_.top();
      open_.pop();
      const Integer aim = node->bound;
      for (std::size_t depth = 0; node; ++depth) {
        const bool dive =
            depth < kLongestDive && (!best_ || node->bound <= aim || dives_ % kFullDiveEvery == 0);
        if (!dive || budget.spent() || tree_.size() >= most_nodes) {
          open_.push(std::move(*node));
          break;
        }
        node = expand(std::move(*node), budget);
      }
      ++dives_;
    }
    go_to(0);
  }

  // Branches that only led to a solution are no part of the proof.
  [[nodiscard]] WholeSolution result() const {
    const bool root_suffices = !options_.keep_proofs || bound() == root_.proof->value.ceil();
    return {finished() && !best_, bound(), best_, std::nullopt, root_suffices ? std::vector{root_} : tree_};
  }

 private:
  static constexpr std::size_t kMostNodes = 2'000'000;
  static constexpr std::size_t kLongestDive = 2000;
  static constexpr std::size_t kFullDiveEvery = 16;

  struct Open {
    Integer bound;
    // The parent's fractional bound, and how far the branch moved its variable.
    double relaxed;
    std::uint32_t node;
    double distance = 0;

    // The queue's top is the least bound and then the newest node.
    bool operator<(const Open& other) const {
      return bound != other.bound ? bound > other.bound : node < other.node;
    }
  };

  // How much the bound rose for each unit that a branch moved a variable down or up.
  struct Gain {
    double sum = 0;
    double count = 0;
  };

  [[nodiscard]] bool is_cut_off(const Integer& bound) const { return best_cost_ && bound >= *best_cost_; }

  // Returns its depth.
  std::size_t go_to(std::uint32_t node) {
    std::map<std::size_t, Limits> wanted = root_limits_;
    std::size_t depth = 0;
    for (; node != 0; node = tree_[node].parent, ++depth) {
      const SearchNode& parent = tree_[tree_[node].parent];
      Limits& limits = wanted.try_emplace(parent.variable, program_.limits[parent.variable]).first->second;
      if (node == parent.first_child) {
        if (!limits.upper || parent.threshold < *limits.upper) limits.upper = parent.threshold;
      } else if (!limits.lower || parent.threshold >= *limits.lower) {
        limits.lower = parent.threshold + 1;
      }
    }
    for (auto& [variable, limits] : wanted) {
      const Limits& now = program_.limits[variable];
      root_limits_.try_emplace(variable, now);
      if (now.lower != limits.lower || now.upper != limits.upper)
        solver_.set_limits(variable, std::move(limits));
    }
    return depth;
  }

  // Takes in a proof for the node. True if that closes it.
  bool closes(Open& open, std::optional<DualBound> proof) {
    if (!proof) return false;
    const bool contradiction = proof->contradiction;
    if (!contradiction && proof->value.ceil() <= open.bound) return false;
    if (!contradiction) open.bound = proof->value.ceil();
    if (options_.keep_proofs) tree_[open.node].proof = std::make_shared<DualBound>(std::move(*proof));
    return contradiction || is_cut_off(open.bound);
  }

  // Returns the node to go on with: a child, or this one if the budget ran out.
  std::optional<Open> expand(Open open, Budget& budget) {
    const std::size_t depth = go_to(open.node);
    budget.charge(2000 + 100 * root_limits_.size() + 10 * depth);
    // Splitting the same few variables over and over is chasing a remainder, which may go on for ever.
    lost_ = lost_ || depth > kLongestDive + 20 * root_limits_.size();
    const Outcome proposed = solver_.propose(budget);
    std::optional<DualBound> proof = solver_.proposed_bound(budget);
    const double relaxed = proof && !proof->contradiction ? proof->value.to_double() : open.relaxed + 1;
    learn(open, relaxed);
    if (closes(open, std::move(proof))) return std::nullopt;

    std::vector<Fractional> choices;
    if (proposed == Outcome::optimal && solver_.resolves_fractions()) choices = proposed_fractions();
    if (choices.empty()) {
      Solution exact = solver_.accept(budget);
      if (closes(open, std::move(exact.bound))) return std::nullopt;
      if (exact.outcome != Outcome::optimal || !exact.point) {
        budget.charge(budget.left());
        return open;
      }
      choices = exact_fractions(*exact.point);
      if (choices.empty()) {
        for (Integer& value : exact.point->numerators) value = floor_divide(value, exact.point->denominator);
        offer(Fractions{std::move(exact.point->numerators)});
        return std::nullopt;
      }
    }
    return branch(open, relaxed,
                  std::ranges::max(choices, {}, [&](const Fractional& choice) { return score(choice); }));
  }

  Open branch(const Open& open, double relaxed, const Fractional& choice) {
    const auto below = static_cast<std::uint32_t>(tree_.size());
    const SearchNode child{.parent = open.node, .proof = std::move(tree_[open.node].proof)};
    tree_[open.node] = {tree_[open.node].parent, below, choice.variable, choice.floor};
    tree_.insert(tree_.end(), 2, child);
    std::array<Open, 2> children{
        {{open.bound, relaxed, below, choice.part}, {open.bound, relaxed, below + 1, 1 - choice.part}}};
    // Going up settles more: it uses up rows, where going down only moves them elsewhere.
    const std::size_t first = choice.part > 0.25 ? 1 : 0;
    open_.push(std::move(children[1 - first]));
    return std::move(children[first]);
  }

  void learn(const Open& open, double relaxed) {
    if (open.node == 0) return;
    const SearchNode& parent = tree_[tree_[open.node].parent];
    for (Gain* gain : {&gains_[parent.variable][open.node - parent.first_child], &all_gains_}) {
      gain->sum += std::max(0.0, relaxed - open.relaxed) / std::max(open.distance, 1e-3);
      ++gain->count;
    }
  }

  [[nodiscard]] double score(const Fractional& choice) const {
    const double usual = (all_gains_.sum + 1e-3) / (all_gains_.count + 1);
    const auto expected = [&](const Gain& gain) { return (gain.sum + usual) / (gain.count + 1); };
    return expected(gains_[choice.variable][0]) * choice.part * expected(gains_[choice.variable][1]) *
           (1 - choice.part);
  }

  [[nodiscard]] std::vector<Fractional> proposed_fractions() const {
    constexpr double kWhole = 1e-3;
    std::vector<Fractional> found;
    const auto consider = [&](std::size_t variable, double value) {
      const double floor = std::floor(value);
      if (!(value - floor > kWhole && value - floor < 1 - kWhole)) return;
      Fractional choice{variable, Integer::from_double(floor), value - floor};
      const Limits& limits = program_.limits[variable];
      if (limits.violation(choice.floor * 2 + 1, 2) == 0) found.push_back(std::move(choice));
    };
    const std::vector<double> x = solver_.proposed_columns();
    std::vector<double> rows(program_.rows);
    for (std::size_t j = 0; j < x.size() && !options_.branch_rows.empty(); ++j) {
      if (x[j] == 0) continue;
      program_.for_each_entry(
          j, [&](std::uint32_t row, const Integer& entry) { rows[row] += x[j] * entry.to_double(); });
    }
    for (const std::size_t row : options_.branch_rows) consider(row, rows[row]);
    if (!found.empty()) return found;
    for (std::size_t j = 0; j < x.size(); ++j) consider(program_.rows + j, x[j]);
    return found;
  }

  [[nodiscard]] std::vector<Fractional> exact_fractions(const Fractions& x) const {
    std::vector<Fractional> found;
    if (x.denominator.is_one()) return found;
    const auto consider = [&](std::size_t variable, const Integer& numerator) {
      const Rational value(numerator, x.denominator);
      if (!value.is_whole()) found.push_back({variable, value.floor(), (value - value.floor()).to_double()});
    };
    const std::vector<Integer> rows = program_.row_values(x.numerators);
    for (const std::size_t row : options_.branch_rows) consider(row, rows[row]);
    if (!found.empty()) return found;
    for (std::size_t j = 0; j < program_.columns(); ++j) consider(program_.rows + j, x.numerators[j]);
    return found;
  }

  LpSolver& solver_;
  const Program& program_;
  const WholeSearchOptions& options_;
  SearchNode root_;
  std::vector<SearchNode> tree_;
  std::priority_queue<Open> open_;
  std::map<std::size_t, Limits> root_limits_;
  std::vector<std::array<Gain, 2>> gains_;
  Gain all_gains_;
  std::size_t dives_ = 0;
  std::optional<Fractions> best_;
  std::optional<Integer> best_cost_;
  bool content_ = false;
  bool lost_ = false;
};

// Keeps all but `spare` of the whole rows that `relaxed` puts in each column, and searches the few left.
std::optional<Fractions> round_and_repair(LpSolver& solver, const Solution& root, int spare,
                                          std::span<const std::size_t> branch_rows, Budget& budget) {
  if (!root.point || !root.bound) return std::nullopt;
  const Program& program = solver.program();
  std::vector<std::pair<std::size_t, Limits>> saved;
  for (std::size_t j = 0; j < program.columns(); ++j) {
    Limits limits = program.column_limits(j);
    if (root.point->numerators[j].is_zero()) continue;
    Integer kept = (*root.point)[j].floor() - spare;
    if (kept <= limits.lower) continue;
    saved.emplace_back(program.rows + j, limits);
    limits.lower = std::move(kept);
    solver.set_limits(program.rows + j, std::move(limits));
  }
  std::optional<Fractions> point;
  if (!saved.empty()) {
    const WholeSearchOptions options{branch_rows};
    BranchAndBound search(solver, options);
    search.start(*root.bound);
    search.run(budget, 40 + program.rows);
    point = search.result().point;
  }
  for (auto& [variable, limits] : saved) solver.set_limits(variable, std::move(limits));
  return point;
}

// The cost has no lower bound, provided that there is a whole solution at all.
WholeSolution search_unbounded(LpSolver& solver, WholeSearchOptions options, Fractions ray, Budget& budget) {
  std::vector<Integer> cost = solver.program().cost;
  solver.set_cost(std::vector<Integer>(cost.size()));
  options.report = nullptr;
  WholeSolution any = search_whole(solver, std::move(options), budget);
  solver.set_cost(std::move(cost));
  if (any.infeasible) return any;
  return {.point = std::move(any.point), .ray = Fractions{std::move(ray.numerators)}};
}

}  // namespace

WholeSolution search_whole(LpSolver& solver, WholeSearchOptions options, Budget& whole_budget) {
  Solution root = solver.solve(whole_budget);
  if (root.ray) return search_unbounded(solver, std::move(options), std::move(*root.ray), whole_budget);
  if (!root.bound) return {.point = std::move(options.known)};
  if (root.bound->contradiction)
    return {.infeasible = true, .tree = {{.proof = std::make_shared<DualBound>(*root.bound)}}};

  Budget budget(whole_budget, options.work);
  BranchAndBound search(solver, options);
  search.start(*root.bound);
  search.offer(options.known);
  if (root.point && root.point->denominator.is_one()) search.offer(root.point);
  for (const int spare : {0, 2}) {
    Budget part = budget.share(0.25);
    if (!search.over()) search.offer(round_and_repair(solver, root, spare, options.branch_rows, part));
  }
  // HiGHS takes long to start, so it is asked only when the search is slow and the budget large.
  constexpr std::int64_t kWorthAskingHighs = 400 * Budget::kMillisecond;
  if (budget.left() > kWorthAskingHighs) {
    Budget own(budget, std::min(budget.left() / 4, kWorthAskingHighs));
    search.run(own);
    Budget part(budget, std::min(budget.left() / 4, 10 * kWorthAskingHighs));
    if (!search.over()) {
      const std::optional<Integer> wanted =
          search.best_cost().transform([](const Integer& cost) { return cost - 1; });
      search.offer(propose_whole_solution(solver.program(), wanted, part));
    }
  }
  search.run(budget);
  return search.result();
}

}  // namespace fb
