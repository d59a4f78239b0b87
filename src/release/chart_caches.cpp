#include "release/chart_caches.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "io/cells/xlsx_formula.h"
#include "io/escape.h"
#include "release/formula_figures.h"
#include "release/stray_figures.h"

namespace fb {
namespace {

class ChartAccount {
 public:
  ChartAccount(const std::string& key, Workbook& book, std::span<const SheetAccount> sheets, Ledger& ledger)
      : key_(key), book_(book), sheets_(sheets), ledger_(ledger) {}

  void open(const XmlElement& element) {
    const std::string_view name = element.name;
    if (name.ends_with("Ref") || name.ends_with("Lit") || name.ends_with("Dim") || name == "tx") {
      sources_.clear();
      numeric_ = name.starts_with("num");
    }
    if (name == "pt") point_ = element.number("idx");
  }

  void close(std::string_view name, std::string_view content) {
    if (name == "f" || name == "sqref") {
      sources_.clear();
      add_sources(content, true);
      if (spells_out_count(content)) report(content);
    }
    if ((name == "v" || name == "pt") && !trim(content).empty()) check(trim(content));
  }

 private:
  struct Source {
    const SheetAccount* sheet;
    Area area;
  };

  void add_sources(std::string_view formula, bool follow_names) {
    for (const FormulaToken& token : formula_tokens(formula)) {
      if (token.kind != FormulaToken::Kind::name) continue;
      const auto sheet = std::ranges::find(sheets_, book_.find_sheet(token.sheet), &SheetAccount::sheet);
      const std::optional<Area> area = parse_area(token.text);
      if (area && sheet != sheets_.end()) sources_.push_back({&*sheet, *area});
      const auto named =
          std::ranges::find(book_.names(), token.text, [](const auto& entry) { return entry.first; });
      if (follow_names && named != book_.names().end()) add_sources(named->second, false);
    }
  }

  // The cell that the current point was drawn from.
  [[nodiscard]] std::optional<std::pair<const SheetAccount*, Address>> origin() const {
    std::size_t rest = point_;
    for (const auto& [sheet, area] : sources_) {
      const Address size = area.last - area.first + Address{1, 1};
      const auto length = static_cast<std::size_t>(std::max(size.row, size.column));
      if (rest < length) {
        const auto step = static_cast<std::int32_t>(rest);
        return std::pair(sheet, area.first + (size.row >= size.column ? Address{step, 0} : Address{0, step}));
      }
      rest -= length;
    }
    return std::nullopt;
  }

  void check(std::string_view text) {
    const std::optional<double> value = stored_number(text);
    if (numeric_ ? !value : !could_be_count(text)) return;
    if (const auto from = origin()) {
      const auto& [sheet, at] = *from;
      const ViewedCell* cell = sheet->find(at);
      if (cell != nullptr && is_in(*cell, text)) return;
      // A chart takes text and blanks for 0.
      if (value == 0 && (cell == nullptr || !cell->number)) return;
      if (value && sheet->hides(at))
        return sheet->add_left(at, *value, fmt::format("{} keeps its count", key_), key_);
    }
    // Labels in several levels come from a block of cells.
    const bool is_label = !numeric_ && !reported_ && std::ranges::any_of(sources_, [&](const Source& source) {
      return std::ranges::any_of(source.sheet->stored->within(source.area),
                                 [&](const StoredCell& cell) { return trim(cell.value.text) == text; });
    });
    if (!is_label) report(text);
  }

  void report(std::string_view text) {
    if (std::exchange(reported_, true)) return;
    ledger_.add({LooseEnd::Kind::unused, fmt::format("{}, {}", book_.package().name(), key_),
                 fmt::format("it keeps the value {}, which its cells do not hold", excerpt(text)), key_});
  }

  // Programs write a number with 15 digits or with 17.
  static bool is_in(const ViewedCell& cell, std::string_view text) {
    constexpr double kTolerance = 1e-13;
    const std::optional<double> value = stored_number(text);
    const std::optional<double> held = cell.number ? cell.number : stored_number(cell.stored->value.text);
    return text == cell.text || (value && held && std::abs(*value - *held) <= kTolerance * std::abs(*held));
  }

  const std::string& key_;
  Workbook& book_;
  std::span<const SheetAccount> sheets_;
  Ledger& ledger_;
  std::vector<Source> sources_;
  std::size_t point_ = 0;
  bool numeric_ = false;
  bool reported_ = false;
};

}  // namespace

void account_for_chart(const std::string& part, const std::string& key, Workbook& book,
                       std::span<const SheetAccount> sheets, Ledger& ledger) {
  ChartAccount chart(key, book, sheets, ledger);
  book.package().read(part,
                      {[&](const XmlElement& element) { chart.open(element); },
                       [&](std::string_view name, std::string_view content) { chart.close(name, content); }});
}

}  // namespace fb
