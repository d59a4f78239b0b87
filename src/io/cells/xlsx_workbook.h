#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/cells/xlsx_address.h"
#include "io/cells/xlsx_styles.h"
#include "io/cells/xlsx_values.h"

namespace fb {

// A string whose parts may have fonts of their own.
struct RichText {
  struct Run {
    // Where it starts in the text.
    std::size_t start;
    Font font{};
  };

  std::string text;
  // Empty for plain text.
  std::vector<Run> runs{};
};

// A cell as the file has it.
struct StoredCell {
  // `other` is a truth value, an error or a date in ISO form, whose text is final.
  enum class Type : std::uint8_t { blank, number, text, other };

  Address at;
  Type type = Type::blank;
  RichText value{};
  const Look* look = nullptr;
  // A formula that was filled over many cells is spelt out only in the first, and has a number in all.
  std::optional<std::string> formula{};
  std::optional<std::size_t> shared_formula{};
};

class Workbook {
 public:
  struct Sheet {
    std::string name;
    std::string part;
    bool visible;
  };

  // `bytes` and `run` must outlive it. `name` is for messages.
  Workbook(std::string_view bytes, std::string name, const Run& run);

  [[nodiscard]] Package& package() { return package_; }
  [[nodiscard]] Styles& styles() { return *styles_; }
  // Those with cells.
  [[nodiscard]] const std::vector<Sheet>& sheets() const { return sheets_; }
  [[nodiscard]] const Sheet* find_sheet(std::string_view name) const;
  // The sheet of that name. With no name it is the one visible sheet that `holds_data`, if there is any.
  const Sheet* choose_sheet(std::string_view name, const std::function<bool(const Sheet&)>& holds_data) const;
  // The formula that each defined name stands for.
  [[nodiscard]] const std::vector<std::pair<std::string, std::string>>& names() const { return names_; }
  // Its writer left the formulae for a spreadsheet to calculate, so a stored 0 may only hold the place.
  [[nodiscard]] bool awaits_calculation() const { return awaits_calculation_; }
  // The parts that it has read, apart from the sheets.
  [[nodiscard]] const std::vector<std::string>& own_parts() const { return own_parts_; }
  // The shared strings that no cell has used so far.
  [[nodiscard]] std::vector<std::string_view> unused_strings() const;

  // Gives the cells in order, and the sheet's other elements to `others`.
  void read_cells(const Sheet& sheet, const std::function<void(StoredCell&)>& take, const XmlEvents& others);
  // Its value as text: a date in ISO form, a number with all its digits.
  [[nodiscard]] std::string text_of(const StoredCell& cell) const;
  [[noreturn]] void fail_uncalculated(const Sheet& sheet, Address at) const;

 private:
  class TextReader;
  class CellReader;

  std::string find_main_part();
  void read_main_part(const std::string& part, const std::vector<Package::Link>& links);
  void read_strings(const std::string& part);

  Package package_;
  std::unique_ptr<Styles> styles_;
  std::vector<Sheet> sheets_;
  std::vector<std::pair<std::string, std::string>> names_;
  std::vector<std::string> own_parts_;
  std::vector<RichText> strings_;
  std::vector<bool> used_strings_;
  DateSystem dates_ = DateSystem::excel_1900;
  bool awaits_calculation_ = false;
};

}  // namespace fb
