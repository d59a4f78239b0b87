#include "freqbound/levels.h"

#include <algorithm>

#include "api/mining_job.h"
#include "base/text.h"
#include "io/record_writer.h"
#include "mine/levels/apriori.h"
#include "mine/rules.h"

namespace freqbound {
namespace {

std::uint64_t items_in_rows(const MiningJob& job) {
  std::vector<std::uint64_t> counts(job.source.item_counts().begin(), job.source.item_counts().end());
  for (const fb::Item item : job.filter.excluded) counts[item] = 0;
  return counts.size() - static_cast<std::size_t>(std::ranges::count(counts, 0));
}

void note_savings(const std::vector<Level>& levels, const fb::Run& run) {
  std::uint64_t passes = 0;
  std::uint64_t candidates = 0;
  std::uint64_t counts = 0;
  for (const Level& level : levels) {
    passes += level.counted != 0 ? 1 : 0;
    candidates += level.candidates;
    counts += level.counted;
  }
  run.note(fmt::format("deduction saved {} of Apriori's {} and {} of its {}", levels.size() - passes,
                       fb::counted(levels.size(), "pass", "passes"), fb::grouped_text(candidates - counts),
                       fb::counted(candidates, "count")));
}

}  // namespace

std::vector<Level> mine_levels(const DataOrSummary& source, const Selection& selection,
                               std::optional<std::uint64_t> rule_depth, const Control& control) {
  if (rule_depth == 0) fb::fail("the depth of the rules must be at least 1");
  if (!selection.require.empty())
    fb::fail("--require does not go with --levels, which counts all candidates");
  const MiningJob job(source, selection, control);
  const std::uint64_t min_count = job.min_count([&](std::uint64_t top) {
    return fb::threshold_for_top(job.source, Target::frequent, job.filter, top, job.run);
  });
  const fb::Ranking ranking = job.source.rank(min_count, job.filter.excluded);
  if (job.source.omits_rare_items())
    job.run.note("the candidates of size 1 may lack items that are not frequent");
  std::vector<fb::LevelTally> tallies;
  try {
    fb::check_frequent_sets_fit(job.source, ranking, job.filter.max_size, job.run);
    tallies =
        fb::tally_levels(ranking, items_in_rows(job), job.source.counters(ranking, job.run),
                         rule_depth.value_or(fb::kAllRules),
                         {job.filter.max_size, selection.max_results.value_or(fb::kMaxHeldSets)}, job.run);
  } catch (const std::bad_alloc&) {
    job.explain_lack_of_memory();
    throw;
  } catch (const fb::TooManyResults& error) {
    job.fail_too_many(error,
                      "Apriori holds them all: try a size cap with --max-size, or a higher threshold.");
  }

  std::vector<Level> levels;
  levels.reserve(tallies.size());
  for (const fb::LevelTally& tally : tallies) {
    levels.push_back({levels.size() + 1, tally.candidates, tally.frequent, tally.surely_frequent,
                      tally.surely_infrequent, tally.derived,
                      tally.total_width.to_double() / static_cast<double>(tally.candidates),
                      tally.within_half_per_mille, tally.within_per_mille, tally.counted});
  }
  note_savings(levels, job.run);
  if (ranking.size() == 0) job.explain_nothing(min_count);
  return levels;
}

void write_levels(const std::vector<Level>& levels, Format format, Sink& sink) {
  fb::RecordWriter writer(sink, format,
                          {"size", "candidates", "frequent", "surely_frequent", "surely_infrequent",
                           "derived", "mean_width", "within_0_05_percent", "within_0_1_percent", "counted"});
  for (const Level& level : levels) {
    writer.number(level.size).number(level.candidates).number(level.frequent);
    writer.number(level.surely_frequent).number(level.surely_infrequent).number(level.derived);
    writer.real(level.mean_width).number(level.within_0_05_percent).number(level.within_0_1_percent);
    writer.number(level.counted);
  }
  writer.finish();
}

}  // namespace freqbound
