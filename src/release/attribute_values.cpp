#include "release/attribute_values.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/errors.h"
#include "base/sort_distinct.h"
#include "io/escape.h"
#include "release/bands.h"

namespace fb {
namespace {

using Set = AttributeValues::Set;

constexpr std::size_t kDeepestNesting = 50;
constexpr std::size_t kMostBands = 5000;

class Reconciler {
 public:
  Reconciler(const std::string& attribute, std::span<const AxisUse> uses, const ReleaseSpec& release)
      : uses_(uses), release_(release), result_{attribute} {}

  AttributeValues run() && {
    gather_labels();
    read_bands();
    gather_indented_parts();
    cut_bands();
    for (const auto& [text, label] : labels_) {
      if (label.parts.empty() && !label.band) add_value(text);
    }
    for (const auto& [text, label] : labels_) resolve(text, 0);
    return std::move(result_);
  }

 private:
  struct Known {
    std::string place;
    std::vector<std::string> parts{};
    std::optional<Band> band{};
    bool declared_group = false;
  };

  void gather_labels() {
    for (const AxisUse& use : uses_) {
      for (const LabelledTable::Label& label : use.axis->labels) {
        if (!label.total) labels_.try_emplace(label.text, Known{label.place});
      }
    }
    if (const auto listed = release_.values.find(result_.name); listed != release_.values.end()) {
      for (const std::string& value : listed->second) labels_.try_emplace(value, Known{release_.name});
    }
    const auto groups = release_.groups.find(result_.name);
    if (groups == release_.groups.end()) return;
    for (const auto& [whole, parts] : groups->second) {
      for (const std::string& part : parts) labels_.try_emplace(part, Known{release_.name});
      Known& known = labels_.try_emplace(whole, Known{release_.name}).first->second;
      known.parts = parts;
      known.declared_group = true;
    }
  }

  [[nodiscard]] bool tables_agree() const {
    return std::ranges::all_of(uses_, [&](const AxisUse& use) {
      return static_cast<std::size_t>(
                 std::ranges::count(use.axis->labels, false, &LabelledTable::Label::total)) == labels_.size();
    });
  }

  // The bands of one table settle each other's doubtful ends. False if some overlap without nesting.
  bool fit_together(const AxisUse& use, bool must) {
    std::vector<std::pair<const LabelledTable::Label*, Band*>> bands;
    for (const LabelledTable::Label& label : use.axis->labels) {
      std::optional<Band>* band = label.total ? nullptr : &labels_.at(label.text).band;
      if (band != nullptr && *band) bands.emplace_back(&label, &**band);
    }
    for (const auto& [label, band] : bands) {
      const bool upward = band->last == Band::kEndless;
      const auto meets = [&, own = band](std::int64_t gap) {
        return std::ranges::any_of(bands, [&](const auto& other) {
          return upward ? other.second->last + gap == own->first : other.second->first == own->last + gap;
        });
      };
      if (!band->end_in_doubt) continue;
      band->end_in_doubt = !meets(1) && !meets(2);
      if (!meets(1) && meets(2)) upward ? --band->first : ++band->last;
    }
    for (const auto& [label, band] : bands) {
      for (const auto& [other_label, other] : bands) {
        if (band->unit != other->unit || band->first >= other->first || band->last < other->first ||
            band->last >= other->last)
          continue;
        if (band->last != other->first) continue;
        if (!must) return false;
        fail(
            "{}: {} and {} both have {}, so they cannot be laid over the bands of other tables. Write bands "
            "of whole numbers "
            "that do not meet, as in rename = {{ {} = {} }}, in {}",
            other_label->place, excerpt(label->text), excerpt(other_label->text), band->last,
            toml_string(label->text), toml_string(Band{band->first, band->last - 1, band->unit}.text()),
            use.table->spec->entry);
      }
    }
    return true;
  }

  [[nodiscard]] bool bands_overlap() const {
    std::vector<const Band*> bands;
    for (const auto& [text, label] : labels_) {
      if (label.band) bands.push_back(&*label.band);
    }
    std::ranges::sort(bands, {}, [](const Band* band) { return std::tie(band->unit, band->first); });
    return std::ranges::adjacent_find(bands, [](const Band* a, const Band* b) {
             return a->unit == b->unit && b->first <= a->last;
           }) != bands.end();
  }

  // Labels are read as bands only where that matters: where two of them overlap.
  void read_bands() {
    for (auto& [text, label] : labels_) {
      if (!release_.explains(result_.name, text) || label.place == release_.name)
        label.band = label.declared_group ? std::nullopt : parse_band(text);
    }
    const auto bands = static_cast<std::size_t>(
        std::ranges::count_if(labels_, [](const auto& entry) { return entry.second.band.has_value(); }));
    bool banded = bands <= kMostBands || bands_overlap();
    if (banded && bands > kMostBands)
      fail("{}: {} has more than {} bands that overlap", release_.name, excerpt(result_.name), kMostBands);
    for (const AxisUse& use : uses_) banded = banded && fit_together(use, !tables_agree());
    banded = banded && bands_overlap();
    std::optional<std::string> unit;
    for (auto& [text, label] : labels_) {
      if (!banded) label.band.reset();
      if (!banded || release_.explains(result_.name, text) ||
          text.find_first_of("0123456789") == std::string::npos)
        continue;
      if (!unit && label.band) unit = label.band->unit;
      if (!label.band || label.band->end_in_doubt || label.band->unit != unit) {
        fail(
            "{}: the bands of {} overlap, and it is not clear which whole numbers {} stands for. Say so with "
            "a line such as "
            "rename = {{ {} = \"16-24\" }} in its [[table]]",
            label.place, excerpt(result_.name), excerpt(text), toml_string(text));
      }
    }
  }

  void gather_indented_parts() {
    // A full list of parts goes first, since "of which" needs a rest only if there is none.
    for (const bool partly : {false, true}) {
      StringMap<std::set<std::string>> wholes;
      for (const AxisUse& use : uses_) {
        for (const LabelledTable::Label& label : use.axis->labels) {
          if (label.parts.empty() || label.partly != partly) continue;
          std::set<std::string> parts;
          for (const std::uint32_t part : label.parts) parts.insert(use.axis->labels[part].text);
          if (label.total && partly && tables_agree())
            labels_.try_emplace("rest of " + label.text, Known{label.place});
          if (!label.total) take_parts(label, parts, wholes[label.text]);
        }
      }
      for (const auto& [text, parts] : wholes) {
        if (parts.empty()) continue;
        std::vector<std::string> list(parts.begin(), parts.end());
        if (partly) labels_.try_emplace(list.emplace_back("rest of " + text), Known{labels_.at(text).place});
        labels_.at(text).parts = std::move(list);
      }
    }
  }

  void take_parts(const LabelledTable::Label& label, const std::set<std::string>& parts,
                  std::set<std::string>& so_far) const {
    const Known& known = labels_.at(label.text);
    if (known.declared_group || (known.band && std::ranges::all_of(parts, [&](const std::string& part) {
                                   return labels_.at(part).band.has_value();
                                 })))
      return;
    const bool listed = !known.parts.empty();
    if (listed ? !std::ranges::includes(known.parts, parts)
               : !label.partly && !so_far.empty() && so_far != parts) {
      fail(
          "{}: {} has other parts here than in another table. List them all at the end of {}, under "
          "[groups.{}], as {} = [\"A\", \"B\"]",
          label.place, excerpt(label.text), release_.name, toml_key(result_.name), toml_string(label.text));
    }
    if (!listed) so_far.insert(parts.begin(), parts.end());
  }

  std::uint32_t add_value(const std::string& text) {
    const auto number = static_cast<std::uint32_t>(result_.values.size());
    result_.values.push_back(text);
    result_.sets[text] = {number};
    return number;
  }

  void cut_bands() {
    // By the number at which it happens: how many more bands begin than end.
    std::map<std::int64_t, int> changes;
    std::map<std::pair<std::int64_t, std::int64_t>, std::string> printed;
    std::string unit;
    for (auto& [text, label] : labels_) {
      if (!label.parts.empty()) label.band.reset();
      if (!label.band) continue;
      ++changes[label.band->first];
      --changes[label.band->last + 1];
      printed.try_emplace({label.band->first, label.band->last}, text);
      unit = label.band->unit;
    }
    int open = 0;
    for (auto change = changes.begin(); change != changes.end(); ++change) {
      open += change->second;
      if (open == 0) continue;
      const Band piece{change->first, std::next(change)->first - 1, unit};
      const auto name = printed.find({piece.first, piece.last});
      result_.bands.push_back(add_value(name == printed.end() ? piece.text() : name->second));
      starts_.push_back(piece.first);
    }
  }

  Set resolve(const std::string& text, std::size_t depth) {
    if (const auto done = result_.sets.find(text); done != result_.sets.end()) return done->second;
    const Known& label = labels_.at(text);
    if (depth > kDeepestNesting)
      fail("{}: {} is a part of itself, or nested more than {} deep", label.place, excerpt(text),
           kDeepestNesting);
    Set set;
    for (std::size_t k = 0; label.band && k < starts_.size(); ++k) {
      if (starts_[k] >= label.band->first && starts_[k] <= label.band->last) set.push_back(result_.bands[k]);
    }
    for (const std::string& part : label.parts)
      std::ranges::copy(resolve(part, depth + 1), std::back_inserter(set));
    sort_distinct(set);
    return result_.sets[text] = std::move(set);
  }

  std::span<const AxisUse> uses_;
  const ReleaseSpec& release_;
  StringMap<Known> labels_;
  // The first number of each of result_.bands.
  std::vector<std::int64_t> starts_;
  AttributeValues result_;
};

}  // namespace

Set AttributeValues::covered_by(const LabelledTable::Axis& axis) const {
  Set covered;
  for (const LabelledTable::Label& label : axis.labels) {
    if (!label.total) std::ranges::copy(sets.at(label.text), std::back_inserter(covered));
  }
  sort_distinct(covered);
  return covered;
}

void AttributeValues::mark_finest(LabelledTable::Axis& axis) const {
  std::vector<LabelledTable::Label*> labels;
  for (LabelledTable::Label& label : axis.labels) {
    if (!label.total) labels.push_back(&label);
  }
  // A label with only some of its parts goes before them.
  std::ranges::stable_sort(
      labels, {}, [&](const auto* label) { return label->partly ? 0 : sets.at(label->text).size(); });
  std::vector<bool> covered(values.size());
  for (LabelledTable::Label* label : labels) {
    const Set& set = sets.at(label->text);
    label->finest = std::ranges::none_of(set, [&](std::uint32_t value) { return covered[value]; });
    if (!label->finest) continue;
    for (const std::uint32_t value : set) covered[value] = true;
  }
}

AttributeValues reconcile_labels(const std::string& attribute, std::span<const AxisUse> uses,
                                 const ReleaseSpec& release) {
  return Reconciler(attribute, uses, release).run();
}

}  // namespace fb
