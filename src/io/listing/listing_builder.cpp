#include "io/listing/listing_builder.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/errors.h"
#include "base/string_map.h"
#include "io/unicode.h"

namespace fb {
namespace {

constexpr std::uint64_t kMostRows = (std::uint64_t{1} << 60) - 1;
constexpr std::size_t kSetsBetweenPolls = 4096;

std::size_t distinct_rows(const Dataset& sets) {
  ankerl::unordered_dense::set<std::string_view> seen;
  for (std::size_t set = 0; set < sets.rows(); ++set)
    seen.emplace(reinterpret_cast<const char*>(sets.row(set).data()), sets.row(set).size_bytes());
  return seen.size();
}

void clear_if_blank(std::vector<std::string>& cells) {
  if (std::ranges::all_of(cells, &std::string::empty)) cells.clear();
}

}  // namespace

std::string_view omits_name(Omits omits) {
  return omits == Omits::nothing ? "" : omits == Omits::items ? "items" : "itemsets";
}

ListingBuilder::ListingBuilder(std::string name, const Run& run) : run_(run) {
  listing_.name = std::move(name);
  listing_.sets.vocabulary.baskets = true;
}

void ListingBuilder::add(std::vector<std::string>& names, ListedCells cells, std::size_t line) {
  if (line % kSetsBetweenPolls == 0) run_.throw_if_stopped();
  if (!cells.omits.empty()) {
    listing_.omits =
        std::max(listing_.omits, cells.omits == omits_name(Omits::items) ? Omits::items : Omits::itemsets);
  }
  if (names.empty()) {
    const std::string& text = cells.count.empty() ? cells.support : cells.count;
    std::uint64_t total = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), total);
    if (error == std::errc() && end == text.data() + text.size()) total_ = total;
    return;
  }
  Dataset& sets = listing_.sets;
  for (std::string& name : names) {
    if (ascii_length(name) < name.size()) name = composed(std::move(name), listing_.name);
    std::optional<Item> item = sets.vocabulary.schema.find(name);
    if (!item) item = sets.vocabulary.items.emplace_back(Atom{sets.vocabulary.schema.add({name})}).attribute;
    sets.entries.push_back(*item);
  }
  const std::span<Item> items = std::span(sets.entries).last(names.size());
  names.clear();
  std::ranges::sort(items);
  if (std::ranges::adjacent_find(items) != items.end())
    fail("{}:{}: an item is named twice", listing_.name, line);
  sets.row_starts.push_back(sets.entries.size());
  listing_.lines.push_back(line);
  counts_.push_back(std::move(cells.count));
  supports_.push_back(std::move(cells.support));
}

void ListingBuilder::settle_rows(const ListingOptions& options, const std::optional<ListingRecord>& record,
                                 std::optional<std::uint64_t> implied) {
  const std::string& name = listing_.name;
  // The empty set's 1 may be a share, and its 100 a percentage.
  if (counts_.empty() && unit != SupportUnit::count && (unit || total_ == 1 || total_ == 100)) total_.reset();
  if (options.rows && total_ && *options.rows != *total_)
    fail("{} gives the empty set a count of {}, but --rows says {}", name, *total_, *options.rows);
  if (options.rows && record && *options.rows != record->rows)
    fail("{} was mined from {} rows, but --rows says {}", name, record->rows, *options.rows);
  const std::optional<std::uint64_t> rows = record         ? record->rows
                                            : options.rows ? options.rows
                                            : total_       ? total_
                                                           : implied;
  // Our own lists can do without their threshold: they then say only what they list.
  const bool has_threshold = options.min_count || record || implied;
  if (!rows || !has_threshold) {
    fail("{} is another miner's output, which does not record how it was made; give {}{}{}", name,
         rows ? "" : "the number of rows with --rows", rows || has_threshold ? "" : " and ",
         has_threshold ? "" : "the miner's threshold, as a count, with --source-min-count");
  }
  if (*rows == 0 || *rows > kMostRows) fail("--rows must be from 1 to 2^60 - 1");
  listing_.rows = *rows;
}

std::optional<std::uint64_t> ListingBuilder::settle_coverage(const ListingOptions& options,
                                                             const std::optional<ListingRecord>& record) {
  if (record) listing_.omits = std::max(listing_.omits, record->omits);
  if (record && distinct_rows(listing_.sets) == record->itemsets) {
    listing_.kind = record->kind;
    listing_.max_size = record->max_size.value_or(SIZE_MAX);
    return record->min_count;
  }
  listing_.kind = options.kind;
  listing_.max_size = options.max_size == 0 ? SIZE_MAX : options.max_size;
  if (record && record->max_size)
    listing_.max_size = std::min(*record->max_size, listing_.max_size.value_or(SIZE_MAX));
  // Only the kind says that the list has all of something.
  if (!options.kind) listing_.omits = std::max(listing_.omits, Omits::items);
  // A list that has lost itemsets is not complete at the threshold that it was made at.
  const std::optional<std::uint64_t> threshold =
      record && options.min_count <= record->min_count ? std::nullopt : options.min_count;
  // One of ours that has lost its record, or never had room for it, could be of any target.
  const bool unmarked = !counts_.empty() && !supports_.empty() && !marks_omissions;
  listing_.filtered = !threshold || ((filtered || unmarked) && !options.kind);
  return threshold;
}

Listing ListingBuilder::finish(const ListingOptions& options, const std::optional<ListingRecord>& record) && {
  clear_if_blank(counts_);
  clear_if_blank(supports_);
  if (options.unit) unit = options.unit;
  const std::optional<std::uint64_t> implied = implied_rows(counts_, supports_);
  settle_rows(options, record, implied);
  if (options.min_count == 0 || options.min_count > kMostRows)
    fail("--source-min-count must be from 1 to 2^60 - 1");
  if (listing_.lines.empty() && !record) fail("{} lists no itemset", listing_.name);
  if (counts_.empty() && supports_.empty() && !listing_.lines.empty())
    fail("{} gives no count or support for its itemsets", listing_.name);
  const std::optional<std::uint64_t> threshold = settle_coverage(options, record);
  listing_.min_count = threshold.value_or(1);

  if (counts_.empty() && record) counts_ = counts_adding_up(supports_, listing_.rows, record->total_count);
  const bool counted = implied || supports_.empty() || counts_fit(counts_, supports_, listing_.rows);
  read_supports(counted ? counts_ : supports_, counted ? SupportUnit::count : unit, listing_, run_);
  if (!threshold)
    listing_.min_count = listing_.lower.empty() ? listing_.rows : std::ranges::min(listing_.lower);
  return std::move(listing_);
}

}  // namespace fb
