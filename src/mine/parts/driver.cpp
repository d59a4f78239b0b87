#include "mine/parts/driver.h"

#include <algorithm>
#include <utility>

namespace fb {
namespace {

// About what Spark takes to run a job that does nothing.
constexpr double kIdleSeconds = 0.2;
constexpr std::uint64_t kCountsPerName = 16;

}  // namespace

class Driver::Rows final : public PartedRows {
 public:
  Rows(const Driver& driver, Vocabulary empty, std::uint64_t rows, const Census& census)
      : driver_(driver), vocabulary_(std::move(empty)), rows_(rows) {
    // Replies come in any order, and messages must not depend on it.
    std::vector<std::pair<std::string_view, std::uint64_t>> items(census.counts().begin(),
                                                                  census.counts().end());
    std::ranges::sort(items);
    for (const auto& [name, count] : items) {
      vocabulary_.items.push_back({vocabulary_.schema.add({std::string(name)})});
      counts_.push_back(count);
    }
  }

  [[nodiscard]] Extent extent() const override {
    const Report& report = driver_.report_;
    return {rows_, report.entries, report.parts, report.packed_bytes, driver_.workers_, kIdleSeconds};
  }
  [[nodiscard]] const Vocabulary& vocabulary() const override { return vocabulary_; }
  [[nodiscard]] std::span<const std::uint64_t> item_counts() const override { return counts_; }
  // Even when they are all known, so that what is an error does not depend on the partitioning.
  [[nodiscard]] bool omits_rare_items() const override { return true; }

  void pass(const Ranking& ranking, Tally& tally, const Run& /*run*/) const override {
    Request request{false, ranking.min_count, 1, {}};
    for (const Item item : ranking.items) request.names.push_back(vocabulary_.schema[item].name);
    driver_.exchange(std::move(request), &tally.question(), tally.question().size(),
                     [&](BinaryReader& in) { tally.add(in); });
  }

 private:
  const Driver& driver_;
  Vocabulary vocabulary_;
  std::uint64_t rows_;
  std::vector<std::uint64_t> counts_;
};

Driver::Driver(const std::vector<std::string>& reports, AskWorkers ask, std::uint64_t workers,
               std::uint64_t max_counts)
    : ask_(std::move(ask)), workers_(std::max<std::uint64_t>(workers, 1)), max_counts_(max_counts) {
  for (const std::string& bytes : reports) {
    BinaryReader in(bytes, "a report");
    const Report report = read_report(in);
    report_.seal.add(report.seal);
    report_.empty_rows += report.empty_rows;
    report_.entries += report.entries;
    report_.parts += report.parts;
    report_.packed_bytes += report.packed_bytes;
    report_.items += report.items;
    if (in.done() && report.items != 0) census_.reset();
    if (census_) census_->add(in);
  }
}

std::unique_ptr<PartedRows> Driver::open(Vocabulary empty, std::uint64_t rows,
                                         std::uint64_t min_count) const {
  if (census_) return std::make_unique<Rows>(*this, std::move(empty), rows, *census_);
  Census census;
  exchange({true, min_count, 1, {}}, nullptr, kCountsPerName * report_.items / workers_,
           [&](BinaryReader& in) { census.add(in); });
  return std::make_unique<Rows>(*this, std::move(empty), rows, census);
}

void Driver::exchange(Request request, const Question* question, std::uint64_t counts,
                      const std::function<void(BinaryReader&)>& add) const {
  // Each shard has about as many counts as the driver would take.
  const double loads =
      static_cast<double>(counts) * static_cast<double>(workers_) / static_cast<double>(max_counts_);
  // Items are asked for only if they were too many for the reports.
  const bool direct = loads <= 1 && !request.about_items;
  request.shards =
      direct ? 1 : static_cast<std::uint64_t>(std::min(loads + 1, static_cast<double>(workers_)));
  BinaryWriter out;
  write(request, out);
  if (question != nullptr) question->write(out);

  Seal seen;
  for (const std::string& reply : ask_(out.bytes, direct ? 0 : static_cast<unsigned>(request.shards))) {
    BinaryReader in(reply, "a reply");
    seen.add(read_seal(in));
    add(in);
  }
  Seal expected;
  expected.add(report_.seal, request.shards);
  if (seen != expected) {
    fail(
        "the rows changed between two passes, as when a lost partition is computed again from a source that "
        "is "
        "random or being written to; save the data first, and mine what was saved");
  }
}

}  // namespace fb
