#include "release/workbook_parts.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <set>

#include "base/errors.h"
#include "base/text.h"
#include "io/escape.h"
#include "release/chart_caches.h"
#include "release/formula_figures.h"
#include "release/stray_figures.h"
#include "release/tokens.h"

namespace fb {
namespace {

bool among(std::string_view word, std::string_view words) {
  return std::ranges::any_of(std::views::split(words, ' '),
                             [&](auto one) { return std::string_view(one) == word; });
}

// Kinds of part, by their outermost element. A part's own name says nothing for certain.
constexpr std::string_view kHarmless =
    // Structure and looks.
    "Types Relationships theme themeOverride calcChain chartStyle colorStyle chartsheet metadata styleDef "
    "colorsDef layoutDef FeaturePropertyBags formControlPr slicers timelines namedSheetViews "
    "richValueRels rvStructures rvTypesInfo "
    // These only lay out or fetch what a cache or a sheet holds.
    "pivotTableDefinition slicerCacheDefinition timelineCacheDefinition queryTable connections "
    // People, add-ins, and the labels of document stores.
    "personList users taskpanes webextension labelList sisl datastoreItem contentTypeSchema FormTemplates "
    "properties SharedContentType Receivers LongProperties customXsn";

struct PartKind {
  std::string_view roots;
  std::string_view what;
  std::string_view elements;
};

// Parts that people write in, with the elements that hold their text.
constexpr std::array<PartKind, 6> kSearched{{
    {"comments ThreadedComments", "comment", "t text"},
    {"wsDr userShapes dataModel drawing", "text box", "t"},
    {"xml", "text box", "font div textbox"},
    {"chartSpace", "chart", "t oddHeader oddFooter"},
    {"table", "table", "calculatedColumnFormula totalsRowFormula"},
    {"coreProperties Properties", "document properties",
     "title subject description keywords category lpwstr i4 r8"},
}};

// Parts that are a copy of data: any of these elements holds some.
constexpr std::array<PartKind, 2> kCaches{{
    {"pivotCacheDefinition pivotCacheRecords", "pivot cache", "r n s d"},
    {"externalLink", "external link", "v val"},
}};

// Programs keep numbers of their own among a file's properties.
bool is_program_property(std::string_view name) {
  return std::ranges::any_of(std::array{"_", "MSIP_", "xd_", "display_", "KSO", "bj", "Objective-"},
                             [&](const char* start) { return name.starts_with(start); }) ||
         among(name, "AppVersion DocSecurity Order ContentTypeId ICV TaxCatchAll SharedWithUsers");
}

// Finds the cells whose middle a shape covers, taking them to be of the usual size.
class AnchorReader {
 public:
  void open(std::string_view name) {
    if (name.ends_with("Anchor")) *this = {};
    if (name == "from" || name == "to") corner_ = name == "from" ? 0 : 1;
    in_outline_ = in_outline_ || name == "ln" || name == "txBody" || name == "extLst";
    opaque_ = (opaque_ || name == "sp" || name == "pic") && (name != "noFill" || in_outline_);
  }

  // At the end of an opaque shape: the cells that it covers.
  std::optional<Area> close(std::string_view name, std::string_view content) {
    // In English Metric Units.
    constexpr std::size_t kHalfWidth = 304'800;
    constexpr std::size_t kHalfHeight = 95'250;
    Address& corner = corners_.at(corner_);
    const auto number =
        static_cast<std::int32_t>(std::min<std::size_t>(whole_number(content, 0), kMaxSheetRows));
    if (name == "col") corner.column = number;
    if (name == "row") corner.row = number;
    if (name == "colOff" && std::cmp_greater(number, kHalfWidth)) ++corner.column;
    if (name == "rowOff" && std::cmp_greater(number, kHalfHeight)) ++corner.row;
    if (name != "twoCellAnchor" || !opaque_) return std::nullopt;
    return Area{corners_[0], corners_[1] - Address{1, 1}};
  }

 private:
  std::array<Address, 2> corners_{};
  std::size_t corner_ = 0;
  bool opaque_ = false;
  bool in_outline_ = false;
};

class PartsAccount {
 public:
  PartsAccount(Workbook& book, std::span<const SheetAccount> sheets, Ledger& ledger)
      : book_(book), package_(book.package()), sheets_(sheets), ledger_(ledger) {}

  void account(std::vector<std::string>& assumptions) {
    std::set<std::string> read(std::from_range, book_.own_parts());
    for (const SheetAccount& sheet : sheets_) {
      read.insert(sheet.sheet->part);
      for (const Package::Link& link : package_.links(sheet.sheet->part)) owners_.emplace(link.part, &sheet);
    }
    for (const std::string& part : package_.archive().repeated())
      add_part(part, "it has two parts of this name, and only one is shown");
    for (const std::string& part : package_.archive().members()) {
      if (!read.contains(part)) account_for(part);
    }
    if (pictures_ > 0)
      assumptions.push_back(fmt::format("{}: no count can be read from its {}", package_.name(),
                                        counted(pictures_, "picture")));
  }

 private:
  void add(std::string where, std::string why, const std::string& key, const SheetAccount* owner = nullptr) {
    Ledger& ledger = owner != nullptr ? *owner->ledger : ledger_;
    if (reported_.emplace(&ledger, key).second)
      ledger.add({LooseEnd::Kind::unused, std::move(where), std::move(why), key});
  }
  void add_part(const std::string& part, std::string why) {
    add(fmt::format("{}, part {}", package_.name(), excerpt(part)), std::move(why),
        "part " + part.substr(part.rfind('/') + 1));
  }

  void account_for(const std::string& part) {
    const std::string start(package_.archive().open(part)->peek(8));
    // Excel fills the space of a part that it has dropped, and keeps a printer's settings as they come.
    if (start.empty() || part.starts_with("[trash]/") || part.contains("printersettings/")) return;
    if (start.starts_with("\x89PNG") || start.starts_with("\xFF\xD8\xFF") || start.starts_with("GIF8")) {
      pictures_ += part.starts_with("docprops/") ? 0 : 1;
      return;
    }
    try {
      search(part);
    } catch (const InputError&) {
      add_part(part, "this is an embedded file, or some other part that cannot be searched for figures");
    }
  }

  void search(const std::string& part) {
    const auto owner = owners_.find(part);
    owner_ = owner == owners_.end() ? nullptr : owner->second;
    part_ = part;
    root_.clear();
    searched_ = nullptr;
    cache_ = nullptr;
    cell_.reset();
    typed_ = false;
    text_.clear();
    package_.read(part, {[&](const XmlElement& element) { open(element); },
                         [&](std::string_view name, std::string_view content) { close(name, content); }});
    if (root_ == "chartSpace") account_for_chart(part, chart_key(), book_, sheets_, ledger_);
  }

  void open(const XmlElement& element) {
    if (root_.empty()) {
      root_ = element.name;
      const auto has_root = [&](const auto& kind) { return among(root_, kind.roots); };
      if (const auto* kind = std::ranges::find_if(kSearched, has_root); kind != kSearched.end())
        searched_ = kind;
      if (const auto* kind = std::ranges::find_if(kCaches, has_root); kind != kCaches.end()) cache_ = kind;
      if (searched_ == nullptr && cache_ == nullptr && !among(root_, kHarmless))
        add_part(part_, fmt::format("this part, {}, is of a kind that cannot be searched for figures",
                                    excerpt(root_)));
    }
    if (cache_ != nullptr && among(element.name, cache_->elements))
      add(package_.name(), fmt::format("its {} keeps a copy of the data behind it", cache_->what),
          std::string(cache_->what));
    if (searched_ == nullptr) return;
    if (element.name == "comment" || element.name == "threadedComment")
      cell_ = parse_area(element["ref"]).transform([](Area area) { return area.first; });
    if (element.name == "property") typed_ = !is_program_property(element["name"]);
    if (root_ == "wsDr") anchor_.open(element.name);
    for (const char* attribute : {"descr", "title", "altText", "altTextSummary"}) check(element[attribute]);
    if (element.name == "filter") check(element["val"]);
  }

  void close(std::string_view name, std::string_view content) {
    if (searched_ == nullptr) return;
    if (root_ == "table" && among(name, searched_->elements)) {
      if (spells_out_count(content)) report(content);
    } else if (among(name, searched_->elements) && (root_ != "Properties" || typed_)) {
      text_ += string_cell_text(content);
    }
    const bool run = name == "t" || name == "font";
    if (!text_.empty() && (name == "p" || (!run && among(name, searched_->elements))))
      check(name.starts_with("odd") ? without_page_codes(std::exchange(text_, {}))
                                    : std::exchange(text_, {}));
    if (const std::optional<Area> covered = root_ == "wsDr" ? anchor_.close(name, content) : std::nullopt)
      check_cover(*covered);
  }

  void check(std::string_view text) {
    if (!cell_) {
      if (could_be_count(text)) report(text);
      return;
    }
    // A comment is no footnote, so a number at its start is not a footnote's mark. On a hidden cell, even a
    // bare word may be its count.
    const bool in_words = owner_ != nullptr && owner_->hides(*cell_) && !upper_limit_in(text) &&
                          has_any_word(text, "one two three four five six seven eight nine ten");
    if (in_words || could_be_count(fmt::format("it says, {}", text))) report(text);
  }

  void report(std::string_view text) {
    const std::string why = fmt::format("there is a figure in its {}: {}", searched_->what, excerpt(text));
    if (owner_ != nullptr && cell_)
      return add(owner_->place(*cell_), why, "comment on " + cell_name(*cell_), owner_);
    add(owner_ != nullptr ? owner_->name : package_.name(), why,
        root_ == "chartSpace" ? chart_key() : std::string(searched_->what), owner_);
  }

  void check_cover(Area area) {
    if (owner_ == nullptr) return;
    for (auto figure = owner_->figures.lower_bound(area.first);
         figure != owner_->figures.end() && figure->first <= area.last; ++figure) {
      if (area.contains(figure->first) && !figure->second.hidden)
        return add(owner_->place(figure->first), "a shape lies over its figure, which is still in the file",
                   "shapes", owner_);
    }
  }

  // "chart 2" for xl/charts/chart2.xml.
  [[nodiscard]] std::string chart_key() const {
    std::string stem = part_.substr(part_.rfind('/') + 1);
    stem = stem.substr(0, stem.find('.'));
    return "chart " + stem.substr(stem.starts_with("chart") ? std::string_view("chart").size() : 0);
  }

  Workbook& book_;
  Package& package_;
  std::span<const SheetAccount> sheets_;
  Ledger& ledger_;
  // The sheet that links to each part.
  std::map<std::string, const SheetAccount*> owners_;
  std::set<std::pair<const Ledger*, std::string>> reported_;
  std::size_t pictures_ = 0;

  // Of the part that is being read.
  std::string part_;
  std::string root_;
  const SheetAccount* owner_ = nullptr;
  const PartKind* searched_ = nullptr;
  const PartKind* cache_ = nullptr;
  std::optional<Address> cell_;
  std::string text_;
  bool typed_ = false;
  AnchorReader anchor_;
};

}  // namespace

void account_for_parts(Workbook& book, std::span<const SheetAccount> sheets, Ledger& ledger,
                       std::vector<std::string>& assumptions) {
  PartsAccount(book, sheets, ledger).account(assumptions);
}

}  // namespace fb
