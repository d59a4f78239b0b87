#include "mine/depth/walk.h"

#include <algorithm>
#include <utility>

#include "mine/depth/schedule.h"

namespace fb {
namespace {

// A turn is about half a millisecond, or what fits in the processor's cache.
constexpr std::uint64_t kWorkPerTurn = 500'000;
constexpr std::uint64_t kWorkPerSet = 25;
constexpr std::size_t kBytesPerTurn = std::size_t{384} << 10;
constexpr std::size_t kMostBytesInTurn = std::size_t{2} << 20;

// The number of ways to pick at most `most` of `items`.
Integer choices(std::size_t items, std::size_t most) {
  if (most >= items) return items < 62 ? Integer(std::uint64_t{1} << items) : Integer::power(2, items);
  Integer total = 1;
  Integer ways = 1;
  for (std::size_t picked = 1; picked <= most; ++picked) {
    ways = floor_divide(ways * (items - picked + 1), picked);
    total += ways;
  }
  return total;
}

// One thread's part in a search.
class Walker {
 public:
  Walker(Goal goal, const Ranking& ranking, const WalkLimits& limits, const Destination& destination,
         Schedule& schedule)
      : limits_(limits),
        schedule_(schedule),
        space_(goal, ranking),
        reporter_(destination.make_reporter ? destination.make_reporter() : nullptr) {
    space_.only_counting = goal == Goal::frequent && !reporter_ && limits.max_size >= ranking.size();
  }

  void begin(const Start& start) {
    const auto stem = std::make_shared<const Stem>(Stem{nullptr, start.frame, start.chosen, start.optional});
    turn_ = schedule_.first_turn();
    restore(*stem);
    if (start.frame->wanted) report(start.frame->count);
    if (!start.frame->branches.empty() && has_room())
      left_.push_back({stem, 0, start.frame->branches.size()});
    end_turn();
  }

  // False if no work is left.
  bool take_turn() {
    const std::optional<Schedule::Turn> turn = schedule_.take();
    if (!turn) return false;
    turn_ = *turn;
    const Task& task = turn_->task;
    restore(*task.stem);
    descend(*task.stem->frame, task.first, task.end);
    while (!levels_.empty() && space_.work < kWorkPerTurn && findings_.bytes.size() < kBytesPerTurn) step();
    hand_back(task.stem);
    end_turn();
    return true;
  }

 private:
  struct Level {
    const Frame* frame;
    std::size_t next;
    std::size_t end;
    std::size_t chosen;
    std::size_t optional;
  };

  [[nodiscard]] bool has_room() const { return space_.chosen.size < limits_.max_size; }

  void restore(const Stem& stem) {
    space_.chosen.assign(stem.chosen);
    space_.optional.assign(stem.optional);
    unchanged_ = 0;
  }

  void descend(const Frame& frame, std::size_t first, std::size_t end) {
    levels_.push_back({&frame, first, end, space_.chosen.size, space_.optional.size});
  }

  void step() {
    Level& level = levels_.back();
    const Frame& from = *level.frame;
    const std::size_t branch = level.next++;
    space_.chosen.size = level.chosen;
    space_.optional.size = level.optional;
    unchanged_ = std::min(unchanged_, level.chosen);
    space_.chosen.push(from.branches[branch].rank);
    space_.work += kWorkPerSet;
    space_.depth = levels_.size();

    if (space_.goal == Goal::frequent && (branch + 1 == from.branches.size() || !has_room())) {
      report(from.branches[branch].count);
    } else if (const Frame* frame = from.open(branch, space_)) {
      if (frame->wanted) report(frame->count, frame->stands_for);
      if (!frame->branches.empty() && has_room()) return descend(*frame, 0, frame->branches.size());
    }
    while (!levels_.empty() && levels_.back().next == levels_.back().end) levels_.pop_back();
  }

  void report(std::uint64_t count, std::uint64_t times = 1) {
    const std::size_t chosen = space_.chosen.size;
    const std::size_t optional = space_.optional.size;
    if (chosen > limits_.max_size) return;
    if (chosen + optional > findings_.widest.size) findings_.widest = {chosen + optional, count, optional};
    if (optional <= kFewOptional && chosen != 0 && chosen + optional <= limits_.max_size) {
      few_at_a_time_ += times << optional;
    } else {
      const Integer sets = choices(optional, limits_.max_size - chosen) * times - (chosen == 0 ? 1 : 0);
      if (limits_.max_sets && sets > *limits_.max_sets)
        throw TooManyResults(*limits_.max_sets, findings_.widest);
      findings_.itemsets += sets;
    }
    if (!reporter_) return;
    if (space_.goal != Goal::maximal) return write(optional, count);
    // Frames take the items of a maximal set in different orders, so they are put in one.
    sorted_.assign_range(space_.chosen.all());
    std::ranges::sort(sorted_);
    if (chosen != 0) reporter_->report(sorted_, 0, {}, count, findings_.bytes);
  }

  // The chosen items with each choice of the first `optional` others.
  void write(std::size_t optional, std::uint64_t count) {
    RankStack& chosen = space_.chosen;
    const std::size_t room = limits_.max_size - chosen.size;
    std::size_t at_once = 0;
    if (chosen.size != 0) {
      at_once = std::min({optional, room, Reporter::kMaxOptional});
      reporter_->report(chosen.all(), unchanged_, space_.optional.first(at_once), count, findings_.bytes);
      unchanged_ = chosen.size;
    }
    for (std::size_t next = at_once; next < optional && room != 0; ++next) {
      if (findings_.bytes.size() > kMostBytesInTurn) schedule_.deliver_early(turn_, findings());
      chosen.push(space_.optional.ranks[next]);
      write(next, count);
      unchanged_ = --chosen.size;
    }
  }

  // Turns what is left on the stack into tasks, deepest first.
  void hand_back(std::shared_ptr<const Stem> stem) {
    for (std::size_t depth = 0; depth < levels_.size(); ++depth) {
      const Level& level = levels_[depth];
      if (depth != 0) {
        const std::span<const Rank> chosen = space_.chosen.first(level.chosen);
        const std::span<const Rank> optional = space_.optional.first(level.optional);
        stem = std::make_shared<const Stem>(Stem{stem,
                                                 space_.release(*level.frame, depth),
                                                 {chosen.begin(), chosen.end()},
                                                 {optional.begin(), optional.end()}});
      }
      if (level.next != level.end) left_.push_back({stem, level.next, level.end});
    }
    std::ranges::reverse(left_);
    levels_.clear();
  }

  Findings& findings() {
    findings_.itemsets += std::exchange(few_at_a_time_, 0);
    findings_.work = std::exchange(space_.work, 0);
    return findings_;
  }

  void end_turn() {
    schedule_.finish(turn_, findings(), left_);
    left_.clear();
  }

  // So many sets are added up in a plain word, and checked against the limit when the turn ends.
  static constexpr std::size_t kFewOptional = 32;

  const WalkLimits limits_;
  Schedule& schedule_;
  Workspace space_;
  std::unique_ptr<Reporter> reporter_;

  Schedule::Turn turn_;
  std::vector<Level> levels_;
  // How many of the chosen items the reporter has seen.
  std::size_t unchanged_ = 0;
  std::uint64_t few_at_a_time_ = 0;
  Findings findings_;
  std::vector<Task> left_;
  std::vector<Rank> sorted_;
};

// `watch` sees the totals after each turn, and may throw.
WalkTotals walk_watched(const Start& start, const Ranking& ranking, const WalkLimits& limits,
                        const Destination& destination, const Run& run,
                        const std::function<void(const Findings&)>& watch) {
  if (!start.frame) return {};
  Findings total;
  Schedule schedule(run.threads(), [&](const Findings& findings) {
    total.itemsets += findings.itemsets;
    total.work += findings.work;
    if (findings.widest.size > total.widest.size) total.widest = findings.widest;
    if (limits.max_sets && total.itemsets > *limits.max_sets)
      throw TooManyResults(*limits.max_sets, total.widest);
    run.throw_if_stopped();
    watch(total);
    if (findings.bytes.size() != 0) destination.write(findings.bytes.view());
  });

  // A small search is over before other threads would have started.
  Walker first(start.goal, ranking, limits, destination, schedule);
  first.begin(start);
  while (total.work < kWorkPerTurn && first.take_turn()) {
  }
  if (schedule.done()) return {total.itemsets, total.widest};
  run.parallel_for(run.threads(), [&](std::size_t thread) {
    try {
      std::optional<Walker> other;
      Walker& walker =
          thread == 0 ? first : other.emplace(start.goal, ranking, limits, destination, schedule);
      while (walker.take_turn()) {
      }
    } catch (...) {
      schedule.fail(std::current_exception());
    }
  });
  schedule.rethrow_failure();
  return {total.itemsets, total.widest};
}

}  // namespace

WalkTotals walk(const Start& start, const Ranking& ranking, const WalkLimits& limits,
                const Destination& destination, const Run& run) {
  return walk_watched(start, ranking, limits, destination, run, [&](const Findings& total) {
    run.progress([&] { return fmt::format("{} itemsets so far", grouped_text(total.itemsets)); });
  });
}

void check_number_cheaply(const Start& start, const Ranking& ranking, const WalkLimits& limits,
                          const Run& run) {
  struct NotCheap : std::exception {};
  constexpr int kSetsPerWork = 8;
  try {
    walk_watched(start, ranking, limits, {}, run, [](const Findings& total) {
      if (total.work >= kWorkPerTurn && total.itemsets < Integer(total.work) * kSetsPerWork) throw NotCheap();
    });
  } catch (const NotCheap&) {
    return;
  }
}

}  // namespace fb
