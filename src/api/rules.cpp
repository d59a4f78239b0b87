#include "freqbound/rules.h"

#include <algorithm>
#include <limits>

#include "api/mining_job.h"
#include "base/text.h"
#include "io/record_writer.h"
#include "mine/rules.h"
#include "mine/threshold.h"

namespace freqbound {
namespace {

using Take = std::function<void(const fb::Rule&)>;

// So many are written at a time.
constexpr std::size_t kRulesPerThread = 1 << 13;

struct Measures {
  double support, confidence, lift, leverage, conviction;
};

// Each is one quotient of exact products, so independence gives a lift of exactly 1 and no leverage.
Measures measure(const fb::Rule& rule, std::uint64_t rows) {
  using Wide = __int128;
  const auto quotient = [](Wide above, Wide below) {
    return below == 0 ? std::numeric_limits<double>::infinity()
                      : static_cast<double>(above) / static_cast<double>(below);
  };
  const Wide both = rule.count;
  const Wide left = rule.antecedent_count;
  const Wide right = rule.consequent_count;
  const Wide all = rows;
  return {quotient(both, all), quotient(both, left), quotient(both * all, left * right),
          quotient(both * all - left * right, all * all),
          quotient((all - right) * left, (left - both) * all)};
}

// Copies of rules, with their items.
class HeldRules {
 public:
  void add(const fb::Rule& rule) {
    rules_.push_back({ranks_.size(), static_cast<std::uint32_t>(rule.antecedent.size()),
                      static_cast<std::uint32_t>(rule.consequent.size()), rule.count, rule.antecedent_count,
                      rule.consequent_count});
    for (const fb::Rank rank : rule.antecedent) ranks_.push_back(rank);
    for (const fb::Rank rank : rule.consequent) ranks_.push_back(rank);
  }
  void clear() { rules_.clear(), ranks_.clear(); }
  void sort_by_falling_count() { std::ranges::stable_sort(rules_, std::greater{}, &Held::count); }

  [[nodiscard]] std::size_t size() const { return rules_.size(); }
  fb::Rule operator[](std::size_t i) const {
    const Held& held = rules_[i];
    const fb::Rank* const first = &ranks_[held.first];
    return {{first, held.left},
            {first + held.left, held.right},
            held.count,
            held.antecedent_count,
            held.consequent_count};
  }

 private:
  struct Held {
    std::size_t first;
    std::uint32_t left, right;
    std::uint64_t count, antecedent_count, consequent_count;
  };

  std::vector<Held> rules_;
  std::vector<fb::Rank> ranks_;
};

constexpr std::string_view kUsualConfidence = "80%";

fb::Rational checked_confidence(const RuleOptions& options) {
  if (options.max_consequent_size == 0) fb::fail("--max-consequent-size must be at least 1");
  if (options.min_confidence.empty()) return fb::parse_share(kUsualConfidence, "minimum confidence");
  // Unlike a support, a confidence of 1 is no count, and nobody means 1% by it.
  if (fb::trim(options.min_confidence) == "1") return 1;
  return fb::parse_share(options.min_confidence, "minimum confidence");
}

class RuleJob {
 public:
  RuleJob(const DataOrSummary& source, const Selection& selection, const RuleOptions& options,
          const Control& control)
      : selection_(selection), job_(source, selection, control) {
    query_.min_confidence = checked_confidence(options);
    if (options.min_confidence.empty())
      job_.run.note(fmt::format("minimum confidence {}; --min-confidence sets another", kUsualConfidence));
    query_.filter = job_.filter;
    query_.consequents = job_.resolve(options.consequents, "--consequent");
    if (query_.consequents.empty() && !options.consequents.empty()) query_.filter.unmet = true;
    query_.max_consequent_size = options.max_consequent_size.value_or(SIZE_MAX);
    query_.keep_redundant = options.keep_redundant;
    query_.max_rules = std::max(kMaxWrittenResults, selection.max_results.value_or(0));
    const std::uint64_t min_count = job_.min_count([&](std::uint64_t top) {
      return within_limits([&] { return fb::threshold_for_top(job_.source, query_, top, job_.run); });
    });
    ranking_ = job_.source.rank(min_count, job_.filter.excluded);
  }

  [[nodiscard]] const fb::Ranking& ranking() const { return ranking_; }
  [[nodiscard]] const fb::Run& context() const { return job_.run; }
  [[nodiscard]] ItemLabels labels() const { return {job_.source.vocabulary(), ranking_}; }

  // `finish` is called after the last rule, and before the totals are noted.
  fb::RuleTotals run(const Take& take, std::uint64_t default_limit,
                     const std::function<void()>& finish) const {
    const fb::RuleTotals totals = selection_.top ? run_by_count(take) : find(take, default_limit);
    finish();
    job_.run.note(query_.keep_redundant ? fb::counted(totals.listed, "rule")
                                        : fmt::format("{}; {} dropped (--keep-redundant keeps them)",
                                                      fb::counted(totals.listed, "rule"),
                                                      fb::counted(totals.redundant, "redundant rule")));
    if (totals.listed == 0) job_.explain_nothing(ranking_.min_count);
    return totals;
  }

 private:
  template <class Search>
  std::invoke_result_t<Search> within_limits(Search search) const {
    try {
      return search();
    } catch (const std::bad_alloc&) {
      job_.explain_lack_of_memory();
      throw;
    } catch (const fb::TooManyResults& error) {
      job_.fail_too_many(error,
                         "Try a size cap with --max-size, --max-consequent-size 1, or a higher threshold.");
    }
  }

  fb::RuleTotals find(const Take& take, std::uint64_t default_limit) const {
    const std::uint64_t limit = selection_.max_results.value_or(default_limit);
    std::uint64_t taken = 0;
    const auto take_within_limit = [&](const fb::Rule& rule) {
      if (++taken > limit) throw fb::TooManyResults(limit, {}, "rules (--max-results)");
      take(rule);
    };
    return within_limits(
        [&] { return fb::find_rules(job_.source, ranking_.min_count, query_, take_within_limit, job_.run); });
  }

  fb::RuleTotals run_by_count(const Take& take) const {
    HeldRules rules;
    const fb::RuleTotals totals = find([&](const fb::Rule& rule) { rules.add(rule); }, kMaxHeldResults);
    job_.check_top(totals.listed, ranking_.min_count);
    rules.sort_by_falling_count();
    for (std::size_t i = 0; i < rules.size(); ++i) {
      if (i % kRulesPerThread == 0) job_.run.throw_if_stopped();
      take(rules[i]);
    }
    return totals;
  }

  const Selection& selection_;
  MiningJob job_;
  fb::RuleQuery query_;
  fb::Ranking ranking_;
};

void write_side(std::span<const fb::Rank> ranks, const ItemLabels& labels, fb::RecordWriter& writer) {
  thread_local SetList side;
  thread_local std::vector<std::string_view> names;
  side.items.clear();
  side.offsets.clear();
  labels.append(ranks, side);
  names.clear();
  for (const std::uint32_t item : side.items) names.emplace_back(labels.names().formula[item]);
  writer.list(names);
}

}  // namespace

void validate(const RuleOptions& options) { checked_confidence(options); }

Rules mine_rules(const DataOrSummary& source, const Selection& selection, const RuleOptions& options,
                 const Control& control) {
  const RuleJob job(source, selection, options, control);
  const ItemLabels labels = job.labels();
  Rules rules;
  rules.rows = job.ranking().rows;
  rules.min_count = job.ranking().min_count;
  rules.names = labels.names();
  const auto add = [&](const fb::Rule& rule) {
    labels.append(rule.antecedent, rules.antecedents);
    labels.append(rule.consequent, rules.consequents);
    rules.counts.push_back(rule.count);
    rules.antecedent_counts.push_back(rule.antecedent_count);
    rules.consequent_counts.push_back(rule.consequent_count);
    const Measures measures = measure(rule, rules.rows);
    rules.support.push_back(measures.support);
    rules.confidence.push_back(measures.confidence);
    rules.lift.push_back(measures.lift);
    rules.leverage.push_back(measures.leverage);
    rules.conviction.push_back(measures.conviction);
  };
  rules.redundant = job.run(add, kMaxHeldResults, [] {}).redundant;
  return rules;
}

std::uint64_t write_rules(const DataOrSummary& source, const Selection& selection, const RuleOptions& options,
                          Format format, Sink& sink, const Control& control) {
  const RuleJob job(source, selection, options, control);
  const ItemLabels labels = job.labels();
  fb::RecordWriter whole(
      sink, format,
      {"antecedents", "consequents", "count", "support", "confidence", "lift", "leverage", "conviction"});
  HeldRules held;
  const auto write = [&](fb::RecordWriter& writer, std::size_t i) {
    const fb::Rule rule = held[i];
    const Measures measures = measure(rule, job.ranking().rows);
    write_side(rule.antecedent, labels, writer);
    write_side(rule.consequent, labels, writer);
    writer.number(rule.count)
        .real(measures.support)
        .real(measures.confidence)
        .real(measures.lift)
        .real(measures.leverage);
    // JSON has no infinity, so there it is null.
    const bool infinite = rule.count == rule.antecedent_count && format != Format::jsonl;
    infinite ? writer.number("inf") : writer.real(measures.conviction);
  };
  const auto write_held = [&] {
    whole.write_all(held.size(), write, job.context());
    held.clear();
  };
  const auto hold = [&](const fb::Rule& rule) {
    held.add(rule);
    if (held.size() == kRulesPerThread * std::max(2U, job.context().threads())) write_held();
  };
  return job.run(hold, kMaxWrittenResults, [&] { write_held(), whole.finish(); }).listed;
}

}  // namespace freqbound
