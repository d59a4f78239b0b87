#include "release/read_release.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "io/escape.h"
#include "io/facts_file.h"
#include "release/assumptions.h"
#include "release/blocks.h"
#include "release/doubts.h"
#include "release/label_figures.h"
#include "release/loose_ends.h"
#include "release/read_table.h"
#include "release/stated_rules.h"
#include "release/subtotals.h"
#include "release/table_facts.h"
#include "release/unread_cells.h"
#include "release/value_groups.h"
#include "release/wording.h"
#include "release/workbook_ledger.h"

namespace fb {
namespace {

class ReleaseReader {
 public:
  ReleaseReader(const ReleaseSpec& spec, const Run& run) : spec_(spec), run_(run) {}

  Facts read() && {
    for (const TableSpec& table : spec_.tables) tables_.push_back(read_table(spec_, table, run_));
    name_tables_apart();
    account_for_workbooks(tables_, release_->assumptions, run_);
    read_attributes();
    for (LabelledTable& table : tables_) {
      for (std::size_t axis = 0; axis < table.axes.size(); ++axis)
        question_subtotals(table, axis, spec_, run_);
      question_repeated_counting(table, run_);
      question_declared_rules(table);
      read_label_figures(table);
    }
    account_for_unread_cells(tables_, run_);
    for (const auto& [line, text] : spec_.facts) add_stated_fact(line, text);
    // The facts point at the tables, which must not move.
    release_->tables.reserve(tables_.size());
    for (LabelledTable& table : tables_) {
      const PrintedTable& printed = release_->tables.emplace_back(table.printed);
      const std::size_t unlisted =
          add_table_facts(table, printed, attributes_, population_of(*table.spec), facts_, run_);
      state_assumptions(table, unlisted, release_->assumptions);
    }
    settle_loose_ends(tables_, *release_);
    facts_.release = std::move(release_);
    return std::move(facts_);
  }

 private:
  // One file may hold several tables.
  void name_tables_apart() {
    StringMap<std::size_t> uses;
    for (LabelledTable& table : tables_) {
      if (const std::size_t use = ++uses[table.printed.name]; use > 1)
        table.printed.name += fmt::format(" ({})", use);
    }
  }

  void read_attributes() {
    StringMap<std::vector<AxisUse>> uses;
    for (const LabelledTable& table : tables_) {
      for (const LabelledTable::Axis& axis : table.axes) uses[axis.attribute].push_back({&table, &axis});
    }
    for (const auto& [name, values] : spec_.values) uses[name];
    for (const auto& [name, groups] : spec_.groups) {
      if (!uses.contains(name)) fail("{}: groups names {}, which no table has", spec_.name, excerpt(name));
    }
    StringMap<std::string> by_folded_name;
    for (const auto& [name, axes] : uses) {
      const std::string& first = by_folded_name.try_emplace(likeness_key(name), name).first->second;
      if (first != name)
        fail("{}: the attributes {} and {} nearly match; spell them alike, or further apart", spec_.name,
             excerpt(first), excerpt(name));
      const AttributeValues& attribute = attributes_[name] = reconcile_labels(name, axes, spec_);
      if (attribute.values.empty()) continue;
      for (LabelledTable& table : tables_) {
        const auto axis = std::ranges::find(table.axes, name, &LabelledTable::Axis::attribute);
        if (axis != table.axes.end()) attribute.mark_finest(*axis);
      }
      refuse_doubtful_labels(attribute, axes, spec_, run_);
      facts_.schema.add({name, Attribute::Kind::closed, attribute.values});
      add_value_groups(attribute, axes, *release_, run_);
      state_assumptions(attribute, axes, release_->assumptions);
    }
  }

  Formula meaning_of(const Name& name) {
    vet_attribute(name);
    const ValueGroup* group = name.value ? release_->find_group(name.attribute, *name.value) : nullptr;
    return group != nullptr ? group->formula(facts_.schema) : Formula(introduce(facts_.schema, name));
  }

  std::optional<Formula> population_of(const TableSpec& table) {
    if (table.where.empty()) return std::nullopt;
    try {
      ParsedQuantity parsed = parse_quantity(table.where);
      if (parsed.quantity.linear || parsed.quantity.condition)
        fail("it must be a formula, such as area=West");
      substitute(parsed.quantity, [&](Atom atom) { return meaning_of(parsed.names[atom.attribute]); });
      return std::move(parsed.quantity.terms[0].formula);
    } catch (const InputError& error) {
      fail("the where of {}: {}", table.entry, error.what());
    }
  }

  // A new attribute is allowed, but a slip that makes one would silently unlink the tables.
  void vet_attribute(const Name& name) {
    if (facts_.schema.find(name.attribute)) return;
    const std::string key = likeness_key(name.attribute);
    const std::string shown = quoted_name(name.attribute);
    for (const auto& [known, values] : attributes_) {
      if (likeness_key(known) == key || (name.value && values.sets.contains(*name.value) &&
                                         !nearest_names(name.attribute, {known}).empty()))
        fail("unknown name {}; did you mean {}?", shown, quoted_name(known));
      if (name.value) continue;
      for (const auto& [label, set] : values.sets) {
        if (likeness_key(label) == key)
          fail("unknown name {}; did you mean {}={}?", shown, quoted_name(known), quoted_name(label));
      }
    }
    release_->assumptions.push_back(shown + " is an attribute of its own, which no table breaks down");
  }

  void add_stated_fact(std::uint32_t line, const std::string& text) {
    Facts stated = parse_facts(text, spec_.name, run_, line);
    if (stated.facts.empty())
      fail("{}, line {}: list an attribute's values as values.NAME = [\"A\", \"B\"]", spec_.name, line);
    for (Fact& fact : stated.facts) {
      try {
        substitute(fact.quantity, [&](Atom atom) {
          const Attribute& attribute = stated.schema[atom.attribute];
          const Name name{attribute.name, attribute.categorical()
                                              ? std::optional(attribute.values[atom.value])
                                              : std::nullopt};
          return meaning_of(name);
        });
      } catch (const InputError& error) {
        fail("{}, line {}: {}", spec_.name, line, error.what());
      }
      facts_.facts.push_back(std::move(fact));
    }
    release_->assumptions.push_back("a reader also knows " + text);
  }

  const ReleaseSpec& spec_;
  const Run& run_;
  std::vector<LabelledTable> tables_;
  StringMap<AttributeValues> attributes_;
  std::shared_ptr<Release> release_ = std::make_shared<Release>();
  Facts facts_;
};

}  // namespace

Facts read_release(const ReleaseSpec& spec, const Run& run) {
  Facts facts = ReleaseReader(spec, run).read();
  for (const std::string& question : facts.release->questions) run.warn(question);
  return facts;
}

}  // namespace fb
