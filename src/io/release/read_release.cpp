#include "io/release/read_release.h"

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "io/escape.h"
#include "io/facts_file.h"
#include "io/release/assumptions.h"
#include "io/release/doubts.h"
#include "io/release/loose_ends.h"
#include "io/release/value_groups.h"
#include "io/release/wording.h"

namespace fb {
namespace {

using Entry = LabelledTable::Entry;

// Turns the entries of one table into facts.
class TableFacts {
 public:
  TableFacts(const LabelledTable& table, const PrintedTable& printed,
             const StringMap<AttributeValues>& attributes, std::optional<Formula> where, Facts& facts)
      : table_(table),
        spec_(*table.spec),
        printed_(printed),
        file_(std::make_shared<std::string>(printed.name)),
        where_(std::move(where)),
        facts_(facts.facts) {
    for (const LabelledTable::Axis& axis : table.axes) {
      const std::uint32_t attribute = facts.schema.find(axis.attribute).value_or(0);
      std::vector<Formula>& formulae = formulae_.emplace_back();
      std::vector<std::uint32_t>& finest = finest_.emplace_back();
      for (const LabelledTable::Label& label : axis.labels) {
        if (!label.total && label.parts.empty())
          finest.push_back(static_cast<std::uint32_t>(formulae.size()));
        formulae.push_back(
            label.total ? Formula() : one_of(attribute, attributes.at(axis.attribute).sets.at(label.text)));
      }
    }
  }

  void add_entries(const Run& run) {
    const std::vector<bool> base = table_.percent_decimals ? percent_base() : std::vector<bool>();
    for (std::uint32_t cell = 0; cell < table_.entries.size(); ++cell) {
      run.throw_if_stopped();
      const Entry& entry = table_.entries[cell];
      if (!entry.count) continue;
      const Origin origin{file_, entry.line, fmt::format("{} ({})", entry.place, table_.describe(entry)),
                          &printed_, cell};
      const Formula formula = formula_of(entry.labels, {});
      facts_.push_back({{{{1, formula}}}, *entry.count, false, origin});
      if (entry.share) add_share(formula, formula_of(entry.labels, base), *entry.share, origin);
    }
  }

  // Returns how many combinations of labels have no figure.
  std::size_t add_unlisted(const Run& run) {
    constexpr double kMostCombinations = 5e6;
    double combinations = 1;
    for (const std::vector<std::uint32_t>& finest : finest_)
      combinations *= static_cast<double>(finest.size());
    std::set<std::vector<std::uint32_t>> listed;
    for (const Entry& entry : table_.entries) {
      if (std::ranges::equal(finest_, entry.labels, [](const auto& finest, std::uint32_t label) {
            return std::ranges::binary_search(finest, label);
          }))
        listed.insert(entry.labels);
    }
    const auto unlisted = static_cast<std::size_t>(std::min(combinations, 1e18)) - listed.size();
    if (unlisted > 0 && !spec_.missing) {
      run.warn(fmt::format(
          "{}: {} of labels with no row may hold any count; if they are empty, add missing = \"0\" to {}",
          printed_.name, counted(unlisted, "combination"), spec_.entry));
    }
    if (unlisted == 0 || !spec_.missing || (spec_.missing->lower == 0 && !spec_.missing->upper))
      return unlisted;
    if (combinations > kMostCombinations)
      fail("{}: missing can fill in at most {} cells", spec_.entry, kMostCombinations);
    std::vector<std::uint32_t> labels(finest_.size());
    for (std::size_t number = 0; number < static_cast<std::size_t>(combinations); ++number) {
      run.throw_if_stopped();
      for (std::size_t axis = 0, rest = number; axis < labels.size(); rest /= finest_[axis++].size())
        labels[axis] = finest_[axis][rest % finest_[axis].size()];
      if (listed.contains(labels)) continue;
      facts_.push_back(
          {{{{1, formula_of(labels, {})}}},
           *spec_.missing,
           false,
           {file_, 0, fmt::format("{}, no row ({})", printed_.name, table_.describe({labels, ""})), &printed_,
            PrintedTable::kNoCell}});
    }
    return unlisted;
  }

 private:
  // Only of the axes that are `kept`, unless that is empty.
  [[nodiscard]] Formula formula_of(const std::vector<std::uint32_t>& labels,
                                   const std::vector<bool>& kept) const {
    std::vector<Formula> parts;
    if (where_) parts.push_back(*where_);
    for (std::size_t axis = 0; axis < labels.size(); ++axis) {
      const Formula& part = formulae_[axis][labels[axis]];
      if (!part.is_true() && (kept.empty() || kept[axis])) parts.push_back(part);
    }
    return Formula::combine(Formula::Op::all, parts);
  }

  // By axis: whether a cell shares its label with all that it is a percentage of.
  [[nodiscard]] std::vector<bool> percent_base() const {
    if (spec_.columns.empty() && table_.axes.size() > 1 &&
        (spec_.percent_of == "row" || spec_.percent_of == "column")) {
      fail(
          "{}: in a long table, name the attributes within which the percentages add up to 100, as in "
          "percent_of = [{}]",
          spec_.entry, toml_string(spec_.rows[0]));
    }
    std::vector<bool> kept;
    for (const LabelledTable::Axis& axis : table_.axes) {
      kept.push_back(spec_.percent_of == (axis.across ? "column" : "row") ||
                     std::ranges::count(spec_.percent_within, axis.attribute) != 0);
    }
    for (const std::string& attribute : spec_.percent_within) {
      if (std::ranges::count(table_.axes, attribute, &LabelledTable::Axis::attribute) == 0)
        fail("{}: percent_of names {}, which is not an attribute of this table", spec_.entry,
             excerpt(attribute));
    }
    return kept;
  }

  void add_share(const Formula& formula, const Formula& base, const Range& share, Origin origin) {
    if (formula == base) return;
    origin.label += ", as a percentage";
    if (share.lower != 0) return facts_.push_back({{{{1, formula}}, base}, share, true, std::move(origin)});
    // 0% is also printed where the base is empty, which a rate would rule out.
    facts_.push_back({{{{1, formula}, {-share.upper.value_or(1), base}}, std::nullopt, true},
                      {std::nullopt, 0},
                      false,
                      std::move(origin)});
  }

  const LabelledTable& table_;
  const TableSpec& spec_;
  const PrintedTable& printed_;
  std::shared_ptr<const std::string> file_;
  std::optional<Formula> where_;
  std::vector<Fact>& facts_;
  // By axis: the formula of each label, and the labels that have no parts.
  std::vector<std::vector<Formula>> formulae_;
  std::vector<std::vector<std::uint32_t>> finest_;
};

class ReleaseReader {
 public:
  ReleaseReader(const ReleaseSpec& spec, const Run& run) : spec_(spec), run_(run) {}

  Facts read() && {
    for (const TableSpec& table : spec_.tables) tables_.push_back(read_table(spec_, table, run_));
    name_tables_apart();
    read_attributes();
    for (const auto& [line, text] : spec_.facts) add_stated_fact(line, text);
    // The facts point at the tables, which must not move.
    release_->tables.reserve(tables_.size());
    for (LabelledTable& table : tables_) {
      const PrintedTable& printed = release_->tables.emplace_back(table.printed);
      TableFacts maker(table, printed, attributes_, population_of(*table.spec), facts_);
      maker.add_entries(run_);
      state_assumptions(table, maker.add_unlisted(run_), release_->assumptions);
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
