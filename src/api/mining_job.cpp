#include "api/mining_job.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "api/data_access.h"
#include "api/summary_access.h"
#include "base/huge_pages.h"
#include "base/text.h"
#include "io/data/preparation.h"
#include "io/escape.h"
#include "io/unicode.h"
#include "model/absence.h"
#include "model/formula_text.h"
#include "model/lexer.h"
#include "model/value_match.h"

namespace freqbound {
namespace {

// From this size on, one itemset's subsets are over a thousand results.
constexpr std::size_t kTellingSize = 10;

bool has_threshold(const Selection& selection) {
  return selection.threshold.min_support || selection.threshold.min_count;
}

void check_options(const Selection& selection) {
  if (selection.top && has_threshold(selection)) fb::fail("give a threshold or --top, not both");
  if (selection.top == 0) fb::fail("--top must be at least 1");
  if (selection.max_size == 0) fb::fail("--max-size must be at least 1");
  if (has_threshold(selection)) validate(selection.threshold);
}

[[noreturn]] void fail_incomplete(std::string_view what) {
  fb::fail(
      "these may be only some of the frequent itemsets, so they can be bounded but not {}; mine the data. If "
      "they are all the frequent or all the closed ones, give --source-min-count and --source-kind",
      what);
}

[[noreturn]] void fail_beyond_size(std::size_t known) {
  fb::fail(
      "the list of itemsets may have been cut at size {}, and this needs larger ones; lower --max-size, or "
      "mine "
      "the data. If the miner had no limit on size, give 0 as --source-max-size",
      known);
}

fb::MiningSource checked_source(const DataOrSummary& from, const Selection& selection, const fb::Run& run) {
  if (const Summary* summary = std::get_if<Summary>(&from)) {
    check_options(selection);
    const fb::Summary& listed = *summary_of(*summary);
    if (listed.kind == fb::Summary::Kind::rounded && listed.omits == Omits::itemsets)
      fail_incomplete("mined");
    return fb::MiningSource(listed);
  }
  validate(selection);
  const Data& data = std::get<Data>(from);
  return source_of(data, selection.top ? 1 : min_count_of(selection.threshold, data.rows()),
                   selection.max_size.value_or(SIZE_MAX), run);
}

std::string plain_text(const fb::Schema& schema, fb::Atom atom) {
  const fb::Attribute& attribute = schema[atom.attribute];
  return attribute.categorical() ? attribute.name + "=" + attribute.values[atom.value] : attribute.name;
}

// As a formula would read it, or else split at the first sign that follows a column.
fb::Name name_in_option(const fb::Vocabulary& vocabulary, const std::string& text) {
  try {
    const fb::ParsedQuantity parsed = fb::parse_quantity(text);
    const fb::Quantity& quantity = parsed.quantity;
    if (!quantity.linear && !quantity.condition && quantity.terms[0].formula.is_atom() &&
        !(vocabulary.baskets && parsed.names[0].value))
      return parsed.names[0];
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it is spelt plainly
  }
  for (std::size_t sign = 0; !vocabulary.baskets && (sign = text.find('=', sign + 1)) != std::string::npos;) {
    if (vocabulary.schema.find(text.substr(0, sign))) return {text.substr(0, sign), text.substr(sign + 1)};
  }
  return {text};
}

std::set<fb::Atom> atoms_meant(const fb::Vocabulary& vocabulary, const fb::Name& name) {
  std::set<fb::Atom> atoms;
  if (!name.value || name.missing()) return atoms;
  if (const std::optional<fb::Formula> meaning = fb::meaning_in_data(vocabulary, name))
    meaning->for_each_atom([&](fb::Atom atom) { atoms.insert(atom); });
  return atoms;
}

// A formula's spelling comes first, then what it would mean in a query, then the plain spelling, then a whole
// column.
std::vector<fb::Item> items_named(const fb::Vocabulary& vocabulary, const std::string& name) {
  const fb::Schema& schema = vocabulary.schema;
  std::optional<std::set<fb::Atom>> meant;
  const std::array<std::function<bool(fb::Atom)>, 4> readings{
      [&](fb::Atom atom) { return fb::atom_text(schema, atom) == name; },
      [&](fb::Atom atom) {
        if (!meant) meant = atoms_meant(vocabulary, name_in_option(vocabulary, name));
        return meant->contains(atom);
      },
      [&](fb::Atom atom) {
        const std::string plain = plain_text(schema, atom);
        return plain == name || '"' + plain + '"' == name;
      },
      [&](fb::Atom atom) {
        const std::string& column = schema[atom.attribute].name;
        return column == name || fb::quoted_name(column) == name;
      }};
  std::vector<fb::Item> items;
  for (std::size_t i = 0; i < readings.size() && items.empty(); ++i) {
    for (fb::Item item = 0; item < vocabulary.items.size(); ++item) {
      if (readings.at(i)(vocabulary.items[item])) items.push_back(item);
    }
  }
  return items;
}

// Why a name that matched no item cannot be just a rare one.
std::optional<std::string> doubt_of(const fb::Vocabulary& vocabulary, const std::string& text) {
  const fb::Name name = name_in_option(vocabulary, text);
  const std::optional<std::uint32_t> column = vocabulary.schema.find(name.attribute);
  if (column && name.value && (name.missing() || !vocabulary.schema[*column].categorical()))
    return fmt::format("{} is no item, since only values and yes are mined", fb::excerpt(text));
  if (column && (!name.value || vocabulary.schema.find_value(*column, *name.value))) return std::nullopt;
  return fb::removal_by_filter(vocabulary, name).or_else([&] { return fb::Absence(vocabulary).doubt(name); });
}

std::string suggestion(const fb::Vocabulary& vocabulary, std::string_view name) {
  std::vector<std::string> known;
  known.reserve(vocabulary.items.size());
  for (const fb::Atom atom : vocabulary.items) known.push_back(fb::atom_text(vocabulary.schema, atom));
  const std::vector<std::string> nearest = fb::nearest_names(name, known);
  return nearest.empty() ? "" : fmt::format("; did you mean {}?", fmt::join(nearest, " or "));
}

}  // namespace

void validate(const Selection& selection) {
  check_options(selection);
  if (!selection.top && !has_threshold(selection))
    fb::fail("give a threshold: --min-support, such as 5%, or --min-count, or --top");
}

MiningJob::MiningJob(const DataOrSummary& from, const Selection& selection, const Control& control)
    : run(control),
      source(checked_source(from, selection, run)),
      selection_(selection),
      data_(std::get_if<Data>(&from)) {
  if (const Summary* summary = std::get_if<Summary>(&from)) {
    known_size_ = summary_of(*summary)->max_size;
    omits_ = summary_of(*summary)->omits;
  }
  filter.max_size = selection.max_size.value_or(known_size_);
  if (filter.max_size > known_size_) fail_beyond_size(known_size_);
  filter.excluded = resolve(selection.exclude, "--exclude");
  for (const std::string& name : selection.require) {
    const std::vector<fb::Item> items = resolve({name}, "--require");
    if (items.size() > 1)
      fb::fail("--require takes one item, and {} stands for several; name one value, in quotes",
               fb::excerpt(name));
    if (items.empty() && omits_ != Omits::nothing)
      fb::fail("--require: the itemsets do not name {}, but it may be frequent; mine the data",
               fb::excerpt(name));
    filter.unmet = filter.unmet || items.empty();
    filter.required.append_range(items);
  }
}

std::vector<fb::Item> MiningJob::resolve(const std::vector<std::string>& names, std::string_view what) const {
  const fb::Vocabulary& vocabulary = source.vocabulary();
  std::vector<fb::Item> items;
  for (const std::string& given : names) {
    const std::string name = fb::composed(given, what);
    const std::vector<fb::Item> named = items_named(vocabulary, name);
    items.append_range(named);
    if (!named.empty()) continue;
    const std::optional<std::string> doubt = doubt_of(vocabulary, name);
    if (doubt) fb::fail("{}: there is no item {}: {}", what, fb::excerpt(name), *doubt);
    if (!source.omits_rare_items())
      fb::fail("{}: there is no item {}{}", what, fb::excerpt(name), suggestion(vocabulary, name));
    run.warn(fmt::format("{}: {} is not one of the {}frequent items{}", what, fb::excerpt(name),
                         source.is_summary() ? "summary's " : "", suggestion(vocabulary, name)));
  }
  return items;
}

void MiningJob::check_target(Target target) const {
  // Whether a set is closed or maximal depends on the sets with one item more.
  if (target != Target::closed && target != Target::maximal) return;
  if (omits_ == Omits::itemsets) fail_incomplete("searched for closed or maximal ones");
  if (known_size_ != SIZE_MAX && filter.max_size == known_size_) fail_beyond_size(known_size_);
}

Omits MiningJob::omits(Target target) const {
  const bool whole = target == Target::frequent || (target == Target::closed && filter.max_size == SIZE_MAX);
  if (!whole || !selection_.require.empty()) return Omits::itemsets;
  return std::max(omits_, selection_.exclude.empty() ? Omits::nothing : Omits::items);
}

std::uint64_t MiningJob::min_count(const std::function<std::uint64_t(std::uint64_t)>& for_top) const {
  const std::uint64_t threshold = selection_.top ? for_top(*selection_.top)
                                  : has_threshold(selection_)
                                      ? min_count_of(selection_.threshold, source.rows())
                                      : source.least_min_count();
  if (threshold < source.least_min_count() && omits_ == Omits::itemsets)
    fail_incomplete("mined below their counts");
  run.note("mining at " + threshold_text(threshold, source.rows()));
  return threshold;
}

void MiningJob::check_top(std::uint64_t found, std::uint64_t threshold) const {
  const std::uint64_t wanted = selection_.top.value_or(found);
  if (found > wanted)
    run.note(fmt::format("--top {} gives {}, since all that tie at the last count are kept", wanted,
                         fb::grouped_text(found)));
  if (found < wanted && threshold > 1) {
    fb::fail(
        "the summary reaches down to count {}, which gives {} of the top {}; ask for fewer, or mine the data",
        fb::grouped_text(threshold), fb::grouped_text(found), fb::grouped_text(wanted));
  }
}

void MiningJob::explain_nothing(std::uint64_t threshold) const {
  const std::span<const std::uint64_t> counts = source.item_counts();
  if (source.is_summary() && counts.empty()) return run.warn("nothing is frequent: the summary has no items");
  if (std::ranges::none_of(counts, [&](std::uint64_t count) { return count >= threshold; }))
    warn_nothing_frequent(source.vocabulary(), counts, source.rows(), run);
}

void MiningJob::explain_lack_of_memory() const {
  if (data_ != nullptr) warn_of_huge_baskets(*data_, run);
}

void MiningJob::fail_too_many(const fb::TooManyResults& error, std::string_view remedy) const {
  const std::string cause =
      error.widest.size < kTellingSize
          ? ""
          : fmt::format(
                " The cause: {} in {}, as with a few huge baskets or a dense table, and every subset of "
                "them is frequent too.",
                fb::counted(error.widest.size, "item is", "items are together"),
                fb::counted(error.widest.count, "row"));
  const std::string largest =
      data_ != nullptr ? data_->impl().reading.largest.description(error.widest.size) : "";
  fb::fail<StoppedError>("stopped at the limit: {}.{}{} {}", error.what(), cause, largest, remedy);
}

ItemLabels::ItemLabels(const fb::Vocabulary& vocabulary, const fb::Ranking& ranking)
    : numbers_(ranking.size()) {
  std::vector<fb::Item> items = ranking.items;
  std::ranges::sort(items, [&](fb::Item a, fb::Item b) { return fb::named_before(vocabulary, a, b); });
  for (std::uint32_t number = 0; number < items.size(); ++number) {
    numbers_[ranking.ranks[items[number]]] = number;
    names_.formula.push_back(fb::atom_text(vocabulary.schema, vocabulary.items[items[number]]));
    names_.plain.push_back(plain_text(vocabulary.schema, vocabulary.items[items[number]]));
  }
}

void ItemLabels::append(std::span<const fb::Rank> ranks, SetList& sets,
                        std::span<const fb::Rank> optional) const {
  std::vector<std::uint32_t>& items = sets.items;
  const std::size_t first = items.size();
  const std::size_t choices = std::size_t{1} << optional.size();
  const std::size_t size = first + choices * ranks.size() + choices / 2 * optional.size();
  fb::reserve_large(items, size);
  fb::reserve_large(sets.offsets, sets.offsets.size() + choices);
  for (const fb::Rank rank : ranks) items.push_back(numbers_[rank]);
  std::sort(items.end() - std::ssize(ranks), items.end());
  sets.offsets.push_back(items.size());
  items.resize(size);
  // Each optional item doubles the sets: the new ones are the old with it put in its place, with no branch.
  for (std::size_t k = 0; k < optional.size(); ++k) {
    const std::uint32_t added = numbers_[optional[k]];
    for (std::size_t left = std::size_t{1} << k, old = sets.offsets.size() - 1 - left; left > 0;
         --left, ++old) {
      const std::uint32_t* const from = items.data() + sets.offsets[old];
      const std::size_t length = sets.offsets[old + 1] - sets.offsets[old];
      std::uint32_t* const to = items.data() + sets.offsets.back();
      to[0] = std::min(added, from[0]);
      for (std::size_t i = 1; i < length; ++i) to[i] = std::max(from[i - 1], std::min(added, from[i]));
      to[length] = std::max(added, from[length - 1]);
      sets.offsets.push_back(sets.offsets.back() + length + 1);
    }
  }
}

std::span<const std::string_view> ItemLabels::spell(std::span<const fb::Rank> ranks) {
  sorted_.clear();
  for (const fb::Rank rank : ranks) sorted_.push_back(numbers_[rank]);
  std::ranges::sort(sorted_);
  spelled_.clear();
  for (const std::uint32_t number : sorted_) spelled_.emplace_back(names_.formula[number]);
  return spelled_;
}

}  // namespace freqbound
