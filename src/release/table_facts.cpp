#include "release/table_facts.h"

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "io/escape.h"
#include "release/tokens.h"

namespace fb {
namespace {

using Entry = LabelledTable::Entry;

// Turns the entries of one table into facts.
class TableFacts {
 public:
  TableFacts(LabelledTable& table, const PrintedTable& printed, const StringMap<AttributeValues>& attributes,
             std::optional<Formula> where, Facts& facts)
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
    const Formula counted_in_base = table_.percent_decimals ? without_labels(base) : Formula();
    for (std::uint32_t cell = 0; cell < table_.entries.size(); ++cell) {
      run.throw_if_stopped();
      const Entry& entry = table_.entries[cell];
      if (!entry.count) continue;
      const Origin origin{file_, entry.line, fmt::format("{} ({})", entry.place, table_.describe(entry)),
                          &printed_, cell};
      const Formula formula = formula_of(entry.labels, {});
      facts_.push_back({{{{1, formula}}}, *entry.count, false, origin});
      if (!entry.share) continue;
      const Formula whole = formula_of(entry.labels, base);
      if (formula != whole) {
        const auto within = [&](const Formula& part) {
          return counted_in_base.is_true() ? part : part & counted_in_base;
        };
        add_share(within(formula), within(whole), *entry.share, origin);
      } else if (!entry.share->holds(1) && entry.share->lower != 0) {
        table_.ledger.add({.where = entry.place,
                           .why = "the percentage here is not 100, so it is not of what percent_of says",
                           .name = "percentages of totals"});
      }
    }
  }

  void add_stated_totals() {
    for (const auto& [axis, label, count] : table_.stated_totals) {
      std::vector<bool> kept(table_.axes.size());
      std::vector<std::uint32_t> labels(table_.axes.size());
      kept[axis] = true;
      labels[axis] = label;
      const LabelledTable::Label& own = table_.axes[axis].labels[label];
      facts_.push_back({{{{1, formula_of(labels, kept)}}},
                        {Integer(count), Integer(count)},
                        false,
                        {file_, static_cast<std::uint32_t>((*table_.sheet)[own.row].line),
                         fmt::format("{} ({})", own.place, own.text), &printed_, PrintedTable::kNoCell}});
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

  // The rows that percentages count: those with none of the labels of `percent_without`.
  [[nodiscard]] Formula without_labels(const std::vector<bool>& kept) const {
    if (!spec_.percent_without) refuse_rows_without_percentage(kept);
    std::vector<Formula> parts;
    for (const std::string& text : spec_.percent_without.value_or(std::vector<std::string>())) {
      const std::size_t before = parts.size();
      for (std::size_t axis = 0; axis < kept.size(); ++axis) {
        const std::vector<LabelledTable::Label>& labels = table_.axes[axis].labels;
        const auto label = std::ranges::find(labels, text, &LabelledTable::Label::text);
        if (!kept[axis] && label != labels.end() && !label->total)
          parts.push_back(!formulae_[axis][static_cast<std::size_t>(label - labels.begin())]);
      }
      if (parts.size() == before)
        fail("{}: percent_without names {}, which is not a label that the percentages add up over",
             spec_.entry, excerpt(text));
    }
    return Formula::combine(Formula::Op::all, parts);
  }

  // Missing answers often have a count and no percentage, and are then not in the base.
  void refuse_rows_without_percentage(const std::vector<bool>& kept) const {
    struct Base {
      double counts = 0;
      double least_share = 0;
      const Entry* bare = nullptr;
    };
    std::map<std::vector<std::uint32_t>, Base> bases;
    std::vector<std::set<std::uint32_t>> with_share(kept.size());
    for (const Entry& entry : table_.entries) {
      std::vector<std::uint32_t> key = entry.labels;
      bool finest = true;
      for (std::size_t axis = 0; axis < key.size(); ++axis) {
        if (entry.share) with_share[axis].insert(key[axis]);
        if (!kept[axis]) finest = finest && table_.axes[axis].labels[std::exchange(key[axis], 0)].finest;
      }
      if (!finest) continue;
      Base& base = bases[key];
      base.counts += static_cast<double>(entry.shown.value_or(0));
      base.least_share += entry.share ? entry.share->lower->to_double() : 0;
      if (!entry.share && entry.shown != 0 && (base.bare == nullptr || entry.shown >= base.bare->shown))
        base.bare = &entry;
    }
    for (const auto& [key, base] : bases) {
      for (std::size_t axis = 0; axis < kept.size() && base.bare != nullptr && base.least_share > 0; ++axis) {
        const LabelledTable::Label& label = table_.axes[axis].labels[base.bare->labels[axis]];
        if (kept[axis] || with_share[axis].contains(base.bare->labels[axis])) continue;
        const bool no_room =
            base.least_share > 0.9 &&
            base.least_share + static_cast<double>(base.bare->shown.value_or(0)) / base.counts > 1.01;
        if (!no_room &&
            !has_any_word(label.text, "missing unknown known stated recorded unrecorded answer refused"))
          continue;
        fail(
            "{}: {} has no percentage. If the percentages leave it out of their base, add percent_without = "
            "[{}] to {}; if not, add percent_without = []",
            label.place, excerpt(label.text), toml_string(label.text), spec_.entry);
      }
    }
  }

  void add_share(const Formula& formula, const Formula& base, const Range& share, Origin origin) {
    origin.label += ", as a percentage";
    if (share.lower != 0) return facts_.push_back({{{{1, formula}}, base}, share, true, std::move(origin)});
    // 0% is also printed where the base is empty, which a rate would rule out.
    facts_.push_back({{{{1, formula}, {-share.upper.value_or(1), base}}, std::nullopt, true},
                      {std::nullopt, 0},
                      false,
                      std::move(origin)});
  }

  LabelledTable& table_;
  const TableSpec& spec_;
  const PrintedTable& printed_;
  std::shared_ptr<const std::string> file_;
  std::optional<Formula> where_;
  std::vector<Fact>& facts_;
  // By axis: the formula of each label, and the labels that have no parts.
  std::vector<std::vector<Formula>> formulae_;
  std::vector<std::vector<std::uint32_t>> finest_;
};

}  // namespace

std::size_t add_table_facts(LabelledTable& table, const PrintedTable& printed,
                            const StringMap<AttributeValues>& attributes, std::optional<Formula> where,
                            Facts& facts, const Run& run) {
  TableFacts maker(table, printed, attributes, std::move(where), facts);
  maker.add_entries(run);
  maker.add_stated_totals();
  return maker.add_unlisted(run);
}

}  // namespace fb
