#include <algorithm>

#include "api/data_access.h"
#include "api/summary_access.h"
#include "base/errors.h"
#include "base/number_text.h"
#include "base/text.h"
#include "freqbound/output.h"
#include "io/byte_stream.h"
#include "io/summary_file.h"

#include "io/data/preparation.h"
#include "mine/omissions.h"
#include "mine/threshold.h"
#include "mine/too_many.h"
#include "model/formula_text.h"

namespace freqbound {
namespace {

std::string share_text(std::uint64_t count, std::uint64_t rows) {
  if (rows == 0) return "of 0 rows";
  return fmt::format("{}% of {}", fb::decimal_text(fb::Rational(count, rows) * 100, 4, fb::Rounding::down),
                     fb::counted(rows, "row"));
}

std::string gaps_text(const fb::Summary& summary) {
  if (summary.omits == Omits::itemsets) return "; other itemsets may be frequent too";
  return (summary.max_size == SIZE_MAX ? "" : "; up to size " + std::to_string(summary.max_size)) +
         (summary.omits == Omits::items ? "; other items may be frequent too" : "");
}

}  // namespace

Summary make_summary(fb::Summary summary) {
  return Summary(std::make_shared<const Summary::Impl>(
      Summary::Impl{std::make_shared<const fb::Summary>(std::move(summary))}));
}

Summary make_summary(fb::Summary summary, const Data& data, std::span<const std::uint64_t> counts,
                     const fb::Run& run) {
  const auto& [reading, driver] = data.impl();
  // A cluster keeps the names of rare items to itself.
  if (!driver) {
    fb::account_for_omissions(summary, reading.dataset.vocabulary, counts, run);
    fb::withhold_rare_options(summary, reading);
  }
  return make_summary(std::move(summary));
}

std::uint64_t min_count_of(const Threshold& threshold, std::uint64_t rows) {
  if (threshold.min_support && threshold.min_count)
    fb::fail("give a minimum support or a minimum count, not both");
  if (threshold.min_support) {
    return fb::least_count(fb::parse_share(*threshold.min_support, "minimum support",
                                           ", or give a number of rows with --min-count"),
                           rows);
  }
  if (!threshold.min_count) fb::fail("give a threshold: --min-support, such as 5%, or --min-count");
  if (*threshold.min_count == 0 || *threshold.min_count > kLargestMinCount)
    fb::fail("the minimum count must be from 1 to 2^60");
  return *threshold.min_count;
}

void validate(const Threshold& threshold) { min_count_of(threshold, 0); }

std::string threshold_text(std::uint64_t min_count, std::uint64_t rows) {
  return fmt::format("minimum count {} ({})", fb::grouped_text(min_count), share_text(min_count, rows));
}

void warn_nothing_frequent(const fb::Vocabulary& vocabulary, std::span<const std::uint64_t> counts,
                           std::uint64_t rows, const fb::Run& run) {
  const auto largest = std::ranges::max_element(counts);
  if (largest == counts.end() || *largest == 0) return run.warn("nothing is frequent: there are no items");
  run.warn(fmt::format("nothing is frequent: the largest count is {} ({}), for {}",
                       fb::grouped_text(*largest), share_text(*largest, rows),
                       fb::atom_text(vocabulary.schema,
                                     vocabulary.items[static_cast<std::size_t>(largest - counts.begin())])));
}

Summary summarize(const Data& data, const Threshold& threshold, const Control& control) {
  const fb::Run run(control);
  const std::uint64_t min_count = min_count_of(threshold, data.rows());
  const fb::MiningSource source = source_of(data, min_count, SIZE_MAX, run);
  Summary summary = [&] {
    try {
      return make_summary(source.summarize(source.rank(min_count, {}), run), data, source.item_counts(), run);
    } catch (const std::bad_alloc&) {
      warn_of_huge_baskets(data, run);
      throw;
    } catch (const fb::TooManyResults& error) {
      fb::fail<StoppedError>("{}.{}", error.what(),
                             data.impl().reading.largest.description(error.widest.size));
    }
  }();
  run.note(summary.description());
  if (summary.itemsets() == 0)
    warn_nothing_frequent(source.vocabulary(), source.item_counts(), source.rows(), run);
  return summary;
}

Summary Summary::load(const std::string& path, const Control& control) {
  const fb::Run run(control);
  Summary summary = make_summary(fb::read_summary(path, run));
  run.note(fmt::format("{}: {}", fb::display_name(path), summary.description()));
  return summary;
}

void Summary::save(const std::string& path) const {
  Output file(path);
  file.write(to_bytes());
  file.commit();
}

bool Summary::is_file(const std::string& path) { return fb::is_summary_file(path, fb::Run()); }

std::string Summary::to_bytes() const { return fb::encode_summary(*impl_->summary); }

Summary Summary::from_bytes(std::string_view bytes) {
  return make_summary(fb::decode_summary(bytes, "the summary"));
}

Summary::Kind Summary::kind() const {
  if (impl_->summary->kind == fb::Summary::Kind::budget) return Kind::budget;
  return impl_->summary->kind == fb::Summary::Kind::rounded ? Kind::rounded : Kind::non_derivable;
}

std::string_view kind_name(Summary::Kind kind) {
  if (kind == Summary::Kind::budget) return "budget";
  return kind == Summary::Kind::rounded ? "rounded" : "non-derivable";
}

std::uint64_t Summary::rows() const { return impl_->summary->rows(); }

std::uint64_t Summary::itemsets() const { return impl_->summary->sets.itemsets(); }

std::uint64_t Summary::min_count() const { return impl_->summary->min_count; }

std::vector<std::string> Summary::items() const {
  const fb::Vocabulary& vocabulary = impl_->summary->vocabulary;
  std::vector<std::string> names;
  names.reserve(vocabulary.items.size());
  for (const fb::Atom atom : vocabulary.items) names.push_back(fb::atom_text(vocabulary.schema, atom));
  return names;
}

std::vector<std::string> Summary::columns() const {
  const fb::Vocabulary& vocabulary = impl_->summary->vocabulary;
  std::vector<std::string> names;
  if (vocabulary.baskets) return names;
  for (const fb::Attribute& column : vocabulary.schema.attributes()) names.push_back(column.name);
  return names;
}

std::vector<std::string> Summary::preparation() const { return impl_->summary->vocabulary.preparation; }

std::string Summary::description() const {
  if (kind() == Kind::budget) {
    return fmt::format("a budget summary of {} on {}, of {}; any other item is in fewer than {}",
                       fb::counted(itemsets(), "itemset"),
                       fb::counted(impl_->summary->vocabulary.items.size(), "item"),
                       fb::counted(rows(), "row"), fb::grouped_text(min_count()));
  }
  return fmt::format("a summary of {} on {}, at {}{}",
                     fb::counted(itemsets(), fmt::format("{} itemset", kind_name(kind()))),
                     fb::counted(impl_->summary->vocabulary.items.size(), "item"),
                     threshold_text(min_count(), rows()), gaps_text(*impl_->summary));
}

}  // namespace freqbound
