// A listing can count any frequent set, so it is mined like data. A closed listing is thus never expanded
// into the frequent sets that it stands for, unless its supports are rounded and nothing can be derived.
#include "mine/import.h"

#include <algorithm>
#include <bit>
#include <ranges>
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

using Kind = freqbound::ListingOptions::Kind;

constexpr std::size_t kSetsPerTask = 1 << 14;

std::string set_text(const Vocabulary& vocabulary, std::span<const Item> items) {
  constexpr std::size_t kMostShown = 8;
  std::string text;
  for (const Item item : items.first(std::min(items.size(), kMostShown)))
    text += (text.empty() ? "" : " & ") + atom_text(vocabulary.schema, vocabulary.items[item]);
  return items.size() > kMostShown ? text + " & ..." : text;
}

// Where every subset is listed, both kinds mean the same.
void check_kind(const Listing& listing, const ListingIndex& index) {
  const std::optional<ListingIndex::Gap>& gap = index.gap();
  if (!gap || listing.kind == Kind::closed) return;
  fail(
      "{}:{}: this itemset is listed but its subset {} is not, so the file is not a complete list of "
      "frequent "
      "itemsets. If it holds all the closed ones, say so with --source-kind closed; maximal ones are not "
      "enough",
      listing.name, listing.lines[gap->set], set_text(listing.sets.vocabulary, gap->subset));
}

// Whether some set has one item more than the largest, and all its subsets listed. If none has, no limit on
// size can have removed a frequent set.
bool has_larger_candidate(const Listing& listing, const ListingIndex& index, std::size_t largest,
                          const Run& run) {
  std::vector<std::span<const Item>> sets;
  for (std::size_t set = 0; set < listing.sets.rows(); ++set) {
    if (listing.sets.row(set).size() == largest) sets.push_back(listing.sets.row(set));
  }
  std::ranges::sort(sets, std::ranges::lexicographical_compare);
  std::vector<Item> subset;
  for (auto a = sets.begin(); a != sets.end(); ++a) {
    run.throw_if_stopped();
    for (auto b = a + 1; b != sets.end() && std::equal(a->begin(), a->end() - 1, b->begin()); ++b) {
      const auto is_listed_without = [&](std::size_t place) {
        subset.assign(a->begin(), a->end());
        subset.push_back(b->back());
        subset.erase(subset.begin() + static_cast<std::ptrdiff_t>(place));
        return index.find(subset).has_value();
      };
      if (a->back() != b->back() &&
          std::ranges::all_of(std::views::iota(0UZ, largest - 1), is_listed_without))
        return true;
    }
  }
  return false;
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
  for (Rank a = summary.max_size > 1 ? ranking.size() : 0; a-- > 0;) {
    for (Rank b = a; b > 0 && ranking.counts[a] + ranking.counts[b - 1] >= listing.rows + listing.min_count;
         --b)
      check_listed({ranking.items[a], ranking.items[b - 1]}, false);
  }
  const MiningSource source(summary);
  // Under a limit on size, a closure may lie beyond it. Every set must then be listed anyway.
  const ItemsetSearch closed(source, summary.max_size == SIZE_MAX ? Target::closed : Target::frequent,
                             listing.min_count, {summary.max_size, {}, {}});
  closed.run(to_callback([&](std::span<const Rank> ranks, std::uint64_t) {
               std::vector<Item> items;
               for (const Rank rank : ranks) items.push_back(ranking.items[closed.ranking().items[rank]]);
               check_listed(std::move(items), true);
             }),
             std::nullopt, run);
}

Summary exact_summary(const Listing& listing, const ListingIndex& index, const Ranking& ranking,
                      std::size_t max_size, const Run& run) {
  Summary summary = summarize(listing.sets.vocabulary, ranking, index.counters(ranking), run);
  summary.max_size = max_size;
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
        "rounded or the list may be incomplete; use a list of all the closed itemsets, with counts, and give "
        "--source-min-count and --source-kind closed",
        listing.name, grouped_text(kMaxRoundedSets));
  }
}

// Every subset of a listed set, with the range of its count. `complete` says that each closure is listed.
Summary ranged_summary(const Listing& listing, const ListingIndex& index, const Ranking& ranking,
                       bool complete, const Run& run) {
  Lattice lattice = all_frequent_sets(listing, index, ranking, run);
  std::vector<std::uint64_t> lower = lattice.tree().count;
  std::vector<std::uint64_t> upper(lower.size(), complete ? 0 : listing.rows);
  std::vector<Node> nodes(listing.sets.rows());
  std::vector<bool> listed(lower.size());
  for (std::size_t set = 0; set < nodes.size(); ++set) {
    const std::optional<Node> node = lattice.tree().find(ranked(listing.sets.row(set), ranking));
    ensure(node.has_value(), "a listed set is frequent");
    nodes[set] = node.value_or(0);
    upper[nodes[set]] = listing.upper[set];
    listed[nodes[set]] = true;
  }
  // No set has less than a superset. In a complete list, one that is not listed has the count of a superset.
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

// What is left of a list can still be mined if its sets hang together, as after a filter on support or size.
Summary partial_summary(const Listing& listing, const ListingIndex& index, const Ranking& ranking,
                        std::size_t max_size, const Run& run) {
  if (listing.omits == Omits::itemsets || index.gap() || listing.lower != listing.upper)
    return ranged_summary(listing, index, ranking, false, run);
  try {
    return exact_summary(listing, index, ranking, max_size, run);
  } catch (const InconsistentError&) {
    return ranged_summary(listing, index, ranking, false, run);
  }
}

Summary complete_summary(const Listing& listing, const ListingIndex& index, const Ranking& ranking,
                         std::size_t max_size, const Run& run) {
  check_kind(listing, index);
  try {
    // A limit that is only possible does not excuse a missing set, which may as well show a wrong option.
    Summary summary =
        listing.lower == listing.upper
            ? exact_summary(listing, index, ranking, listing.max_size ? max_size : SIZE_MAX, run)
            : ranged_summary(listing, index, ranking, true, run);
    summary.max_size = max_size;
    return summary;
  } catch (const InconsistentError& error) {
    fail<InconsistentError>(
        "{} cannot be the complete result for {} at minimum count {}: {}. Check --rows and "
        "--source-min-count, and if the miner had a limit on size, give it with --source-max-size",
        listing.name, counted(listing.rows, "row"), grouped_text(listing.min_count), error.what());
  }
}

}  // namespace

Summary summarize_listing(const Listing& listing, const Run& run) {
  const ListingIndex index(listing);
  std::vector<std::uint64_t> counts(listing.sets.vocabulary.items.size());
  for (Item item = 0; item < counts.size(); ++item) counts[item] = index.lower_count({&item, 1});
  const Ranking ranking = rank_items(listing.sets.vocabulary, counts, listing.rows, listing.min_count);
  std::size_t largest = 0;
  for (std::size_t set = 0; set < listing.sets.rows(); ++set)
    largest = std::max(largest, listing.sets.row(set).size());
  const std::size_t limit = listing.max_size.value_or(largest);
  if (limit < largest)
    fail("{} has an itemset of {} items, but --source-max-size says {}", listing.name, largest, limit);
  const bool cut =
      (limit == largest || listing.filtered) && has_larger_candidate(listing, index, largest, run);

  // Among closed sets, a limit on size also hides each smaller set whose closure is too large.
  const bool partial = listing.filtered || listing.omits == Omits::itemsets ||
                       (listing.kind == Kind::closed && listing.max_size.value_or(SIZE_MAX) != SIZE_MAX);
  Summary summary =
      (partial ? partial_summary : complete_summary)(listing, index, ranking, cut ? largest : SIZE_MAX, run);
  summary.omits = partial ? Omits::itemsets : listing.omits;
  if (listing.filtered) {
    run.note(
        fmt::format("{} may have been filtered, so only what it lists is used. If it has every itemset at "
                    "some threshold, give --source-min-count and --source-kind",
                    listing.name));
  } else if (cut && !partial && !listing.max_size) {
    run.note(
        fmt::format("{} may have been cut at size {}, so nothing is assumed of larger itemsets. If the "
                    "miner had no limit, give 0 as --source-max-size",
                    listing.name, largest));
  }
  return summary;
}

}  // namespace fb
