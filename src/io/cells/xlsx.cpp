#include "io/cells/xlsx.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "base/text.h"
#include "io/cells/cell_text.h"
#include "io/cells/indentation.h"
#include "io/cells/xlsx_values.h"
#include "io/cells/xml_reader.h"
#include "io/cells/zip_archive.h"
#include "io/escape.h"
#include "io/input.h"

namespace fb {
namespace {

// Excel's own limits.
constexpr std::size_t kMaxRows = 1 << 20;
constexpr std::size_t kMaxSheetColumns = 1 << 14;
constexpr std::size_t kMaxIndent = 255;

// ECMA-376, part 1, section 18.8.1.
constexpr std::size_t kSpacesPerIndent = 3;

std::size_t whole_number(std::string_view text, std::size_t otherwise) {
  std::from_chars(text.data(), text.data() + text.size(), otherwise);
  return otherwise;
}

// From 0, for a reference such as AB12.
std::size_t column_number(std::string_view reference) {
  std::size_t number = 0;
  for (const char c : reference.substr(0, 4)) {
    if (c >= 'A' && c <= 'Z') number = number * 26 + static_cast<std::size_t>(c - 'A' + 1);
  }
  return number - 1;
}

// Joins the runs of a string, without the reading aids that Japanese text may carry.
struct RichText {
  void open(std::string_view element) { phonetic = phonetic || element == "rPh"; }
  void close(std::string_view element, std::string_view content) {
    if (element == "t" && !phonetic) text += content;
    if (element == "rPh") phonetic = false;
  }
  std::string take() { return string_cell_text(std::exchange(text, {})); }

  std::string text;
  bool phonetic = false;
};

class Workbook {
 public:
  struct Sheet {
    std::string name;
    std::string member;
    bool visible;
  };

  Workbook(std::string_view bytes, const std::string& name, Indents indents, const Run& run)
      : name_(name), indents_(indents), run_(run), archive_(bytes, name) {
    if (!archive_.contains("xl/workbook.xml"))
      fail("{}: this zip file is not an xlsx workbook; unpack it, or save it as xlsx or CSV", name);
    read_parts();
  }

  [[nodiscard]] const std::vector<Sheet>& sheets() const { return sheets_; }

  [[nodiscard]] std::string csv(const Sheet& sheet) {
    Cursor at;
    const auto open = [&](const XmlElement& element) {
      at.inline_text.open(element.name);
      if (element.name == "row") start_row(at, whole_number(element["r"], at.row + 1));
      if (element.name != "c") return;
      at.column = element["r"].empty() ? at.next_column : column_number(element["r"]);
      at.type = element["t"];
      const std::size_t style = whole_number(element["s"], 0);
      at.style = style < styles_.size() ? styles_[style] : Style{};
      at.value.reset();
      at.formula = false;
    };
    const auto close = [&](std::string_view element, std::string_view content) {
      at.inline_text.close(element, content);
      if (element == "v") at.value = content;
      if (element == "f") at.formula = true;
      if (element == "c") end_cell(at);
    };
    read(sheet.member, {open, close});
    return std::move(at.csv);
  }

 private:
  struct Style {
    NumberFormat format;
    std::size_t indent = 0;
  };

  struct Cursor {
    std::string csv;
    std::size_t row = 0;
    std::size_t lines = 1;
    std::size_t column = 0;
    std::size_t next_column = 0;
    std::size_t commas = 0;
    std::string type;
    Style style;
    std::optional<std::string> value;
    bool formula = false;
    RichText inline_text;
  };

  void read(const std::string& member, const XmlEvents& events) {
    read_xml(*archive_.open(member), events, name_, run_);
  }

  void read_parts() {
    StringMap<std::string> members;
    std::string strings;
    std::string styles;
    read("xl/_rels/workbook.xml.rels", {[&](const XmlElement& element) {
           const std::string_view target = element["Target"];
           const std::string member =
               target.starts_with('/') ? std::string(target.substr(1)) : "xl/" + std::string(target);
           if (element["Type"].ends_with("/worksheet")) members.emplace(element["Id"], member);
           if (element["Type"].ends_with("/sharedStrings")) strings = member;
           if (element["Type"].ends_with("/styles")) styles = member;
         }});
    if (!strings.empty()) read_strings(strings);
    if (!styles.empty()) read_formats(styles);
    read("xl/workbook.xml", {[&](const XmlElement& element) {
           if (element.name == "workbookPr")
             from_1904_ = from_1904_ || cell_truth(element["date1904"]).value_or(false);
           if (const auto found = members.find(element["id"]);
               element.name == "sheet" && found != members.end())
             sheets_.push_back({std::string(element["name"]), found->second,
                                element["state"].empty() || element["state"] == "visible"});
         }});
  }

  void read_strings(const std::string& member) {
    RichText text;
    read(member, {[&](const XmlElement& element) { text.open(element.name); },
                  [&](std::string_view element, std::string_view content) {
                    text.close(element, content);
                    if (element == "si") strings_.push_back(text.take());
                  }});
  }

  void read_formats(const std::string& member) {
    std::map<std::size_t, NumberFormat> custom;
    bool of_cells = false;
    read(member, {[&](const XmlElement& element) {
                    const std::size_t id = whole_number(element["numFmtId"], 0);
                    if (element.name == "numFmt") custom[id] = parse_number_format(element["formatCode"]);
                    if (element.name == "cellXfs") of_cells = true;
                    if (!of_cells) return;
                    if (element.name == "xf")
                      styles_.push_back({custom.contains(id) ? custom[id] : builtin_number_format(id)});
                    if (element.name == "alignment" && !styles_.empty())
                      styles_.back().indent =
                          kSpacesPerIndent * std::min(whole_number(element["indent"], 0), kMaxIndent);
                  },
                  [&](std::string_view element, std::string_view /*content*/) {
                    if (element == "cellXfs") of_cells = false;
                  }});
  }

  void start_row(Cursor& at, std::size_t row) const {
    if (row <= at.row || row > kMaxRows)
      fail("{}: the workbook is damaged (row {} is out of place)", name_, row);
    at.row = row;
    at.next_column = at.commas = 0;
  }

  [[nodiscard]] std::string cell_text(Cursor& at) const {
    if (at.type == "inlineStr") return at.inline_text.take();
    const std::string value = at.value.value_or("");
    if (at.formula && value.empty() && at.type != "str")
      fail("{}, row {}: a formula has no stored result; open the workbook in a spreadsheet and save it",
           name_, at.row);
    if (value.empty()) return "";
    if (at.type == "s") {
      const std::size_t index = whole_number(value, strings_.size());
      if (index >= strings_.size())
        fail("{}: the workbook is damaged (row {} lacks a string)", name_, at.row);
      return strings_[index];
    }
    if (at.type == "b") return value == "0" ? "FALSE" : "TRUE";
    if (!at.type.empty() && at.type != "n") return string_cell_text(value);
    return number_cell_text(value, at.style.format, from_1904_);
  }

  void end_cell(Cursor& at) {
    if (at.row == 0 || at.column < at.next_column || at.column >= kMaxSheetColumns)
      fail("{}: the workbook is damaged (a cell of row {} is out of place)", name_, at.row);
    at.next_column = at.column + 1;
    const std::string raw = cell_text(at);
    // One shared string or number format may stand in any number of cells.
    archive_.charge(raw.size());
    std::string text = clean_cell(raw, CellStyle::value);
    if (text.empty()) return;
    if (indents_ == Indents::keep) {
      // Cleaning leaves wide spaces, which must not count twice.
      const std::size_t width = at.style.indent + indent_width(raw);
      text.insert(0, width - std::min(width, indent_width(text)), ' ');
    }
    archive_.charge(at.column - at.commas + at.style.indent);
    at.csv.append(at.row - std::exchange(at.lines, at.row), '\n');
    at.csv.append(at.column - std::exchange(at.commas, at.column), ',');
    append_csv(at.csv, text);
  }

  const std::string& name_;
  Indents indents_;
  const Run& run_;
  ZipArchive archive_;
  std::vector<Sheet> sheets_;
  std::vector<std::string> strings_;
  std::vector<Style> styles_;
  bool from_1904_ = false;
};

}  // namespace

std::unique_ptr<ByteStream> sheet_as_csv(std::string_view workbook, const std::string& name,
                                         const std::string& sheet, Indents indents, const Run& run) {
  Workbook book(workbook, name, indents, run);
  std::vector<std::string> names;
  for (const Workbook::Sheet& each : book.sheets()) {
    if (!sheet.empty() && equal_ignoring_case(each.name, sheet)) return owning_stream(book.csv(each));
    names.push_back(excerpt(each.name));
  }
  if (!sheet.empty())
    fail("{}: there is no sheet {}; the sheets are {}", name, excerpt(sheet), fmt::join(names, ", "));
  std::string only;
  for (const Workbook::Sheet& each : book.sheets()) {
    std::string csv = each.visible ? book.csv(each) : "";
    if (csv.empty()) continue;
    if (!only.empty())
      fail(
          "{}: several sheets hold data; name one of {} with --sheet, or in a release file with sheet = "
          "\"NAME\"",
          name, fmt::join(names, ", "));
    only = std::move(csv);
  }
  return owning_stream(std::move(only));
}

std::vector<std::string> visible_sheets(ByteStream& bytes, const std::string& name, const Run& run) {
  if (!is_workbook(bytes)) return {};
  const std::string workbook = bytes.read_all(name, kMaxWholeFile);
  const Workbook book(workbook, name, Indents::drop, run);
  std::vector<std::string> names;
  for (const Workbook::Sheet& sheet : book.sheets()) {
    if (sheet.visible) names.push_back(sheet.name);
  }
  return names;
}

}  // namespace fb
