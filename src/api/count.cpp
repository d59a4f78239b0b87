#include "freqbound/count.h"

#include <algorithm>

#include "api/data_access.h"
#include "base/errors.h"
#include "base/number_text.h"
#include "base/text.h"
#include "io/data/preparation.h"
#include "io/record_writer.h"
#include "model/absence.h"
#include "model/packed_rows.h"
#include "model/parser.h"
#include "model/supports.h"
#include "model/unknown_blanks.h"
#include "model/value_match.h"

namespace freqbound {
namespace {

fb::Formula meaning_of(const fb::Vocabulary& vocabulary, const fb::Name& name, const CountOptions& options) {
  if (name.missing() && options.blanks == Blanks::unknown)
    fb::fail("--blanks unknown fills in the missing answers, so ask for them without it");
  if (std::optional<fb::Formula> meaning = fb::meaning_in_data(vocabulary, name)) return std::move(*meaning);
  throw InputError(fb::removal_by_filter(vocabulary, name)
                       .or_else([&] { return fb::Absence(vocabulary).doubt(name); })
                       .value_or(fb::unknown_name_message(vocabulary.schema, name)));
}

std::vector<fb::Quantity> parse_all(const std::vector<Query>& queries, const fb::Vocabulary& vocabulary,
                                    const CountOptions& options, const fb::Run& run) {
  constexpr std::size_t kTaskQueries = 128;
  std::vector<fb::Quantity> quantities(queries.size());
  // By task, so that the first bad query is the one reported.
  std::vector<std::string> problems((queries.size() + kTaskQueries - 1) / kTaskQueries);
  run.parallel_for(problems.size(), [&](std::size_t task) {
    for (std::size_t i = task * kTaskQueries; i < std::min(queries.size(), (task + 1) * kTaskQueries); ++i) {
      run.throw_if_stopped();
      const auto& [text, origin] = queries[i];
      try {
        quantities[i] = fb::bind_names(fb::parse_quantity(text), text, [&](const fb::Name& name) {
          return meaning_of(vocabulary, name, options);
        });
      } catch (const InputError& error) {
        problems[task] = origin + (origin.empty() ? "" : ", ") + error.what();
        return;
      }
    }
  });
  for (const std::string& problem : problems) {
    if (!problem.empty()) throw InputError(problem);
  }
  return quantities;
}

Count::Value value_of(const fb::Rational& number) { return {number.to_double(), number.to_string()}; }

// Moves the formulae out of the quantities: the terms of each, then its condition.
std::vector<fb::Formula> take_formulae(std::vector<fb::Quantity>& quantities) {
  std::vector<fb::Formula> formulae;
  for (fb::Quantity& quantity : quantities) {
    for (fb::Term& term : quantity.terms)
      formulae.push_back(quantity.condition ? term.formula & *quantity.condition : std::move(term.formula));
    if (quantity.condition) formulae.push_back(std::move(*quantity.condition));
  }
  return formulae;
}

// The places of the quantities that name a column with blanks.
std::vector<std::size_t> meeting_blanks(const fb::Dataset& data,
                                        const std::vector<fb::Quantity>& quantities) {
  std::vector<bool> has_blanks(data.vocabulary.schema.size());
  for (const fb::BlankCells& blanks : data.blanks) has_blanks[blanks.attribute] = true;
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < quantities.size() && !data.blanks.empty(); ++i) {
    bool meets = false;
    quantities[i].for_each_atom([&](fb::Atom atom) { meets = meets || has_blanks[atom.attribute]; });
    if (meets) places.push_back(i);
  }
  return places;
}

// Otherwise a blank is just a row without the item.
bool needs_blank_rows(const fb::Dataset& data, const std::vector<fb::Quantity>& quantities,
                      const std::vector<std::size_t>& uncertain, const CountOptions& options) {
  bool needed = false;
  for (const std::size_t i : uncertain) {
    quantities[i].for_each_atom([&](fb::Atom atom) {
      const bool says_no =
          atom.value != fb::Atom::kYes && !data.vocabulary.schema[atom.attribute].categorical();
      needed = needed || says_no || options.blanks == Blanks::unknown;
    });
  }
  return needed;
}

std::vector<fb::Rational> supports_of(const fb::Reading& reading, const std::vector<fb::Formula>& formulae,
                                      const fb::Run& run) {
  if (!reading.spilled) return fb::count_supports(reading.dataset, formulae, run);
  std::vector<fb::Rational> sums(formulae.size());
  fb::Dataset block;
  block.vocabulary = reading.dataset.vocabulary;
  for (std::size_t chunk = 0; chunk < reading.spilled->chunks(); ++chunk) {
    fb::unpack_rows(reading.spilled->chunk(chunk), reading.spilled->items_by_code(), 0, block,
                    [&](std::uint64_t copies) {
                      const std::vector<fb::Rational> supports = fb::count_supports(block, formulae, run);
                      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += supports[i] * copies;
                    });
  }
  return sums;
}

void write_value(fb::RecordWriter& writer, const std::optional<Count::Value>& value, Format format,
                 fb::Rounding rounding) {
  constexpr int kDigitsForPeople = 6;
  constexpr int kDigits = 15;
  const std::optional<fb::WrittenNumber> number = value ? fb::parse_number(value->exact) : std::nullopt;
  if (!number) {
    format == Format::table ? writer.number("undefined") : writer.null();
  } else if (format != Format::table) {
    writer.number(fb::decimal_text(number->value, kDigits, rounding, 1));
  } else {
    writer.number(number->value.is_whole() ? fb::grouped_text(number->value.numerator())
                                           : fb::decimal_text(number->value, kDigitsForPeople, rounding, 2));
  }
}

}  // namespace

std::vector<Count> count(const Data& data, const std::vector<Query>& queries, const CountOptions& options,
                         const Control& control) {
  const fb::Run run(control);
  const fb::Reading& reading = local_reading_of(data);
  const fb::Dataset& dataset = reading.dataset;
  std::vector<fb::Quantity> quantities = parse_all(queries, dataset.vocabulary, options, run);
  std::vector<Count> counts(queries.size());

  const std::vector<std::size_t> uncertain = meeting_blanks(dataset, quantities);
  if (reading.spilled && needs_blank_rows(dataset, quantities, uncertain, options))
    fb::fail(
        "counting around missing answers needs all the rows in memory, and they do not fit; raise --memory");
  if (options.blanks == Blanks::unknown) {
    run.note(
        "count takes a missing answer to match no value; lower and upper hold whatever the missing answers "
        "are");
    run.parallel_for(uncertain.size(), [&](std::size_t i) {
      if (const auto range = fb::range_over_blanks(dataset, quantities[uncertain[i]], run)) {
        counts[uncertain[i]].lower = value_of(range->lower);
        counts[uncertain[i]].upper = value_of(range->upper);
      }
    });
  } else if (!uncertain.empty()) {
    run.note(
        "a missing answer matches no value here; --blanks unknown adds the range over all ways to fill them "
        "in");
  }

  const std::vector<fb::Rational> supports = supports_of(reading, take_formulae(quantities), run);
  std::size_t next = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    Count& answer = counts[i];
    answer.query = queries[i].text;
    answer.rate = quantities[i].condition.has_value();
    fb::Rational sum;
    for (const fb::Term& term : quantities[i].terms) sum += term.coefficient * supports[next++];
    const fb::Rational whole = answer.rate ? supports[next++] : 1;
    if (!whole.is_zero()) answer.count = value_of(sum / whole);
    if (options.blanks == Blanks::unknown && !std::ranges::binary_search(uncertain, i))
      answer.lower = answer.upper = answer.count;
  }
  return counts;
}

void write_counts(const std::vector<Count>& counts, Sink& sink, Format format, const CountOptions& options) {
  struct Column {
    std::string name;
    std::optional<Count::Value> Count::* value;
    fb::Rounding rounding;
  };
  std::vector<Column> columns{{"count", &Count::count, fb::Rounding::nearest}};
  if (options.blanks == Blanks::unknown) {
    columns.push_back({"lower", &Count::lower, fb::Rounding::down});
    columns.push_back({"upper", &Count::upper, fb::Rounding::up});
  }
  std::vector<std::string> names{"query"};
  for (const Column& column : columns) names.push_back(column.name);
  for (std::size_t i = 0; options.exact && i < columns.size(); ++i)
    names.push_back(columns[i].name + "_exact");

  fb::RecordWriter writer(sink, format, names);
  for (const Count& answer : counts) {
    writer.text(answer.query);
    for (const Column& column : columns) write_value(writer, answer.*column.value, format, column.rounding);
    for (std::size_t i = 0; options.exact && i < columns.size(); ++i) {
      const std::optional<Count::Value>& value = answer.*columns[i].value;
      value ? writer.text(value->exact) : writer.null();
    }
  }
  writer.finish();
}

}  // namespace freqbound
