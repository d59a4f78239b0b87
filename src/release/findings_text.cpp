#include "release/findings_text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <vector>

#include "base/number_text.h"
#include "base/text.h"
#include "io/escape.h"
#include "io/input.h"
#include "model/lexer.h"

namespace fb {
namespace {

using freqbound::AttributeValue;
using freqbound::Exposure;
using freqbound::Finding;
using freqbound::Safety;

std::string json_object(const std::vector<AttributeValue>& values) {
  std::string json = "{";
  for (const AttributeValue& value : values) {
    if (json.size() > 1) json += ", ";
    append_json(json, value.attribute);
    json += ": ";
    value.yes_no ? void(json += value.value) : append_json(json, value.value);
  }
  return json + "}";
}

std::string values_text(const std::vector<AttributeValue>& values) {
  std::vector<std::string> parts;
  for (const AttributeValue& value : values) {
    const std::string name = quoted_name(value.attribute);
    parts.push_back(!value.yes_no           ? name + "=" + quoted_name(value.value)
                    : value.value == "true" ? name
                                            : "!" + name);
  }
  return fmt::format("{}", fmt::join(parts, " & "));
}

std::vector<std::string_view> removing_tables(const Finding& finding) {
  std::vector<std::string_view> tables;
  for (const freqbound::Withholding& without : finding.without) {
    if (without.verdict == Safety::safe) tables.emplace_back(without.table);
  }
  return tables;
}

std::string withholding_json(const Finding& finding) {
  std::string json = "[";
  for (const freqbound::Withholding& without : finding.without) {
    json += json.size() > 1 ? R"(, {"table": )" : R"({"table": )";
    append_json(json, without.table);
    json +=
        fmt::format(R"(, "lower": {}, "upper": {}, "verdict": "{}"}})", without.lower,
                    without.upper ? fmt::to_string(*without.upper) : "null", safety_name(without.verdict));
  }
  return json + "]";
}

void write_records(const std::vector<Finding>& findings, Sink& sink, Format format) {
  const bool json = format == Format::jsonl;
  const bool arguments =
      std::ranges::any_of(findings, [](const Finding& finding) { return !finding.argument.empty(); });
  std::vector<std::string> columns{"cell",   "lower",  "upper",  "verdict",   "kind",
                                   "status", "hidden", "shares", "removed_by"};
  if (json) columns.insert(columns.end(), {"without", "query"});
  if (arguments) columns.emplace_back("argument");
  const bool places = !std::ranges::all_of(findings, &std::string::empty, &Finding::where);
  if (places) columns.emplace_back("where");
  RecordWriter writer(sink, format, columns);
  for (const Finding& finding : findings) {
    writer.json(json ? json_object(finding.cell) : "", finding.query).number(finding.lower);
    finding.upper ? writer.number(*finding.upper) : writer.null();
    writer.text(safety_name(finding.verdict));
    finding.kind == Exposure::none ? writer.omit() : writer.text(exposure_name(finding.kind));
    writer.text(finding.tight ? "tight" : "sound").boolean(finding.hidden);
    finding.shares.empty() ? writer.omit()
                           : writer.json(json_object(finding.shares), values_text(finding.shares));
    finding.without.empty() ? writer.omit() : writer.list(removing_tables(finding), "; ");
    if (json)
      (finding.without.empty() ? writer.omit() : writer.json(withholding_json(finding), ""))
          .text(finding.query);
    if (arguments) finding.argument.empty() ? writer.omit() : writer.text(finding.argument);
    if (places) finding.where.empty() ? writer.omit() : writer.text(finding.where);
  }
  writer.finish();
}

void write_table(const std::vector<Finding>& findings, Sink& sink) {
  if (findings.empty()) return;
  const bool several_tables =
      std::ranges::any_of(findings, [](const Finding& finding) { return finding.without.size() > 1; });
  std::vector<std::string> columns{"group", "lower", "upper", "verdict"};
  if (several_tables) columns.emplace_back("removed by withholding");
  RecordWriter writer(sink, Format::table, columns);
  for (const Finding& finding : findings) {
    writer.text(group_text(finding))
        .number(grouped_text(finding.lower))
        .number(finding.upper ? grouped_text(*finding.upper) : "none");
    writer.text(finding.verdict == Safety::exposed ? "exposed: " + exposure_text(finding)
                                                   : std::string(safety_name(finding.verdict)));
    if (several_tables) writer.list(removing_tables(finding), " or ");
  }
  writer.finish();
  for (const Finding& finding : findings) {
    if (finding.argument.empty()) continue;
    std::string text =
        fmt::format("\n{} is {}\n", group_text(finding), count_text(finding.lower, finding.upper));
    for (const Line& line : split_lines(finding.argument)) text += fmt::format("  {}\n", line.text);
    if (several_tables && !finding.without.empty()) text += fmt::format("  {}\n", withholding_text(finding));
    sink.write(printable_lines(text));
  }
}

}  // namespace

std::string_view safety_name(Safety verdict) {
  return std::array{"safe", "exposed", "undecided"}.at(static_cast<std::size_t>(verdict));
}

std::string_view exposure_name(Exposure kind) {
  return std::array{"", "small", "recovered", "uniform", "left in file"}.at(static_cast<std::size_t>(kind));
}

std::string count_text(std::uint64_t lower, const std::optional<std::uint64_t>& upper) {
  if (!upper) return fmt::format(">={}", lower);
  return upper == lower ? fmt::to_string(lower) : fmt::format("{}..{}", lower, *upper);
}

const std::string& group_text(const Finding& finding) {
  return finding.query.empty() ? finding.where : finding.query;
}

std::string exposure_text(const Finding& finding) {
  std::string text(exposure_name(finding.kind));
  if (finding.kind == Exposure::small && finding.hidden && finding.upper == finding.lower)
    text += ", recovered";
  if (!finding.shares.empty()) text += ", all " + values_text(finding.shares);
  return text;
}

std::string withholding_text(const Finding& finding) {
  if (finding.without.empty()) return "";
  std::vector<std::string> parts;
  for (const freqbound::Withholding& without : finding.without) {
    parts.push_back(fmt::format("{}: {}{}", without.table, count_text(without.lower, without.upper),
                                without.verdict == Safety::safe      ? " (removes it)"
                                : without.verdict == Safety::exposed ? ""
                                                                     : " (undecided)"));
  }
  const bool none = std::ranges::all_of(
      finding.without, [](const auto& without) { return without.verdict == Safety::exposed; });
  return fmt::format("{} {}", none ? "No one table removes it. Without" : "Without",
                     fmt::join(parts, "; without "));
}

std::string verdict_sentence(const freqbound::Audit& audit) {
  const std::string rule = fmt::format("at a threshold of {}", audit.threshold);
  const std::string open = audit.undecided > 0 ? counted(audit.undecided, "group") + " undecided" : "";
  if (audit.verdict == Safety::safe) return fmt::format("safe: none of these groups is exposed {}", rule);
  if (audit.verdict == Safety::exposed) {
    const auto left =
        static_cast<std::size_t>(std::ranges::count(audit.findings, Exposure::left_in_file, &Finding::kind));
    std::string text =
        left == audit.exposed ? "" : fmt::format("{} {}", counted(audit.exposed - left, "group"), rule);
    if (left > 0)
      text += fmt::format("{}counts are left in the files, in {}", text.empty() ? "" : "; ",
                          counted(left, "place"));
    return fmt::format("exposed: {}{}{}", text, open.empty() ? "" : "; " + open,
                       audit.finished && audit.questions.size() == left ? "" : "; there may be more");
  }
  return fmt::format("undecided: nothing was found {}, but {}", rule,
                     !audit.questions.empty() ? fmt::format("the files are not accounted for, with {} open",
                                                            counted(audit.questions.size(), "question"))
                     : open.empty()           ? "the search did not finish"
                                              : "it left " + open);
}

void write_finding_records(const freqbound::Audit& audit, Sink& sink, Format format) {
  format == Format::table ? write_table(audit.findings, sink) : write_records(audit.findings, sink, format);
}

}  // namespace fb
