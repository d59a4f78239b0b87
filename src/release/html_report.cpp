#include "release/html_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <span>

#include "io/escape.h"
#include "release/findings_text.h"

namespace fb {
namespace {

using freqbound::Audit;
using freqbound::Finding;
using freqbound::Safety;

constexpr std::string_view kHead = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Disclosure audit</title>
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #1c2128; background: #fff; max-width: 64rem; margin: 2rem auto; padding: 0 1rem }
* { print-color-adjust: exact; -webkit-print-color-adjust: exact }
h1 { font-size: 1.6rem } h2 { font-size: 1.25rem; margin-top: 2.2rem } h3 { font-size: 1rem; margin: 1.6rem 0 .4rem }
p, li, h3 { overflow-wrap: anywhere }
#verdict { font-size: 1.15rem; font-weight: 600; padding: .8rem 1rem; border-radius: 6px }
#verdict::first-letter { text-transform: uppercase }
.scroll { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { border: 1px solid #c9d1d9; padding: .25rem .6rem; text-align: left; vertical-align: top }
th { background: #f3f5f7; font-weight: 600; white-space: pre-wrap }
.figures td, .figures th.over, td.count { text-align: right; white-space: nowrap }
td.tables { white-space: nowrap; font-size: .9em }
td b { display: block; font-size: .85em }
.exposed { background: #ffd9d6; color: #7a1008 } .undecided { background: #fff0bf; color: #5c4400 } .safe { background: #dcf3e0; color: #12501f }
.key span { padding: .1rem .5rem; border-radius: 4px }
.note { color: #57606a; font-size: .9em; margin: .2rem 0 }
pre { background: #f6f8fa; padding: .7rem; border-radius: 6px; white-space: pre-wrap; overflow-wrap: anywhere; font-size: .82rem; margin: .4rem 0 }
a { color: #0a4fa8 } section, tr { break-inside: avoid }
</style>
</head>
<body>
<h1>Disclosure audit</h1>
)";

std::string escaped(std::string_view text) {
  std::string html;
  for (const char c : printable_lines(text)) {
    switch (c) {
      case '&': html += "&amp;"; break;
      case '<': html += "&lt;"; break;
      case '>': html += "&gt;"; break;
      case '"': html += "&quot;"; break;
      default: html += c;
    }
  }
  return html;
}

class Page {
 public:
  std::string write(const Audit& audit, const Source& source, const CellFindings& cells) && {
    html_ = kHead;
    add("<p id=\"verdict\" class=\"{}\">{}.</p>\n<p>Searched {}.</p>\n", safety_name(audit.verdict),
        escaped(verdict_sentence(audit)), escaped(audit.searched));
    add("<p>A group is exposed if a reader can prove that it has at least one member and fewer than {} "
        "(small), the one count "
        "behind its marker (recovered), or that all its members share a value (uniform). It is safe only "
        "where data sets that fit "
        "every figure show that no reader can. This covers counts, not amounts or means, and no knowledge "
        "beyond what is listed here.</p>\n",
        audit.threshold);
    add("<p class=\"note\">This page states the hidden counts that were worked out. Keep it as confidential "
        "as the data.</p>\n");
    findings(audit.findings);
    questions(audit.questions);
    add("<h2>Assumptions</h2>\n<ul id=\"assumptions\">\n<li>All figures count the same rows, and rows are "
        "whole</li>\n");
    for (const std::string& assumption : audit.assumptions) add("<li>{}</li>\n", escaped(assumption));
    add("</ul>\n");
    if (!cells.empty()) {
      add("<h2>Tables</h2>\n<p class=\"key\">Under a hidden or rounded figure stands what a reader can prove "
          "from all the tables together: "
          "<span class=\"exposed\">exposed</span> <span class=\"undecided\">undecided</span> <span "
          "class=\"safe\">safe</span></p>\n");
    }
    for (const auto& release : source.releases()) {
      for (const PrintedTable& printed : release->tables) {
        if (const auto found = cells.find(&printed); found != cells.end()) table(printed, found->second);
      }
    }
    arguments(audit.findings);
    add("</body>\n</html>\n");
    return std::move(html_);
  }

 private:
  template <class... Args>
  void add(fmt::format_string<Args...> text, Args&&... args) {
    fmt::format_to(std::back_inserter(html_), text, std::forward<Args>(args)...);
  }

  void findings(std::span<const Finding> list) {
    if (list.empty()) return;
    const bool tables =
        std::ranges::any_of(list, [](const Finding& finding) { return !finding.without.empty(); });
    add("<h2>Findings</h2>\n<div class=\"scroll\"><table "
        "id=\"findings\">\n<tr><th>Group</th><th>Count</th><th>Verdict</th>{}</tr>\n",
        tables ? "<th>Removed by withholding</th>" : "");
    for (std::size_t k = 0; k < list.size(); ++k) {
      const Finding& finding = list[k];
      const std::string name = escaped(group_text(finding));
      add("<tr><td>{}</td><td class=\"count\">{}</td><td class=\"{}\">{}</td>",
          finding.argument.empty() ? name : fmt::format("<a href=\"#finding-{}\">{}</a>", k + 1, name),
          escaped(count_text(finding.lower, finding.upper)), safety_name(finding.verdict),
          finding.verdict == Safety::exposed ? escaped(exposure_text(finding))
                                             : std::string(safety_name(finding.verdict)));
      std::string removing;
      for (const freqbound::Withholding& without : finding.without) {
        if (without.verdict == Safety::safe)
          removing += (removing.empty() ? "" : "<br>or ") + escaped(without.table);
      }
      if (tables) add("<td class=\"tables\">{}</td>", removing);
      add("</tr>\n");
    }
    add("</table></div>\n");
  }

  void questions(std::span<const std::string> list) {
    if (list.empty()) return;
    add("<h2>Not accounted for</h2>\n<p>A reader has these too, so nothing is called safe until each is read "
        "or set aside.</p>\n<ul id=\"questions\">\n");
    for (const std::string& question : list) add("<li>{}</li>\n", escaped(question));
    add("</ul>\n");
  }

  void cell(const PrintedCell& printed, const std::optional<Finding>& finding) {
    if (!finding) return add("<td>{}</td>", escaped(printed.text));
    const bool exposed = finding->verdict == Safety::exposed;
    if (printed.exact && !exposed) return add("<td>{}</td>", escaped(printed.text));
    // Colour is never the only sign.
    const std::string_view word = exposed                                 ? exposure_name(finding->kind)
                                  : finding->verdict == Safety::undecided ? "undecided"
                                                                          : "";
    add("<td class=\"{}\">{}<b>{}{}{}</b></td>", safety_name(finding->verdict), escaped(printed.text),
        printed.exact ? "" : escaped(count_text(finding->lower, finding->upper)),
        printed.exact || word.empty() ? "" : ", ", word);
  }

  void table(const PrintedTable& printed, std::span<const std::optional<Finding>> found) {
    add("<section>\n<h3>{}</h3>\n<div class=\"scroll\"><table class=\"figures\">\n<tr>",
        escaped(printed.name));
    for (const std::string& attribute : printed.row_attributes)
      add("<th scope=\"col\">{}</th>", escaped(attribute));
    for (const std::string& label : printed.column_labels)
      add("<th scope=\"col\" class=\"over\">{}</th>", escaped(label));
    for (std::size_t k = 0; k < printed.cells.size(); ++k) {
      if (printed.cells[k].column == 0) {
        add("</tr>\n<tr>");
        for (const std::string& label : printed.row_labels[printed.cells[k].row])
          add("<th scope=\"row\">{}</th>", escaped(label));
      }
      cell(printed.cells[k], found[k]);
    }
    add("</tr>\n</table></div>\n");
    for (const std::string& note : printed.notes) add("<p class=\"note\">{}</p>\n", escaped(note));
    add("</section>\n");
  }

  void arguments(std::span<const Finding> list) {
    if (std::ranges::all_of(list, &std::string::empty, &Finding::argument)) return;
    add("<h2>Arguments</h2>\n<p>Square brackets stand for the count of a group. Each step is followed by the "
        "figures that it uses.</p>\n");
    for (std::size_t k = 0; k < list.size(); ++k) {
      const Finding& finding = list[k];
      if (finding.argument.empty()) continue;
      add("<section id=\"finding-{}\">\n<h3>{} is {} ({})</h3>\n<pre>{}</pre>\n<p "
          "class=\"note\">{}</p>\n</section>\n",
          k + 1, escaped(group_text(finding)), escaped(count_text(finding.lower, finding.upper)),
          escaped(exposure_text(finding)), escaped(finding.argument), escaped(withholding_text(finding)));
    }
  }

  std::string html_;
};

}  // namespace

std::string html_report(const Audit& audit, const Source& source, const CellFindings& cells) {
  return Page().write(audit, source, cells);
}

}  // namespace fb
