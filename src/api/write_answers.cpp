#include <algorithm>
#include <filesystem>

#include "base/errors.h"
#include "base/number_text.h"
#include "freqbound/bound.h"
#include "io/escape.h"
#include "io/output_file.h"
#include "io/record_writer.h"

namespace freqbound {
namespace {

fb::Rational value_of(const Number& number) {
  return fb::parse_number(number.exact).value_or(fb::WrittenNumber{}).value;
}

std::string percent_text(const fb::Rational& share, int digits, fb::Rounding rounding) {
  return fb::decimal_text(share * 100, digits, rounding) + "%";
}

// For people: thousands grouped, shares as percentages, and few digits, still rounded outward.
std::string readable(const std::optional<Number>& number, Unit unit, fb::Rounding rounding, bool exact) {
  if (!number) return "no bound";
  const fb::Rational value = value_of(*number);
  if (unit == Unit::count && value.is_whole()) return fb::grouped_text(value.numerator());
  const std::string text =
      unit == Unit::share ? percent_text(value, 6, rounding) : fb::decimal_text(value, 6, rounding, 2);
  return exact && !value.is_whole() ? fmt::format("{} ({})", text, number->exact) : text;
}

std::string shortened(const std::string& query) {
  constexpr std::size_t kLongest = 70;
  if (query.size() <= kLongest) return query;
  std::size_t end = kLongest - 3;
  while ((query[end] & 0xC0) == 0x80) --end;
  return query.substr(0, end) + "...";
}

std::string share_of_rows(const Answer& answer, const fb::Rational& total) {
  if (answer.unit == Unit::share || !answer.lower.bound || !answer.upper.bound) return "";
  if (answer.lower.bound->exact == answer.upper.bound->exact)
    return percent_text(value_of(*answer.lower.bound) / total, 3, fb::Rounding::nearest);
  return percent_text(value_of(*answer.lower.bound) / total, 3, fb::Rounding::down) + " to " +
         percent_text(value_of(*answer.upper.bound) / total, 3, fb::Rounding::up);
}

// With the digits of the ends, so that it stays between them.
std::string estimate_text(const Answer& answer) {
  if (!answer.estimate) return "none";
  const std::string decimal = fmt::format("{}", *answer.estimate);
  return "~" +
         readable(Number{*answer.estimate, decimal, decimal}, answer.unit, fb::Rounding::nearest, false);
}

void write_table(const Answers& answers, Sink& sink, const BoundOptions& options) {
  const bool exact = options.exact;
  const fb::Rational total = answers.total ? value_of(*answers.total) : 0;
  std::vector<std::string> columns{"query", "at least", "at most", "status"};
  if (options.estimate) columns.insert(columns.end() - 1, "estimate");
  if (!total.is_zero()) columns.insert(columns.end() - 1, "of all rows");
  fb::RecordWriter writer(sink, Format::table, columns);
  std::string arguments;
  for (const Answer& answer : answers.answers) {
    writer.text(shortened(answer.query));
    writer.number(readable(answer.lower.bound, answer.unit, fb::Rounding::down, exact));
    writer.number(readable(answer.upper.bound, answer.unit, fb::Rounding::up, exact));
    if (options.estimate) writer.number(estimate_text(answer));
    if (!total.is_zero()) writer.number(share_of_rows(answer, total));
    writer.text(status_text(answer));
    for (const End* end : {&answer.lower, &answer.upper}) {
      if (!end->argument.empty()) arguments += "\n" + end->argument + "\n";
    }
  }
  writer.finish();
  sink.write(fb::printable_lines(arguments));
}

void write_records(const Answers& answers, Sink& sink, Format format, const BoundOptions& options) {
  std::vector<std::string> columns{"query", "unit", "lower", "upper", "status", "reason"};
  if (options.estimate) columns.emplace_back("estimate");
  if (options.exact) columns.insert(columns.end(), {"lower_exact", "upper_exact"});
  const auto has_inner = [](const Answer& answer) {
    return !answer.tight() && (answer.lower.reached || answer.upper.reached);
  };
  const bool inner = std::ranges::any_of(answers.answers, has_inner);
  if (inner) columns.insert(columns.end(), {"lower_reached", "upper_reached"});
  const bool conditions = std::ranges::any_of(answers.answers, &Answer::condition_may_be_empty);
  if (conditions) columns.emplace_back("condition_may_be_empty");
  if (options.explain) columns.insert(columns.end(), {"lower_argument", "upper_argument"});

  fb::RecordWriter writer(sink, format, columns);
  const auto decimal = [&](const std::optional<Number>& number) -> fb::RecordWriter& {
    return number ? writer.number(number->decimal) : writer.null();
  };
  for (const Answer& answer : answers.answers) {
    const auto both_ends = [&](bool column, const auto& write) {
      if (!column) return;
      write(answer.lower);
      write(answer.upper);
    };
    writer.text(answer.query).text(name_of(answer.unit));
    both_ends(true, [&](const End& end) { decimal(end.bound); });
    answer.tight() ? writer.text("tight").omit() : writer.text("sound").text(name_of(answer.reason));
    if (options.estimate) answer.estimate ? writer.real(*answer.estimate) : writer.null();
    both_ends(options.exact,
              [&](const End& end) { end.bound ? writer.text(end.bound->exact) : writer.null(); });
    both_ends(inner, [&](const End& end) { has_inner(answer) ? decimal(end.reached) : writer.omit(); });
    if (conditions) answer.condition_may_be_empty ? writer.boolean(true) : writer.omit();
    both_ends(options.explain,
              [&](const End& end) { end.argument.empty() ? writer.null() : writer.text(end.argument); });
  }
  writer.finish();
}

void add_witness(const std::string& folder, const std::string& path, const std::string& csv,
                 std::vector<std::string>& written) {
  if (csv.empty()) return;
  std::error_code error;
  if (written.empty()) std::filesystem::create_directories(folder, error);
  if (error) fb::fail<FileError>("cannot make the folder {}: {}", folder, error.message());
  fb::write_file(path, csv);
  written.push_back(path);
}

}  // namespace

std::string_view name_of(Unit unit) { return unit == Unit::count ? "count" : "share"; }

std::string_view name_of(Reason reason) {
  switch (reason) {
    case Reason::scope: return "scope";
    case Reason::whole_rows: return "whole rows";
    case Reason::limit: return "limit";
    case Reason::method: return "method";
    case Reason::not_attained: return "not attained";
    case Reason::empty_condition: return "empty condition";
    case Reason::none: break;
  }
  return "";
}

std::string status_text(const Answer& answer) {
  std::string text;
  switch (answer.reason) {
    case Reason::none: text = "tight: data sets reach both ends"; break;
    case Reason::scope: text = "sound: proved, but facts out of scope may narrow it"; break;
    case Reason::whole_rows: text = "sound: proved, but whole rows may narrow it"; break;
    case Reason::limit: text = "sound: proved, but the search met a limit"; break;
    case Reason::method: text = "sound: proved, but the method lp may narrow it"; break;
    case Reason::not_attained: text = "sound: proved, and approached by ever larger data sets"; break;
    case Reason::empty_condition: return "no rate: the facts leave its condition empty";
  }
  const auto reached = [&](const End& end) {
    return readable(end.reached, answer.unit, fb::Rounding::nearest, false);
  };
  if (!answer.tight() && answer.lower.reached && answer.upper.reached)
    text += fmt::format("; reached {} and {}", reached(answer.lower), reached(answer.upper));
  return answer.condition_may_be_empty ? text + "; only where the condition is not empty, which it may be"
                                       : text;
}

void write_answers(const Answers& answers, Sink& sink, Format format, const BoundOptions& options) {
  format == Format::table ? write_table(answers, sink, options)
                          : write_records(answers, sink, format, options);
}

std::vector<std::string> witness_paths(const std::string& folder, std::size_t answers) {
  if (answers == 0) return {std::filesystem::path(folder) / "witness.csv"};
  std::vector<std::string> paths;
  for (std::size_t q = 1; q <= answers; ++q) {
    const std::string prefix = answers == 1 ? "" : fmt::format("{}-", q);
    for (const char* name : {"lower.csv", "upper.csv"})
      paths.push_back(std::filesystem::path(folder) / (prefix + name));
  }
  return paths;
}

std::vector<std::string> write_witnesses(const Answers& answers, const std::string& folder) {
  const std::vector<std::string> paths = witness_paths(folder, answers.answers.size());
  std::vector<std::string> written;
  for (std::size_t q = 0; q < answers.answers.size(); ++q) {
    add_witness(folder, paths[2 * q], answers.answers[q].lower.witness, written);
    add_witness(folder, paths[2 * q + 1], answers.answers[q].upper.witness, written);
  }
  return written;
}

std::vector<std::string> write_witnesses(const Verdict& verdict, const std::string& folder) {
  std::vector<std::string> written;
  add_witness(folder, witness_paths(folder).front(), verdict.witness, written);
  return written;
}

}  // namespace freqbound
