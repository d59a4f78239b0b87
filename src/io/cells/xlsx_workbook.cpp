#include "io/cells/xlsx_workbook.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "io/escape.h"
#include "io/unicode.h"

namespace fb {
namespace {

// A raised 1 after a 3 must not make 31.
std::string with_raised_digits(const RichText& rich) {
  constexpr std::array kRaised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  std::string text;
  auto next = rich.runs.begin();
  bool raised = false;
  for (std::size_t at = 0; at < rich.text.size(); ++at) {
    for (; next != rich.runs.end() && next->start <= at; ++next)
      raised = next->font.raised && at > 0 && (raised || is_digit(rich.text[at - 1]));
    if (const char c = rich.text[at]; raised && is_digit(c)) {
      text += kRaised.at(static_cast<std::size_t>(c - '0'));
    } else {
      text += c;
    }
  }
  return text;
}

}  // namespace

// Joins the runs of a string, without the reading aids that Japanese text may carry.
class Workbook::TextReader {
 public:
  explicit TextReader(const Styles& styles) : styles_(styles) {}

  void open(const XmlElement& element) {
    if (element.name == "t") return;
    phonetic_ = phonetic_ || element.name == "rPh";
    if (element.name == "r") text_.runs.push_back({text_.text.size()});
    if (!text_.runs.empty()) styles_.add_to_font(text_.runs.back().font, element);
  }
  void close(std::string_view element, std::string_view content) {
    if (element == "t" && !phonetic_) text_.text += string_cell_text(content);
    if (element == "rPh") phonetic_ = false;
  }
  RichText take() { return std::exchange(text_, {}); }

 private:
  const Styles& styles_;
  RichText text_;
  bool phonetic_ = false;
};

class Workbook::CellReader {
 public:
  CellReader(Workbook& book, const std::function<void(StoredCell&)>& take, const XmlEvents& others)
      : book_(book), take_(take), others_(others), inline_text_(*book.styles_) {}

  void open(const XmlElement& element) {
    if (in_cell_) {
      if (element.name == "v") return;
      if (element.name == "f" && element["t"] == "shared") cell_.shared_formula = element.number("si");
      return inline_text_.open(element);
    }
    if (element.name == "c" && !past_cells_) return start_cell(element);
    if (element.name == "row" && !past_cells_)
      start_row(element.number("r", static_cast<std::size_t>(next_.row) + 2));
    others_.open(element);
  }

  void close(std::string_view element, std::string_view content) {
    if (!in_cell_) {
      past_cells_ = past_cells_ || element == "sheetData";
      if (others_.close) others_.close(element, content);
    } else if (element == "v") {
      value_ = content;
    } else if (element == "c") {
      end_cell();
    } else if (element == "f") {
      cell_.formula = content;
    } else {
      inline_text_.close(element, content);
    }
  }

 private:
  using Type = StoredCell::Type;

  void start_row(std::size_t number) {
    if (number > kMaxSheetRows || std::cmp_less_equal(number, next_.row + 1))
      fail("{}: the workbook is damaged (row {} is out of place)", book_.package_.name(), number);
    next_ = {static_cast<std::int32_t>(number) - 1, 0};
  }

  void start_cell(const XmlElement& element) {
    const std::string_view reference = element["r"];
    const std::int32_t column =
        reference.empty() ? next_.column : parse_area(reference).value_or(Area{{0, -1}, {}}).first.column;
    if (next_.row < 0 || column < next_.column || column >= kMaxSheetColumns)
      fail("{}: the workbook is damaged (a cell of row {} is out of place)", book_.package_.name(),
           next_.row + 1);
    cell_.at = {next_.row, column};
    next_.column = column + 1;
    cell_.look = &book_.styles_->of_cell(element.number("s"));
    cell_.formula.reset();
    cell_.shared_formula.reset();
    cell_.value.runs.clear();
    type_ = element["t"];
    value_.clear();
    in_cell_ = true;
  }

  Type read_value() {
    RichText inline_text = inline_text_.take();
    if (!inline_text.text.empty() && (value_.empty() || type_ == "inlineStr")) {
      cell_.value = std::move(inline_text);
      return Type::text;
    }
    if (type_ == "str" || type_ == "inlineStr") {
      cell_.value.text = string_cell_text(value_);
      return Type::text;
    }
    const std::string_view value = trim(value_);
    cell_.value.text = value;
    if (value.empty()) return Type::blank;
    if (type_.empty() || type_ == "n") return Type::number;
    if (type_ == "s") {
      const std::size_t index = whole_number(value, book_.strings_.size());
      if (index >= book_.strings_.size())
        fail("{}: the workbook is damaged (row {} lacks a string)", book_.package_.name(), next_.row + 1);
      cell_.value = book_.strings_[index];
      book_.used_strings_[index] = true;
      return Type::text;
    }
    if (type_ == "b")
      cell_.value.text = value == "0" || equal_ignoring_case(value, "false") ? "FALSE" : "TRUE";
    if (type_ == "d") cell_.value.text = iso_cell_text(value, *cell_.look->format);
    return Type::other;
  }

  void end_cell() {
    in_cell_ = false;
    cell_.type = read_value();
    // One shared string may stand in any number of cells.
    book_.package_.archive().charge(cell_.value.text.size() +
                                    cell_.value.runs.size() * sizeof(RichText::Run));
    if (cell_.type != Type::blank || cell_.formula) take_(cell_);
  }

  Workbook& book_;
  const std::function<void(StoredCell&)>& take_;
  const XmlEvents& others_;
  TextReader inline_text_;
  StoredCell cell_{};
  Address next_{-1, 0};
  std::string type_;
  std::string value_;
  bool in_cell_ = false;
  bool past_cells_ = false;
};

Workbook::Workbook(std::string_view bytes, std::string name, const Run& run)
    : package_(bytes, std::move(name), run) {
  const std::string main = find_main_part();
  const std::vector<Package::Link> links = package_.links(main);
  // Some writers link to parts that they then leave out.
  const auto linked = [&](std::string_view kind) {
    const auto link = std::ranges::find(links, kind, &Package::Link::kind);
    const bool there = link != links.end() && package_.archive().contains(link->part);
    return there ? own_parts_.emplace_back(link->part) : std::string();
  };
  own_parts_.push_back(main);
  const std::string theme = linked("theme");
  styles_ = std::make_unique<Styles>(package_, linked("styles"), theme);
  if (const std::string strings = linked("sharedStrings"); !strings.empty()) read_strings(strings);
  read_main_part(main, links);
}

std::string Workbook::find_main_part() {
  const std::vector<Package::Link> links = package_.links("");
  const auto link = std::ranges::find(links, "officeDocument", &Package::Link::kind);
  std::string part = link == links.end() ? "xl/workbook.xml" : link->part;
  if (part.ends_with(".bin"))
    fail("{}: this is a binary workbook (xlsb); save it as xlsx or CSV", package_.name());
  if (!package_.archive().contains(part) || part.starts_with("word/") || part.starts_with("ppt/"))
    fail("{}: this zip file is not an xlsx workbook; unpack it, or save it as xlsx or CSV", package_.name());
  return part;
}

void Workbook::read_main_part(const std::string& part, const std::vector<Package::Link>& links) {
  StringMap<std::string> parts;
  for (const Package::Link& link : links) {
    if (link.kind == "worksheet") parts.emplace(link.id, link.part);
  }
  const auto open = [&](const XmlElement& element) {
    // LibreOffice counts days truly, and stores the numbers that it shows.
    const bool true_days = (element.name == "fileVersion" && element["appName"] == "Calc") ||
                           (element.name == "workbookPr" && !element.flag("dateCompatibility", true));
    if (true_days && dates_ == DateSystem::excel_1900) dates_ = DateSystem::true_1900;
    if (element.name == "workbookPr" && element.flag("date1904")) dates_ = DateSystem::from_1904;
    if (element.name == "calcPr") awaits_calculation_ = element.flag("fullCalcOnLoad");
    if (element.name == "definedName") names_.emplace_back(element["name"], "");
    if (const auto found = parts.find(element["id"]); element.name == "sheet" && found != parts.end())
      sheets_.push_back({string_cell_text(element["name"]), found->second,
                         element["state"] != "hidden" && element["state"] != "veryHidden"});
  };
  package_.read(part, {open, [&](std::string_view element, std::string_view content) {
                         if (element == "definedName") names_.back().second = content;
                       }});
}

void Workbook::read_strings(const std::string& part) {
  TextReader text(*styles_);
  package_.read(part, {[&](const XmlElement& element) { text.open(element); },
                       [&](std::string_view element, std::string_view content) {
                         text.close(element, content);
                         if (element == "si") strings_.push_back(text.take());
                       }});
  used_strings_.resize(strings_.size());
}

const Workbook::Sheet* Workbook::find_sheet(std::string_view name) const {
  auto found = std::ranges::find(sheets_, name, &Sheet::name);
  if (found == sheets_.end())
    found = std::ranges::find(sheets_, folded(trim(name)),
                              [](const Sheet& sheet) { return folded(trim(sheet.name)); });
  return found == sheets_.end() ? nullptr : &*found;
}

const Workbook::Sheet* Workbook::choose_sheet(std::string_view name,
                                              const std::function<bool(const Sheet&)>& holds_data) const {
  const auto names = [&] {
    return sheets_ | std::views::transform([](const Sheet& sheet) { return excerpt(sheet.name); }) |
           std::views::join_with(std::string_view(", ")) | std::ranges::to<std::string>();
  };
  const Sheet* chosen = name.empty() ? nullptr : find_sheet(name);
  if (chosen != nullptr) return chosen;
  if (!name.empty())
    fail("{}: there is no sheet {}; the sheets are {}", package_.name(), excerpt(name), names());
  for (const Sheet& sheet : sheets_) {
    if (!sheet.visible || !holds_data(sheet)) continue;
    if (chosen != nullptr)
      fail(
          "{}: several sheets hold data; name one of {} with --sheet, or in a release file with sheet = "
          "\"NAME\"",
          package_.name(), names());
    chosen = &sheet;
  }
  return chosen;
}

std::vector<std::string_view> Workbook::unused_strings() const {
  std::vector<std::string_view> unused;
  for (const auto& [string, used] : std::views::zip(strings_, used_strings_)) {
    if (!used) unused.emplace_back(string.text);
  }
  return unused;
}

void Workbook::read_cells(const Sheet& sheet, const std::function<void(StoredCell&)>& take,
                          const XmlEvents& others) {
  CellReader reader(*this, take, others);
  package_.read(sheet.part, {[&](const XmlElement& element) { reader.open(element); },
                             [&](std::string_view element, std::string_view content) {
                               reader.close(element, content);
                             }});
}

std::string Workbook::text_of(const StoredCell& cell) const {
  if (cell.type == StoredCell::Type::number)
    return number_cell_text(cell.value.text, *cell.look->format, dates_);
  return cell.value.runs.empty() ? cell.value.text : with_raised_digits(cell.value);
}

void Workbook::fail_uncalculated(const Sheet& sheet, Address at) const {
  fail(
      "{}, row {}: a formula has no stored result (cell {} of {}); open the workbook in a spreadsheet, have "
      "it recalculated and save it",
      package_.name(), at.row + 1, cell_name(at), excerpt(sheet.name));
}

}  // namespace fb
