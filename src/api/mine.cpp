#include "freqbound/mine.h"

#include <algorithm>

#include "api/mining_job.h"
#include "base/huge_pages.h"
#include "base/text.h"
#include "io/escape.h"
#include "io/listing/listing_builder.h"
#include "io/record_writer.h"
#include "mine/depth/line_reporter.h"
#include "mine/depth/sorted_line_reporter.h"
#include "mine/levels/levelwise.h"
#include "model/formula_text.h"

namespace freqbound {
namespace {

using Ranks = std::span<const fb::Rank>;

constexpr std::size_t kWriteBytes = 1 << 16;

std::string_view adjective(Target target) {
  switch (target) {
    case Target::frequent: return "frequent";
    case Target::closed: return "closed";
    case Target::maximal: return "maximal";
    case Target::free: return "free";
    case Target::disjunction_free: return "disjunction-free";
    case Target::non_derivable: return "non-derivable";
  }
  return {};
}

std::string remedy(Target target, std::uint64_t limit) {
  if (target == Target::frequent) {
    return "Try --target closed or maximal, a size cap with --max-size, a higher threshold, or --format "
           "count; "
           "or raise --max-results.";
  }
  const bool most_stored =
      target != Target::closed && target != Target::maximal && limit == fb::kMaxStoredSets;
  return fmt::format("Try a size cap with --max-size, or a higher threshold{}.",
                     most_stored ? "" : "; or raise --max-results");
}

double support_of(std::uint64_t count, std::uint64_t rows) {
  return static_cast<double>(count) / static_cast<double>(rows);
}

class ItemsetJob {
 public:
  ItemsetJob(const DataOrSummary& source, const Selection& selection, Target target, const Control& control)
      : selection_(selection),
        target_(target),
        job_(source, selection, control),
        search_(job_.source, target, job_.min_count([&](std::uint64_t top) { return threshold_for(top); }),
                job_.filter) {
    job_.check_target(target);
  }

  [[nodiscard]] const fb::Ranking& ranking() const { return search_.ranking(); }
  [[nodiscard]] const fb::Vocabulary& vocabulary() const { return job_.source.vocabulary(); }
  [[nodiscard]] Omits omits() const { return job_.omits(target_); }

  // Without the totals.
  [[nodiscard]] ListingRecord record() const {
    // A table's items rest on its columns and bins, which a list of names does not show.
    const bool any_name = vocabulary().baskets || (vocabulary().preparation.empty() &&
                                                   std::ranges::none_of(vocabulary().schema.attributes(),
                                                                        &fb::Attribute::categorical));
    return {ranking().rows, ranking().min_count,
            target_ == Target::closed ? ListingOptions::Kind::closed : ListingOptions::Kind::frequent,
            std::max(omits(), any_name ? Omits::nothing : Omits::items),
            job_.filter.max_size == SIZE_MAX ? std::nullopt : std::optional(job_.filter.max_size)};
  }

  // `finish` is called after the last itemset, and before the total is noted.
  fb::Integer run(
      const fb::Destination& destination, std::optional<std::uint64_t> default_limit,
      const std::function<void()>& finish = [] {}) const {
    fb::Integer found;
    try {
      const bool held = selection_.top && destination.write;
      const auto limit = selection_.max_results ? selection_.max_results
                         : held                 ? kMaxHeldResults
                                                : default_limit;
      found = held ? run_by_count(destination, limit) : search_.run(destination, limit, job_.run);
      if (!held && found.is_small())
        job_.check_top(static_cast<std::uint64_t>(found.small()), ranking().min_count);
    } catch (const std::bad_alloc&) {
      job_.explain_lack_of_memory();
      throw;
    } catch (const fb::TooManyResults& error) {
      job_.fail_too_many(error, remedy(target_, error.limit));
    }
    finish();
    job_.run.note(fmt::format("{} {} itemset{}", fb::grouped_text(found), adjective(target_),
                              found.is_one() ? "" : "s"));
    if (found.is_zero()) job_.explain_nothing(ranking().min_count);
    return found;
  }

  std::uint64_t list(const fb::Destination& destination, const std::function<void()>& finish) const {
    return static_cast<std::uint64_t>(run(destination, kMaxWrittenResults, finish).small());
  }

 private:
  [[nodiscard]] std::uint64_t threshold_for(std::uint64_t top) const {
    if (target_ == Target::maximal)
      fb::fail("--top does not go with maximal itemsets, which change with the threshold");
    return fb::threshold_for_top(job_.source, target_, job_.filter, top, job_.run);
  }

  // By falling count, and then by rising size.
  [[nodiscard]] fb::Integer run_by_count(const fb::Destination& destination,
                                         std::optional<std::uint64_t> limit) const {
    struct Held {
      std::uint64_t count;
      std::size_t first, size;
    };
    std::vector<Held> sets;
    std::vector<fb::Rank> ranks;
    search_.run(fb::to_callback([&](Ranks set, std::uint64_t count) {
                  sets.push_back({count, ranks.size(), set.size()});
                  ranks.append_range(set);
                }),
                limit, job_.run);
    job_.check_top(sets.size(), ranking().min_count);
    std::ranges::stable_sort(sets, [](const Held& a, const Held& b) {
      return a.count != b.count ? a.count > b.count : a.size < b.size;
    });
    const std::unique_ptr<fb::Reporter> reporter = destination.make_reporter();
    fb::ByteBuffer bytes;
    for (const Held& set : sets) {
      reporter->report(Ranks(ranks).subspan(set.first, set.size), 0, {}, set.count, bytes);
      if (bytes.size() < kWriteBytes && &set != &sets.back()) continue;
      job_.run.throw_if_stopped();
      destination.write(bytes.view());
      bytes.clear();
    }
    return sets.size();
  }

  const Selection& selection_;
  Target target_;
  MiningJob job_;
  fb::ItemsetSearch search_;
};

// `to_text` makes the Destination that hands lines to a given function.
template <class ToText>
std::uint64_t write_text(const ItemsetJob& job, std::string header, ToText to_text, Sink& sink) {
  // Small pieces are gathered. The header waits with them, so that a refusal writes nothing.
  std::string pending = std::move(header);
  const auto write = [&](std::string_view bytes) {
    if (pending.size() + bytes.size() < kWriteBytes) return void(pending += bytes);
    if (!pending.empty()) sink.write(pending);
    pending.clear();
    sink.write(bytes);
  };
  return job.list(to_text(write), [&] { sink.write(pending); });
}

// Appends a name.
using Escape = void(std::string&, std::string_view);

std::vector<std::string> spelled(std::span<const fb::Item> items, const fb::Vocabulary& vocabulary,
                                 Escape escape) {
  std::vector<std::string> names(items.size());
  for (std::size_t i = 0; i < items.size(); ++i)
    escape(names[i], fb::atom_text(vocabulary.schema, vocabulary.items[items[i]]));
  return names;
}

std::uint64_t write_lines(const ItemsetJob& job, fb::LineStyle style, Escape escape, std::string header,
                          Sink& sink) {
  style.names = spelled(job.ranking().items, job.vocabulary(), escape);
  return write_text(
      job, std::move(header), [&](const auto& write) { return fb::to_lines(style, write); }, sink);
}

// The cell is always in quotes. No name in a formula's spelling starts as a spreadsheet's formula does.
void append_within_csv_quotes(std::string& out, std::string_view name) {
  for (const char c : name) out.append(c == '"' ? 2 : 1, c);
}

std::uint64_t write_table(const ItemsetJob& job, Sink& sink) {
  const fb::Ranking& ranking = job.ranking();
  const auto support = [&](std::uint64_t count) { return fb::table_text(support_of(count, ranking.rows)); };
  const std::size_t count_width =
      fmt::formatted_size("{:5}", ranking.counts.empty() ? 0 : ranking.counts.back());
  const std::size_t support_width =
      fmt::formatted_size("{:7}", ranking.counts.empty() ? "" : support(ranking.min_count));
  const auto columns = [&](const auto& first, std::string_view second) {
    return fmt::format("{:>{}}  {:>{}}  ", first, count_width, second, support_width);
  };
  std::vector<fb::Item> items = ranking.items;
  fb::sort_by_name(items, job.vocabulary());
  fb::SortedLineStyle style{[&](std::uint64_t count) { return columns(count, support(count)); }, " & ",
                            spelled(items, job.vocabulary(), fb::append_printable),
                            std::vector<std::uint32_t>(items.size())};
  for (std::uint32_t place = 0; place < items.size(); ++place)
    style.places[ranking.ranks[items[place]]] = place;
  return write_text(
      job, columns("count", "support") + "itemset\n",
      [&](const auto& write) { return fb::to_sorted_lines(style, write); }, sink);
}

}  // namespace

Itemsets mine(const DataOrSummary& source, const Selection& selection, Target target,
              const Control& control) {
  const ItemsetJob job(source, selection, target, control);
  const ItemLabels labels(job.vocabulary(), job.ranking());
  Itemsets result{job.ranking().rows, job.ranking().min_count, labels.names(), {}, {}, job.record()};
  job.run(fb::to_batches([&](Ranks chosen, Ranks optional, std::uint64_t count) {
            labels.append(chosen, result.sets, optional);
            fb::reserve_large(result.counts, result.sets.size());
            result.record.total_count += count << optional.size();
            result.counts.resize(result.sets.size(), count);
          }),
          kMaxHeldResults);
  result.record.itemsets = result.counts.size();
  return result;
}

std::uint64_t write_itemsets(const DataOrSummary& source, const Selection& selection, Target target,
                             Format format, Sink& sink, const Control& control) {
  const ItemsetJob job(source, selection, target, control);
  if (format == Format::table) return write_table(job, sink);
  // On each line, so that it outlasts a filter or a sort. Nothing else in the file would show it.
  const std::string_view omits = fb::omits_name(job.omits());
  const std::string mark = omits.empty()           ? ""
                           : format == Format::csv ? fmt::format(",{}", omits)
                                                   : fmt::format(R"(, "omits": "{}")", omits);
  const auto closing = [format, &mark, rows = job.ranking().rows](std::uint64_t count) {
    return format == Format::csv
               ? fmt::format("\",{},{}{}\n", count, support_of(count, rows), mark)
               : fmt::format("], \"count\": {}, \"support\": {}{}}}\n", count, support_of(count, rows), mark);
  };
  if (format == Format::csv) {
    return write_lines(job, {"\"", " & ", {}, closing}, append_within_csv_quotes,
                       omits.empty() ? "itemset,count,support\n" : "itemset,count,support,omits\n", sink);
  }
  return write_lines(job, {"{\"itemset\": [", ", ", {}, closing}, fb::append_json, "", sink);
}

std::uint64_t write_fimi(const DataOrSummary& source, const Selection& selection, Target target, Sink& sink,
                         const Control& control) {
  const auto closing = [](std::uint64_t count) { return " (" + std::to_string(count) + ")\n"; };
  return write_lines(ItemsetJob(source, selection, target, control), {"", " ", {}, closing},
                     fb::append_printable, "", sink);
}

std::string count_itemsets(const DataOrSummary& source, const Selection& selection, Target target,
                           const Control& control) {
  return ItemsetJob(source, selection, target, control).run({}, std::nullopt).to_string();
}

}  // namespace freqbound
