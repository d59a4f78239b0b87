#include "freqbound/bound.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <set>
#include <utility>

#include "api/source_access.h"
#include "base/text.h"
#include "bound/answer.h"
#include "io/data/preparation.h"
#include "io/proof_file.h"
#include "io/witness_file.h"
#include "model/formula_text.h"
#include "model/spelling.h"
#include "model/value_match.h"

namespace freqbound {
namespace {

// Queries with their names tied to a source, which is copied only if rare names have to be added to it.
class TiedQueries {
 public:
  TiedQueries(const fb::Source& source, const std::vector<Query>& queries, const fb::Run& run)
      : source_(&source) {
    std::vector<fb::ParsedQuantity> parsed(queries.size());
    std::vector<std::string> problems(queries.size());
    run.parallel_for(queries.size(), [&](std::size_t q) {
      try {
        parsed[q] = fb::parse_quantity(queries[q].text);
      } catch (const InputError& error) {
        problems[q] = error.what();
      }
    });
    for (std::size_t q = 0; q < queries.size(); ++q) {
      try {
        if (!problems[q].empty()) throw InputError(problems[q]);
        quantities_.push_back(fb::bind_names(std::move(parsed[q]), queries[q].text,
                                             [&](const fb::Name& name) { return resolve(name); }));
        source_->refuse_overlap(std::array{&std::as_const(quantities_.back())});
      } catch (const InputError& error) {
        fb::fail("{}{}{}", queries[q].origin, queries[q].origin.empty() ? "" : ", ", error.what());
      }
    }
    for (const fb::Fact& fact : source.facts())
      fact.quantity.for_each_atom([&](fb::Atom atom) { note_if_rare(atom); });
    warn_of_rare_names(source.schema(), run);
  }

  [[nodiscard]] const fb::Source& source() const { return *source_; }
  [[nodiscard]] const std::vector<fb::Quantity>& quantities() const { return quantities_; }

 private:
  fb::Formula resolve(const fb::Name& name) {
    const std::optional<fb::Atom> known = fb::find_plain_atom(source_->schema(), name);
    if (!known && !extended_) source_ = &extended_.emplace(*source_);
    fb::Formula meaning = known ? fb::Formula(*known) : extended_->admit(name);
    meaning.for_each_atom([&](fb::Atom atom) { note_if_rare(atom); });
    if (!meaning.is_atom() || !rare_.contains(meaning.nodes()[0].atom())) return meaning;
    for (const fb::SummaryPart& part : source_->summaries()) {
      if (const auto removal = fb::removal_by_filter(part.summary->vocabulary, name))
        throw InputError(*removal);
    }
    return meaning;
  }

  void note_if_rare(fb::Atom atom) {
    if (source_->is_rare(atom) && !name_of(atom).missing()) rare_.insert(atom);
  }

  [[nodiscard]] fb::Name name_of(fb::Atom atom) const {
    const fb::Attribute& attribute = source_->schema()[atom.attribute];
    return {attribute.name,
            attribute.categorical() ? std::optional(attribute.values[atom.value]) : std::nullopt};
  }

  void warn_of_rare_names(const fb::Schema& known, const fb::Run& run) const {
    constexpr std::size_t kNamed = 5;
    if (rare_.empty()) return;
    std::vector<std::string> names;
    for (const fb::Atom atom : rare_) {
      if (names.size() == kNamed) break;
      const fb::Name name = name_of(atom);
      const std::string text = name.value.value_or(name.attribute);
      const std::vector<std::string> near =
          fb::find_atom(known, name) || fb::value_key(text) || fb::form_of(text) == fb::kNumber
              ? std::vector<std::string>()
              : fb::similar_names(known, name);
      names.push_back(fb::atom_text(source_->schema(), atom) +
                      (near.empty() ? "" : fmt::format(" (did you mean {}?)", fmt::join(near, " or "))));
    }
    run.warn(fmt::format("not in the summary, so either misspelt or in fewer than {}: {}{}",
                         fb::counted(source_->summaries()[0].summary->min_count, "row"),
                         fmt::join(names, ", "),
                         rare_.size() > kNamed ? fmt::format(" and {} more", rare_.size() - kNamed) : ""));
  }

  const fb::Source* source_;
  std::optional<fb::Source> extended_;
  std::vector<fb::Quantity> quantities_;
  std::set<fb::Atom> rare_;
};

End end_of(fb::AnswerEnd& end, fb::Rounding rounding, const fb::Source& source) {
  return {number_of(end.bound, rounding),
          number_of(end.reached, end.reached == end.bound ? rounding : fb::Rounding::nearest),
          std::move(end.explanation),
          end.witness ? fb::witness_csv(source.schema(), *end.witness, source.summaries().empty()) : ""};
}

// A limit says most about what to do next, then the scope.
Reason worse(Reason a, Reason b) {
  for (const Reason reason : {Reason::limit, Reason::scope}) {
    if (a == reason || b == reason) return reason;
  }
  return a == Reason::none ? b : a;
}

std::string proof_of(std::vector<fb::Answer>& answers, const fb::Source& source, const fb::Run& run) {
  fb::Proof proof{source.unit() == Unit::count, {}};
  std::vector<std::string> uncovered;
  for (std::size_t q = 0; q < answers.size(); ++q) {
    for (fb::AnswerEnd* end : {&answers[q].lower, &answers[q].upper}) {
      if (end->claim) proof.claims.push_back(std::move(*end->claim));
      if (end->bound && !end->claim)
        uncovered.push_back(
            fmt::format("the {} end of query {}", end == &answers[q].lower ? "lower" : "upper", q + 1));
    }
  }
  if (!uncovered.empty()) {
    run.warn(fmt::format(
        "the proof does not cover {}: that rests on an exact search which a proof file cannot hold",
        fmt::join(uncovered, ", ")));
  }
  return fb::proof_json(proof);
}

void warn_of_witnesses(const std::vector<fb::Answer>& answers, const fb::Run& run) {
  std::size_t missing = 0;
  std::size_t partial = 0;
  std::size_t short_of_end = 0;
  for (const fb::Answer& answer : answers) {
    for (const fb::AnswerEnd* end : {&answer.lower, &answer.upper}) {
      if (end->reason != Reason::none || !end->witness)
        ++(!end->witness ? missing : end->reached ? short_of_end : partial);
    }
  }
  if (missing != 0) run.warn(fmt::format("no witness was found for {}", fb::counted(missing, "end")));
  if (partial != 0)
    run.warn(fmt::format("for {}, the witness is known to fit only the facts in scope",
                         fb::counted(partial, "end")));
  if (short_of_end != 0)
    run.warn(fmt::format("for {}, the witness fits the facts but does not reach the bound",
                         fb::counted(short_of_end, "end")));
}

// As it will be printed, which is still within the printed ends. An interval of one point needs no fit.
std::optional<double> estimate_within(const Answer& answer, std::optional<double> estimate) {
  const std::optional<Number>& lower = answer.lower.bound;
  const std::optional<Number>& upper = answer.upper.bound;
  if (lower && upper && lower->exact == upper->exact) return lower->value;
  if (!estimate || answer.reason == Reason::empty_condition) return std::nullopt;
  constexpr int kDigits = 7;
  const std::string digits =
      fb::decimal_text(fb::Rational::from_double(*estimate), kDigits, fb::Rounding::nearest);
  double value = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (lower) value = std::max(value, lower->value);
  return upper ? std::min(value, upper->value) : value;
}

void warn_of_estimates(const Answers& answers, const fb::Run& run) {
  const auto missing = std::ranges::count(answers.answers, std::optional<double>(), &Answer::estimate);
  if (missing == 0) return;
  run.warn(fmt::format(
      "no estimate for {}: that needs a limit on the total, at most 2^24 possible rows and 4,096 independent "
      "facts, time to finish, and for a rate some rows that meet its condition",
      fb::counted(static_cast<std::size_t>(missing), "query", "queries")));
}

}  // namespace

std::optional<Number> number_of(const std::optional<fb::Rational>& value, fb::Rounding rounding) {
  if (!value) return std::nullopt;
  // A double prints any 15 digits back as they were.
  const int digits = value->abs() < 100 ? 12 : 15;
  Number number{0, fb::decimal_text(*value, digits, rounding), value->to_string()};
  std::from_chars(number.decimal.data(), number.decimal.data() + number.decimal.size(), number.value);
  if (rounding != fb::Rounding::nearest && std::abs(number.value) >= 1e15) {
    const int outward = rounding == fb::Rounding::up ? 1 : -1;
    if ((fb::Rational::from_double(number.value) - *value).sign() == -outward) {
      number.value = std::nextafter(number.value, outward * std::numeric_limits<double>::infinity());
    }
  }
  return number;
}

Answers bound(const Source& source, const std::vector<Query>& queries, const BoundOptions& options,
              const Control& control) {
  if (options.method != Method::lp && (options.witness || options.proof || options.estimate))
    fb::fail("witnesses, proofs and estimates come only with the method lp");
  const fb::Run run(control);
  warn_of_near_duplicates(source_of(source), run);
  bool unread = false;
  for (const auto& release : source_of(source).releases()) {
    release->refuse_doubts();
    unread = unread || !release->questions.empty();
  }
  const TiedQueries tied(source_of(source), queries, run);
  std::vector<fb::Answer> found;
  try {
    found = fb::answer_queries(tied.source(), tied.quantities(), options, run);
  } catch (const fb::Inconsistent& inconsistent) {
    std::string message = verdict_text(verdict_of(tied.source(), inconsistent.conflict));
    message.pop_back();
    throw InconsistentError(message);
  }
  Answers answers{std::vector<Answer>(found.size()), number_of(tied.source().total(), fb::Rounding::nearest),
                  ""};
  for (std::size_t q = 0; q < found.size(); ++q) {
    fb::Answer& answer = found[q];
    // The data sets that reach the ends may not fit a figure that was not read.
    for (fb::AnswerEnd* end : {&answer.lower, &answer.upper}) {
      if (!unread || answer.lower.bound == answer.upper.bound) break;
      if (end->reason == Reason::none) end->reason = Reason::scope;
      end->reached.reset();
    }
    answers.answers[q] = {queries[q].text,
                          tied.quantities()[q].condition ? Unit::share : source.unit(),
                          end_of(answer.lower, fb::Rounding::down, tied.source()),
                          end_of(answer.upper, fb::Rounding::up, tied.source()),
                          worse(answer.lower.reason, answer.upper.reason),
                          answer.condition_may_be_empty};
    if (options.estimate) answers.answers[q].estimate = estimate_within(answers.answers[q], answer.estimate);
  }
  if (options.estimate) warn_of_estimates(answers, run);
  if (options.witness) warn_of_witnesses(found, run);
  if (options.proof) answers.proof = proof_of(found, tied.source(), run);
  return answers;
}

Answer bound(const Source& source, const std::string& query, const BoundOptions& options,
             const Control& control) {
  return std::move(bound(source, make_queries({query}), options, control).answers[0]);
}

}  // namespace freqbound
