#include "freqbound/audit.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "api/source_access.h"
#include "audit/audit.h"
#include "freqbound/bound.h"
#include "io/output_file.h"
#include "io/unicode.h"
#include "release/draft.h"
#include "release/findings_text.h"
#include "release/html_report.h"

namespace freqbound {
namespace {

// The search knows only the facts. While the files hold more than those, nothing is shown to be safe.
void add_loose_ends(const fb::Source& source, fb::Audited& audited) {
  Audit& audit = audited.audit;
  std::vector<Finding> left;
  for (const auto& release : source.releases()) {
    audit.unused.append_range(release->unused);
    audit.questions.append_range(release->questions);
    left.append_range(release->left_in_files);
  }
  // What a bound may not assume of a list of itemsets, its reader may well know.
  for (const fb::SummaryPart& part : source.summaries()) {
    if (part.summary->shows_rare(SIZE_MAX)) continue;
    audit.questions.emplace_back(
        "the list of itemsets may be incomplete, and a reader who knows how it was made can tell more. If it "
        "is complete, give --source-min-count, --source-kind, and 0 as --source-max-size");
  }
  if (audit.questions.empty()) return;
  const auto withdraw = [](Safety& verdict) {
    if (verdict != Safety::safe) return false;
    verdict = Safety::undecided;
    return true;
  };
  for (Finding& finding : audit.findings) audit.undecided += withdraw(finding.verdict) ? 1 : 0;
  for (auto& [table, cells] : audited.printed_cells) {
    for (std::optional<Finding>& cell : cells) {
      if (cell) withdraw(cell->verdict);
    }
  }
  withdraw(audit.verdict);
  if (!left.empty()) audit.verdict = Safety::exposed;
  audit.exposed += left.size();
  audit.findings.insert_range(audit.findings.begin(), left);
}

}  // namespace

Audit audit(const Source& source, const AuditOptions& options, const Control& control) {
  const fb::Run run(control);
  const fb::Source& facts = source_of(source);
  warn_of_near_duplicates(facts, run);
  AuditOptions wanted = options;
  for (std::string& name : wanted.by) name = fb::composed(name, "an attribute's name");
  fb::Audited audited;
  try {
    audited = fb::audit_source(facts, wanted, run);
  } catch (const fb::Inconsistent& inconsistent) {
    std::string message = verdict_text(verdict_of(facts, inconsistent.conflict));
    message.pop_back();
    throw InconsistentError(message);
  }
  add_loose_ends(facts, audited);
  Audit& result = audited.audit;
  if (options.report) result.report = fb::html_report(result, facts, audited.printed_cells);
  for (const std::string& assumption : result.assumptions) run.note("assumed: " + assumption);
  run.note("searched " + result.searched);
  run.note(fb::verdict_sentence(result));
  return std::move(result);
}

bool is_table_file(const std::string& path) {
  const std::string name = fb::folded(path);
  const auto named = [&](std::string_view extension) {
    return std::ranges::any_of(std::array{"", ".gz", ".zst"}, [&](const char* packed) {
      return name.ends_with(std::string(extension) + packed);
    });
  };
  return named(".xlsx") || named(".xlsm") || named(".xls") ||
         ((named(".csv") || named(".tsv")) && !is_listing_file(path));
}

ReleaseDraft draft_release(const std::vector<std::string>& tables, const Control& control) {
  const fb::Run run(control);
  fb::Draft draft = fb::draft_release(tables, run);
  ReleaseDraft result{std::move(draft.text), std::move(draft.questions), std::nullopt};
  if (draft.facts) result.source = make_source(fb::Source(std::move(*draft.facts)));
  return result;
}

std::string save_draft(const ReleaseDraft& draft) {
  std::string path = "release.toml";
  std::error_code error;
  for (int number = 2; std::filesystem::exists(std::filesystem::symlink_status(path, error)); ++number)
    path = fmt::format("release-{}.toml", number);
  fb::write_file(path, draft.text);
  return path;
}

std::string_view name_of(Safety verdict) { return fb::safety_name(verdict); }
std::string_view name_of(Exposure kind) { return fb::exposure_name(kind); }

void write_findings(const Audit& audit, Sink& sink, Format format) {
  fb::write_finding_records(audit, sink, format);
}

}  // namespace freqbound
