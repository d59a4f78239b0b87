#include "io/cells/xlsx_calculator.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <utility>

#include "io/cells/xlsx_formula.h"
#include "io/unicode.h"

namespace fb {
namespace {

using FormulaKind = FormulaToken::Kind;

constexpr double kUnknownValue = std::numeric_limits<double>::quiet_NaN();
// Of brackets and of references to other uncalculated cells, together.
constexpr std::size_t kMostFormulaDepth = 100;

// To the 15 digits that a spreadsheet keeps, so that 0.1 + 0.2 is 0.3.
double to_15_digits(double value) {
  return stored_number(fmt::format("{:.15g}", value)).value_or(kUnknownValue);
}

double number_of(const CellValue& value) {
  if (const auto* text = std::get_if<std::string>(&value))
    return stored_number(*text).value_or(kUnknownValue);
  return std::holds_alternative<double>(value) ? std::get<double>(value) : 0;
}

bool is_unknown(const CellValue& value) {
  return std::holds_alternative<double>(value) && std::isnan(std::get<double>(value));
}

std::string text_of(const CellValue& value) {
  if (const auto* number = std::get_if<double>(&value)) return fmt::format("{:.15g}", *number);
  return std::holds_alternative<std::string>(value) ? std::get<std::string>(value) : "";
}

// Any text is above any number, and a blank is whichever of "" and 0 fits.
std::partial_ordering order_of(const CellValue& a, const CellValue& b) {
  if (!std::holds_alternative<std::string>(a) && !std::holds_alternative<std::string>(b))
    return number_of(a) <=> number_of(b);
  if (std::holds_alternative<double>(a) || std::holds_alternative<double>(b)) return a.index() <=> b.index();
  return folded(text_of(a)) <=> folded(text_of(b));
}

CellValue operate(const FormulaToken& sign, const CellValue& a, const CellValue& b) {
  if (is_unknown(a) || is_unknown(b)) return kUnknownValue;
  if (sign.compares()) return signs_accept(sign.text, order_of(a, b)) ? 1.0 : 0.0;
  if (sign.is("&")) {
    constexpr std::size_t kLongestText = 32'767;
    std::string joined = text_of(a) + text_of(b);
    return joined.size() > kLongestText ? CellValue(kUnknownValue) : std::move(joined);
  }
  const double x = number_of(a);
  const double y = number_of(b);
  return to_15_digits(sign.is("+")   ? x + y
                      : sign.is("-") ? x - y
                      : sign.is("*") ? x * y
                      : sign.is("/") ? x / y
                                     : std::pow(x, y));
}

// How tightly it binds, or 0 if it is no sign between two operands.
int strength_of(const FormulaToken& token) {
  if (token.kind != FormulaKind::sign) return 0;
  return token.compares()                 ? 1
         : token.is("&")                  ? 2
         : token.is("+") || token.is("-") ? 3
         : token.is("*") || token.is("/") ? 4
         : token.is("^")                  ? 5
                                          : 0;
}

}  // namespace

// Evaluates as it parses. Both branches of an IF are worked out, since an error is only a value.
class Calculator::Evaluation {
 public:
  Evaluation(Calculator& calculator, std::string_view formula, const StoredSheet& sheet, Address shift)
      : calculator_(calculator), tokens_(formula_tokens(formula)), sheet_(sheet), shift_(shift) {}

  Calculation run() && {
    CellValue value = expression(0);
    if (stuck_ || next().kind != FormulaKind::end) return {kUnknownValue};
    if (std::holds_alternative<std::monostate>(value)) value = 0.0;
    return {std::move(value), withheld_};
  }

 private:
  [[nodiscard]] const FormulaToken& next(std::size_t ahead = 0) const {
    return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
  }
  const FormulaToken& take() { return tokens_[std::min(at_++, tokens_.size() - 1)]; }
  bool accept(std::string_view sign) { return next().is(sign) && ++at_ > 0; }
  CellValue give_up() {
    stuck_ = true;
    return kUnknownValue;
  }

  CellValue expression(int weaker) {
    if (stuck_ || calculator_.depth_ == kMostFormulaDepth) return give_up();
    ++calculator_.depth_;
    CellValue value = operand();
    while (accept("%")) value = number_of(value) / 100;
    while (!stuck_ && strength_of(next()) > weaker) {
      const FormulaToken& sign = take();
      value = operate(sign, value, expression(strength_of(sign)));
    }
    --calculator_.depth_;
    return value;
  }

  CellValue operand() {
    constexpr int kTightest = 5;
    if (accept("-")) return -number_of(expression(kTightest));
    if (accept("+")) return expression(kTightest);
    if (accept("(")) {
      CellValue value = expression(0);
      return accept(")") ? value : give_up();
    }
    const FormulaToken& token = take();
    if (token.kind == FormulaKind::number) return number_of(token.text);
    if (token.kind == FormulaKind::text) return token.text;
    if (token.kind == FormulaKind::function) return call(token.text);
    if (token.kind != FormulaKind::name) return give_up();
    if (token.text == "TRUE" || token.text == "FALSE") return token.text == "TRUE" ? 1.0 : 0.0;
    const std::optional<Area> area = parse_area(token.text, shift_);
    if (!area || area->first != area->last) return kUnknownValue;
    std::vector<CellValue> values;
    add_cells(token, values);
    return values.empty() ? CellValue() : values[0];
  }

  void add_cells(const FormulaToken& reference, std::vector<CellValue>& values) {
    Workbook& book = calculator_.sheets_.book();
    book.package().run().throw_if_stopped();
    const std::optional<Area> area = parse_area(reference.text, shift_);
    const Workbook::Sheet* other = reference.sheet.empty() ? nullptr : book.find_sheet(reference.sheet);
    if (!area || (other == nullptr && !reference.sheet.empty())) return values.push_back(kUnknownValue);
    const StoredSheet& sheet = other == nullptr ? sheet_ : calculator_.sheets_[*other];
    for (const StoredCell& cell : sheet.within(*area)) values.push_back(calculator_.value_of(cell, sheet));
  }

  CellValue call(const std::string& name) {
    const bool gathers =
        name == "SUM" || name == "MIN" || name == "MAX" || name == "COUNT" || name == "AND" || name == "OR";
    std::vector<CellValue> values;
    for (bool more = !next().is(")"); more && !stuck_; more = accept(",")) {
      const bool reference = next().kind == FormulaKind::name && (next(1).is(",") || next(1).is(")"));
      gathers&& reference ? add_cells(take(), values) : values.push_back(expression(0));
    }
    if (!accept(")")) return give_up();
    return gathers ? gather(name, values) : apply(name, values);
  }

  static double gather(const std::string& name, std::vector<CellValue>& values) {
    std::erase_if(values, [](const CellValue& value) { return !std::holds_alternative<double>(value); });
    if (std::ranges::any_of(values, is_unknown)) return kUnknownValue;
    const auto numbers = values | std::views::transform(number_of);
    if (name == "COUNT" || values.empty()) return static_cast<double>(values.size());
    if (name == "SUM") return to_15_digits(std::ranges::fold_left(numbers, 0.0, std::plus()));
    if (name == "MIN" || name == "MAX")
      return name == "MIN" ? std::ranges::min(numbers) : std::ranges::max(numbers);
    const auto is_true = [](double number) { return number != 0; };
    return (name == "AND" ? std::ranges::all_of(numbers, is_true) : std::ranges::any_of(numbers, is_true))
               ? 1
               : 0;
  }

  CellValue apply(const std::string& name, std::vector<CellValue>& values) {
    if (values.empty() || is_unknown(values[0])) return kUnknownValue;
    if (name == "HYPERLINK") return values.back();
    if (name == "IFERROR") return values[0];
    if (name == "ISNUMBER") return std::holds_alternative<double>(values[0]) ? 1.0 : 0.0;
    values.resize(3, 0.0);
    const double x = number_of(values[0]);
    const double y = number_of(values[1]);
    if (name == "ROUND") return to_15_digits(std::round(to_15_digits(x * std::pow(10, y))) / std::pow(10, y));
    if (name == "MROUND") return to_15_digits(std::round(to_15_digits(x / y)) * y);
    if (name == "MOD") return to_15_digits(x - y * std::floor(x / y));
    if (name != "IF" || std::isnan(x)) return kUnknownValue;
    if (x == 0) std::swap(values[1], values[2]);
    if (std::holds_alternative<std::string>(values[1]) && !withheld_)
      withheld_ = Calculation{values[2]}.number();
    return values[1];
  }

  Calculator& calculator_;
  std::vector<FormulaToken> tokens_;
  const StoredSheet& sheet_;
  Address shift_;
  std::size_t at_ = 0;
  bool stuck_ = false;
  std::optional<double> withheld_;
};

std::optional<double> Calculation::number() const {
  const auto* number = std::get_if<double>(&value);
  return number != nullptr && std::isfinite(*number) ? std::optional(*number) : std::nullopt;
}

Calculation Calculator::calculate(std::string_view formula, const StoredSheet& sheet, Address shift) {
  return Evaluation(*this, formula, sheet, shift).run();
}

Calculation Calculator::calculate(const StoredCell& cell, const StoredSheet& sheet) {
  const StoredCell& source = sheet.formula_source(cell);
  return calculate(source.formula.value_or(""), sheet, cell.at - source.at);
}

bool Calculator::is_uncalculated(const StoredCell& cell) const {
  return cell.formula &&
         (cell.type == StoredCell::Type::blank ||
          (sheets_.book().awaits_calculation() && (cell.value.text == "0" || cell.value.text.empty())));
}

CellValue Calculator::value_of(const StoredCell& cell, const StoredSheet& sheet) {
  if (!is_uncalculated(cell)) {
    if (cell.type == StoredCell::Type::text) return cell.value.text;
    return stored_number(cell.value.text).value_or(kUnknownValue);
  }
  // While it is being worked out, a formula that comes back to it finds it unknown.
  const auto [known, first] = calculated_.emplace(&cell, kUnknownValue);
  if (first) known->second = calculate(cell, sheet).value;
  return known->second;
}

}  // namespace fb
