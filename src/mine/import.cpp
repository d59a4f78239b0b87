// A listing can count any frequent set, so it is mined like data. A closed listing is thus never expanded
// into the frequent sets that it stands for, unless its supports are rounded and nothing can be derived.
#include "mine/import.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/text.h"
#include "deduce/derived_counts.h"
#include "mine/itemsets.h"
#include "mine/levels/families.h"
#include "mine/listing_index.h"
#include "mine/summarize.h"
#include "mine/too_many.h"
#include "model/formula_text.h"

namespace fb {
namespace {

constexpr std::size_t kSetsPerTask = 1 << 14;

std::string set_text(const Vocabulary& vocabulary, std::span<const Item> items) {
  constexpr std::size_t kMostShown = 8;
  std::string text;
  for (const Item item : items.first(std::min(items.size(), kMostShown)))
    text += (text.empty() ? "" : " & ") + atom_text(vocabulary.schema, vocabulary.items[item]);
  return items.size() > kMostShown ? text + " & ..." : text;
}

// Where every subset is listed, both kinds mean the same.
void check_kind(const Listing& listing, const ListingIndex& index, ListingKind kind) {
  const std::optional<ListingIndex::Gap>& gap = index.gap();
  if (!gap || kind == ListingKind::closed) return;
  fail(
      "{}:{}: this itemset is listed but its subset {} is not, so the file is not a complete list of "
      "frequent "
      "itemsets. If it holds all the closed ones, say so with --source-kind closed; maximal ones are not "
      "enough",
      listing.name, listing.lines[gap->set], set_text(listing.sets.vocabulary, gap->subset));
}

// The summary's items are ranks.
std::vector<Item> ranked(std::span<const Item> items, const Ranking& ranking) {
  std::vector<Item> ranks;
  ranks.reserve(items.size());
  for (const Item item : items) ranks.push_back(ranking.ranks[item]);
  std::ranges::sort(ranks);
  return ranks;
}

[[noreturn]] void fail_at(const Listing& listing, std::size_t set) {
  fail<InconsistentError>("the support on line {} contradicts those of other itemsets", listing.lines[set]);
}

void check_listed_counts(const Listing& listing, const Summary& summary, const Ranking& ranking,
                         const Run& run) {
  const std::size_t sets = listing.sets.rows();
  const std::size_t parts = std::min<std::size_t>(run.threads(), sets / kSetsPerTask + 1);
  std::vector<std::size_t> first_wrong(parts, sets);
  run.parallel_for(parts, [&](std::size_t part) {
    DerivedCounts counts(summary, run);
    for (std::size_t set = sets * part / parts; set < sets * (part + 1) / parts && first_wrong[part] == sets;
         ++set) {
      if (counts.count(ranked(listing.sets.row(set), ranking)) != listing.lower[set]) first_wrong[part] = set;
      run.throw_if_stopped();
    }
  });
  if (const std::size_t set = std::ranges::min(first_wrong); set < sets) fail_at(listing, set);
}

void check_nothing_is_missing(const Listing& listing, const ListingIndex& index, const Summary& summary,
                              const Ranking& ranking, const Run& run) {
  const auto check_listed = [&](std::vector<Item> items, bool listed_itself) {
    std::ranges::sort(items);
    if (listed_itself ? index.find(items).has_value() : index.lower_count(items) != 0) return;
    fail<InconsistentError>("{} must be frequent, but the file does not list it",
                            set_text(listing.sets.vocabulary, items));
  };
  for (Rank a = ranking.size(); a-- > 0;) {
    for (Rank b = a; b > 0 && ranking.counts[a] + ranking.counts[b - 1] >= listing.rows + listing.min_count;
         --b)
      check_listed({ranking.items[a], ranking.items[b - 1]}, false);
  }
  const MiningSource source(summary);
  const ItemsetSearch closed(source, Target::closed, listing.min_count, {});
  closed.run(to_callback([&](std::span<const Rank> ranks, std::uint64_t) {
               std::vector<Item> items;
               for (const Rank rank : ranks) items.push_back(ranking.items[closed.ranking().items[rank]]);
               check_listed(std::move(items), true);
             }),
             std::nullopt, run);
}

Summary exact_summary(const Listing& listing, const ListingIndex& index, const Ranking& ranking,
                      const Run& run) {
  Summary summary = summarize(listing.sets.vocabulary, ranking, index.counters(ranking), run);
  check_listed_counts(listing, summary, ranking, run);
  check_nothing_is_missing(listing, index, summary, ranking, run);
  return summary;
}

Lattice all_frequent_sets(const Listing& listing, const ListingIndex& index, const Ranking& ranking,
                          const Run& run) {
  try {
    for (std::size_t set = 0; set < listing.sets.rows(); ++set) {
      if (std::cmp_greater_equal(listing.sets.row(set).size(), std::bit_width(kMaxRoundedSets)))
        throw TooManyResults(kMaxRoundedSets);
    }
    return mine_family(Target::frequent, ranking, index.counters(ranking), {SIZE_MAX, kMaxRoundedSets}, run);
  } catch (const TooManyResults&) {
    fail<StoppedError>(
        "{} stands for more than {} frequent itemsets, which is the limit when supports are "
        "rounded; have the miner write counts",
        listing.name, grouped_text(kMaxRoundedSets));
  }
}

Summary rounded_summary(const Listing& listing, const ListingIndex& index, const Ranking& ranking,
                        const Run& run) {
  Lattice lattice = all_frequent_sets(listing, index, ranking, run);
  std::vector<std::uint64_t> lower = lattice.tree().count;
  std::vector<std::uint64_t> upper(lower.size());
  std::vector<Node> nodes(listing.sets.rows());
  std::vector<bool> listed(lower.size());
  for (std::size_t set = 0; set < nodes.size(); ++set) {
    const std::optional<Node> node = lattice.tree().find(ranked(listing.sets.row(set), ranking));
    ensure(node.has_value(), "a listed set is frequent");
    nodes[set] = node.value_or(0);
    upper[nodes[set]] = listing.upper[set];
    listed[nodes[set]] = true;
  }
  // A set that is not listed has the count of one of its supersets, and none has less than a superset.
  for (std::size_t size = lattice.height(); size > 1; --size) {
    for (Node node = lattice.first_of(size); node < lattice.first_of(size + 1); ++node) {
      for (const Node subset : std::span(lattice.subsets(node, size), size)) {
        lower[subset] = std::max(lower[subset], lower[node]);
        if (!listed[subset]) upper[subset] = std::max(upper[subset], upper[node]);
      }
    }
  }
  for (std::size_t set = 0; set < nodes.size(); ++set) {
    if (lower[nodes[set]] > upper[nodes[set]]) fail_at(listing, set);
  }
  upper[ItemsetTree::kRoot] = listing.rows;

  Summary summary;
  summary.kind = Summary::Kind::rounded;
  summary.min_count = listing.min_count;
  summary.vocabulary = frequent_vocabulary(listing.sets.vocabulary, ranking);
  summary.sets = std::move(lattice).take_tree();
  summary.sets.count = std::move(lower);
  summary.count_upper = std::move(upper);
  return summary;
}

}  // namespace

Summary summarize_listing(const Listing& listing, ListingKind kind, const Run& run) {
  const ListingIndex index(listing);
  check_kind(listing, index, kind);
  std::vector<std::uint64_t> counts(listing.sets.vocabulary.items.size());
  for (Item item = 0; item < counts.size(); ++item) counts[item] = index.lower_count({&item, 1});
  const Ranking ranking = rank_items(listing.sets.vocabulary, counts, listing.rows, listing.min_count);
  try {
    return listing.lower == listing.upper ? exact_summary(listing, index, ranking, run)
                                          : rounded_summary(listing, index, ranking, run);
  } catch (const InconsistentError& error) {
    fail<InconsistentError>(
        "{} cannot be the complete result for {} at minimum count {}: {}. Check --rows and "
        "--source-min-count, and that the miner had no limit on size",
        listing.name, counted(listing.rows, "row"), grouped_text(listing.min_count), error.what());
  }
}

}  // namespace fb
