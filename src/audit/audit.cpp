#include "audit/audit.h"

#include <algorithm>
#include <utility>

#include "audit/arguments.h"
#include "audit/search.h"
#include "audit/uniform.h"
#include "audit/withholding.h"
#include "base/errors.h"
#include "base/text.h"
#include "bound/solve.h"

namespace fb {
namespace {

using freqbound::Finding;

std::uint32_t attribute_named(const Schema& schema, std::string_view name) {
  if (const auto exact = schema.find(name)) return *exact;
  name = trim(name);
  if (name.size() > 2 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
  if (const auto unquoted = schema.find(name)) return *unquoted;
  fail("--by: {}", unknown_name_message(schema, {std::string(name)}));
}

std::vector<std::uint32_t> attributes_named(const Schema& schema, const std::vector<std::string>& names) {
  std::vector<std::uint32_t> attributes;
  for (const std::string& name : names) {
    const std::uint32_t attribute = attribute_named(schema, name);
    if (std::ranges::count(attributes, attribute) != 0) fail("--by: {} is named twice", quoted_name(name));
    attributes.push_back(attribute);
  }
  return attributes;
}

Finding unnamed_finding(const Examined& examined, std::uint64_t threshold) {
  Finding finding{.tight = examined.extent.tight(),
                  .verdict = judge(examined, threshold),
                  .kind = kind_of(examined, threshold),
                  .hidden = examined.marking.hidden};
  copy_ends(examined.extent, finding);
  return finding;
}

CellFindings examine_printed_cells(const Source& source, const Groups& groups, std::uint64_t threshold,
                                   Prover& prover, const Run& run) {
  std::vector<const Origin*> origins;
  std::vector<Examined> examined;
  for (const Fact& fact : source.facts()) {
    if (fact.origin.table == nullptr || fact.origin.cell == PrintedTable::kNoCell || fact.share ||
        fact.quantity.linear)
      continue;
    origins.push_back(&fact.origin);
    const Formula& formula = fact.quantity.terms[0].formula;
    Group group = groups.labelled(formula).value_or(Group{{}, formula});
    const Marking marking = groups.marking(group);
    examined.push_back({std::move(group), marking});
  }
  Budget budget(run, work_for_each(1, run) / 2);
  Budget for_ends = budget.share(0.75);
  bound_groups(examined, groups, [](const Examined&) { return false; }, prover, for_ends);
  find_shared_values(examined, groups, prover, budget);
  CellFindings cells;
  for (std::size_t k = 0; k < origins.size(); ++k) {
    std::vector<std::optional<Finding>>& own = cells[origins[k]->table];
    own.resize(origins[k]->table->cells.size());
    own[origins[k]->cell] = unnamed_finding(examined[k], threshold);
  }
  return cells;
}

// The cell of a cross-tabulation names its attributes in the order that was asked for.
void order_cell(Finding& finding, const Schema& schema, const std::vector<std::uint32_t>& by) {
  std::ranges::stable_sort(finding.cell, {}, [&](const freqbound::AttributeValue& value) {
    return std::ranges::find(by, value.attribute, [&](std::uint32_t attribute) -> const std::string& {
      return schema[attribute].name;
    });
  });
}

void add_evidence(const Source& source, const Groups& groups, const std::vector<Examined>& listed,
                  const freqbound::AuditOptions& options, std::vector<Finding>& findings, const Run& run) {
  std::vector<const Examined*> exposed;
  std::vector<Finding*> records;
  for (std::size_t k = 0; k < listed.size(); ++k) {
    if (findings[k].verdict != Safety::exposed) continue;
    exposed.push_back(&listed[k]);
    records.push_back(&findings[k]);
  }
  auto without = try_withholding(source, groups, exposed, options.threshold, run);
  for (std::size_t k = 0; k < records.size(); ++k) records[k]->without = std::move(without[k]);
  if (!options.explain && !options.report) return;
  std::vector<std::string> arguments = argue(source, groups, exposed, options.threshold, run);
  for (std::size_t k = 0; k < records.size(); ++k) records[k]->argument = std::move(arguments[k]);
}

}  // namespace

Audited audit_source(const Source& source, const freqbound::AuditOptions& options, const Run& run) {
  if (source.unit() != Unit::count)
    fail("an audit is about counts, and these facts are only shares; add a line such as 'total: 1200'");
  if (options.threshold == 0) fail("the threshold must be at least 1");
  const std::vector<std::uint32_t> by = attributes_named(source.schema(), options.by);
  const Groups groups(source, options.threshold);
  Budget budget(run, work_for_each(1, run));
  // Under a time limit, some is kept for the evidence.
  budget.share_time(options.explain || options.report ? 0.7 : 0.9);
  const std::unique_ptr<Prover> prover = make_prover(source, budget);
  const Searched searched = by.empty()
                                ? search_tabulations(source, groups, options.threshold, *prover, budget)
                                : examine_tabulation(source, groups, by, options.threshold, *prover, budget);
  Audited result;
  freqbound::Audit& audit = result.audit;
  audit.findings.reserve(searched.listed.size());
  for (const Examined& examined : searched.listed) {
    Finding& finding = audit.findings.emplace_back(unnamed_finding(examined, options.threshold));
    groups.name(examined.group, by.empty(), finding);
    order_cell(finding, source.schema(), by);
    for (std::size_t k = 0; k < examined.shares.size() && finding.lower > 0; ++k)
      finding.shares.push_back(groups.value_of(examined.shares[k]));
    audit.exposed += finding.verdict == Safety::exposed ? 1 : 0;
    audit.undecided += finding.verdict == Safety::undecided ? 1 : 0;
  }
  add_evidence(source, groups, searched.listed, options, audit.findings, run);
  if (options.report)
    result.printed_cells = examine_printed_cells(source, groups, options.threshold, *prover, run);

  audit.verdict = audit.exposed > 0                           ? Safety::exposed
                  : audit.undecided > 0 || !searched.finished ? Safety::undecided
                                                              : Safety::safe;
  audit.threshold = options.threshold;
  audit.groups = searched.groups;
  audit.finished = searched.finished;
  audit.searched = searched.account;
  for (const auto& release : source.releases())
    std::ranges::copy(release->assumptions, std::back_inserter(audit.assumptions));
  return result;
}

}  // namespace fb
