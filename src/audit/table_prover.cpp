#include "audit/table_prover.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "audit/block.h"
#include "audit/full_table.h"
#include "base/text.h"
#include "bound/check.h"

namespace fb {
namespace {

// Searches get more work in each round, since what the easy ones prove makes the hard ones easier.
constexpr std::array kWorkByRound{Budget::kMillisecond, 30 * Budget::kMillisecond, Budget::kSecond,
                                  Budget::kUnlimited};

// A group's count: a constant, plus a multiple of one watched sum in each of some blocks.
struct Count {
  struct Share {
    std::uint32_t block;
    std::size_t sum;
    Integer factor;

    // The end of the sum that gives this end of the count.
    [[nodiscard]] Block::Aim aim(bool upper) const { return {sum, upper == (factor.sign() > 0)}; }
  };

  Integer constant;
  std::vector<Share> shares{};
};

class TableProver final : public Prover {
 public:
  TableProver(FullTable table, const Program& program, const Setting& setting, ScopedFacts facts,
              Budget& budget)
      : table_(std::move(table)), setting_(setting), facts_(std::move(facts)), reduction_(program, budget) {
    if (reduction_.contradictory()) refuse(budget.run());
    split_into_blocks();
    find_points(kWorkByRound[1], budget);
  }

  std::vector<Extent> bound(std::span<const Formula> groups, const Enough& enough, Budget& budget) override {
    for (Block& block : blocks_) block.forget_if_crowded();
    std::vector<Count> counts;
    counts.reserve(groups.size());
    for (std::size_t k = 0; k < groups.size() && !budget.run().stopped(); ++k)
      counts.push_back(count_of(groups[k], budget));
    const auto is_done = [&](std::size_t group) {
      const Extent extent = extent_of(counts[group]);
      return enough(group, extent) || extent.tight();
    };
    std::vector<std::size_t> open(counts.size());
    std::iota(open.begin(), open.end(), std::size_t{0});
    std::erase_if(open, is_done);
    sweep(counts, open, is_done, budget);
    for (const std::int64_t work : kWorkByRound) {
      if (open.empty() || budget.spent()) break;
      // With a solution in hand most groups need no proof at all, so the search for one goes first.
      Budget first = budget.share(0.25);
      find_points(std::clamp(work, 4 * Budget::kSecond, std::max(first.left(), 4 * Budget::kSecond)), first);
      for (std::size_t k = 0; k < open.size() && !budget.spent(); ++k) {
        budget.run().progress(
            [&] { return fmt::format("{} still open", counted(open.size() - k, "group")); });
        const std::int64_t share =
            std::max(budget.left() / static_cast<std::int64_t>(open.size() - k), kWorkByRound[2]);
        close(counts[open[k]], [&] { return is_done(open[k]); }, std::min(work, share), budget);
      }
      std::erase_if(open, is_done);
    }
    std::vector<Extent> extents(groups.size());
    for (std::size_t k = 0; k < counts.size(); ++k) extents[k] = extent_of(counts[k]);
    return extents;
  }

 private:
  [[noreturn]] void refuse(const Run& run) const {
    throw Inconsistent(find_conflict(Problem(setting_, facts_.list), facts_.list, {}, run));
  }

  void split_into_blocks() {
    const std::vector<Limits>& limits = reduction_.limits();
    Unions unions(limits.size());
    for (const LimitedSum& row : reduction_.rows()) unions.join(row.terms);
    places_.resize(limits.size());
    std::vector<std::vector<Limits>> own_limits;
    for (std::uint32_t variable = 0; variable < limits.size(); ++variable) {
      if (!reduction_.is_free(variable)) continue;
      if (unions.leader(variable) == variable) own_limits.emplace_back();
      const auto block = unions.leader(variable) == variable
                             ? static_cast<std::uint32_t>(own_limits.size() - 1)
                             : places_[unions.leader(variable)].block;
      places_[variable] = {block, static_cast<std::uint32_t>(own_limits[block].size())};
      own_limits[block].push_back(limits[variable]);
    }
    std::vector<std::vector<LimitedSum>> own_rows(own_limits.size());
    for (const LimitedSum& row : reduction_.rows()) {
      for (auto& [variable, coefficient] :
           own_rows[places_[row.terms[0].first].block].emplace_back(row).terms)
        variable = places_[variable].variable;
    }
    for (std::size_t block = 0; block < own_limits.size(); ++block)
      blocks_.emplace_back(std::move(own_limits[block]), std::move(own_rows[block]));
  }

  // Nothing that a block reaches counts until every block has a solution.
  void find_points(std::int64_t work, Budget& budget) {
    if (consistent_) return;
    for (Block& block : blocks_) {
      if (!budget.spent()) block.find_point(work, budget);
      if (block.infeasible()) refuse(budget.run());
    }
    consistent_ = std::ranges::all_of(blocks_, &Block::has_point);
  }

  Count count_of(const Formula& group, Budget& budget) {
    cells_.clear();
    table_.find_cells(group, cells_);
    Sum sum = reduction_.express(cells_);
    budget.charge(1000 + 15 * cells_.size() + 200 * sum.terms.size());
    std::ranges::stable_sort(sum.terms, {}, [&](const auto& term) { return places_[term.first].block; });
    Count count{std::move(sum.constant)};
    for (auto term = sum.terms.begin(); term != sum.terms.end();) {
      const std::uint32_t block = places_[term->first].block;
      Terms own;
      for (; term != sum.terms.end() && places_[term->first].block == block; ++term)
        own.emplace_back(places_[term->first].variable, std::move(term->second));
      Integer factor = make_primitive(own);
      count.shares.push_back({block, blocks_[block].watch(std::move(own)), std::move(factor)});
    }
    return count;
  }

  [[nodiscard]] Extent extent_of(const Count& count) const {
    const auto total = [&](bool upper, std::optional<Integer> Block::End::* part) -> std::optional<Integer> {
      Integer sum = count.constant;
      for (const Count::Share& share : count.shares) {
        const std::optional<Integer>& value = blocks_[share.block].end(share.aim(upper)).*part;
        if (!value) return std::nullopt;
        sum.add_product(*value, upper ? -share.factor.abs() : share.factor.abs());
      }
      return sum;
    };
    Extent extent{std::max(total(false, &Block::End::proved).value_or(0), Integer(0)),
                  total(true, &Block::End::proved)};
    if (!consistent_) return extent;
    extent.least = total(false, &Block::End::reached);
    extent.most = total(true, &Block::End::reached);
    extent.endless = std::ranges::any_of(count.shares, [&](const Count::Share& share) {
      return blocks_[share.block].end(share.aim(true)).endless;
    });
    return extent;
  }

  void close(const Count& count, const std::function<bool()>& is_done, std::int64_t work, Budget& budget) {
    for (const bool upper : {true, false}) {
      for (const Count::Share& share : count.shares) {
        Block& block = blocks_[share.block];
        if (block.end(share.aim(upper)).closed() || (!upper && extent_of(count).least == 0)) continue;
        if (budget.spent() || is_done()) return;
        block.close(share.aim(upper), is_done, work, budget);
        if (block.infeasible()) refuse(budget.run());
        consistent_ = consistent_ || std::ranges::all_of(blocks_, &Block::has_point);
      }
    }
  }

  // Where a block has many ends open, a few solutions that aim at all of them settle most.
  void sweep(const std::vector<Count>& counts, std::vector<std::size_t>& open,
             const std::function<bool(std::size_t)>& is_done, Budget& budget) {
    constexpr std::size_t kManyAims = 256;
    constexpr std::size_t kWorthAnother = 32;
    std::vector<std::size_t> before(blocks_.size(), SIZE_MAX);
    for (bool swept = consistent_; swept && !budget.spent();) {
      swept = false;
      std::vector<std::vector<Block::Aim>> aims(blocks_.size());
      for (const std::size_t group : open) {
        for (const Count::Share& share : counts[group].shares) {
          for (const bool upper : {false, true}) {
            if (!blocks_[share.block].end(share.aim(upper)).closed())
              aims[share.block].push_back(share.aim(upper));
          }
        }
      }
      for (std::size_t block = 0; block < blocks_.size(); ++block) {
        const bool worth =
            aims[block].size() >= kManyAims && aims[block].size() + kWorthAnother <= before[block];
        before[block] = worth ? aims[block].size() : 0;
        if (worth) blocks_[block].sweep(aims[block], budget);
        swept = swept || worth;
      }
      if (swept) std::erase_if(open, is_done);
    }
  }

  struct Place {
    std::uint32_t block = 0;
    std::uint32_t variable = 0;
  };

  FullTable table_;
  Setting setting_;
  ScopedFacts facts_;
  Reduction reduction_;
  // By free variable of the reduction.
  std::vector<Place> places_;
  std::deque<Block> blocks_;
  bool consistent_ = false;
  std::vector<std::uint32_t> cells_;
};

}  // namespace

std::unique_ptr<Prover> make_table_prover(const Source& source, Budget& budget) {
  constexpr double kMostCells = 1 << 22;
  constexpr double kMostCellsOfSummary = 1 << 12;
  constexpr std::size_t kMostSummaryFacts = 3000;
  // Published tables put a cell in a few sums; facts that put it in many more are better left to the queries.
  constexpr std::size_t kEntriesForEachCell = 16;
  constexpr std::size_t kFewEntries = 2'000'000;
  FullTable table(source.schema());
  if (table.size() > (source.summaries().empty() ? kMostCells : kMostCellsOfSummary)) return nullptr;
  std::optional<ScopedFacts> facts = ScopedFacts{{}, list_of(source.facts()), true};
  if (!source.summaries().empty()) {
    Attributes all(source.schema().size());
    std::iota(all.begin(), all.end(), 0U);
    facts = Scoper(source, true).gather(all, nullptr, false, kMostSummaryFacts);
  }
  if (!facts || !facts->complete) return nullptr;
  const Setting setting = setting_for(source, false);
  const std::optional<Program> program =
      table.program(Problem(setting, facts->list),
                    kFewEntries + kEntriesForEachCell * static_cast<std::size_t>(table.size()));
  if (!program) return nullptr;
  return std::make_unique<TableProver>(std::move(table), *program, setting, std::move(*facts), budget);
}

}  // namespace fb
