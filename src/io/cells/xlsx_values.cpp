#include "io/cells/xlsx_values.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "io/cells/date_text.h"

namespace fb {
namespace {

using Kind = NumberFormat::Kind;

std::string serial_date_text(double serial, Kind kind, bool from_1904) {
  constexpr std::int64_t kDaysBefore1970From1900 = 25569;
  constexpr std::int64_t kDaysBefore1970From1904 = 24107;
  const std::int64_t seconds = std::llround(serial * kSecondsInDay);
  if (kind == Kind::time && seconds < kSecondsInDay) return time_text(seconds);
  return date_text(seconds - kSecondsInDay * (from_1904 ? kDaysBefore1970From1904 : kDaysBefore1970From1900));
}

}  // namespace

// ECMA-376, part 1, section 18.8.30.
NumberFormat builtin_number_format(std::size_t id) {
  if (id == 9 || id == 10) return {Kind::percent};
  if ((id >= 14 && id <= 17) || id == 22) return {Kind::date};
  if ((id >= 18 && id <= 21) || (id >= 45 && id <= 47)) return {Kind::time};
  return {};
}

NumberFormat parse_number_format(std::string_view code) {
  if (code.find_first_not_of('0') == std::string_view::npos) return {Kind::plain, code.size()};
  std::string signs;
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i] == '\\' || code[i] == '_' || code[i] == '*') {
      ++i;
    } else if (code[i] == '"' || code[i] == '[') {
      i = std::min(code.find(code[i] == '"' ? '"' : ']', i + 1), code.size());
    } else {
      signs += code[i];
    }
  }
  const auto has = [&](std::string_view any) { return signs.find_first_of(any) != std::string::npos; };
  if (has("ydYD")) return {Kind::date};
  if (has("hsHS")) return {Kind::time};
  return {has("%") ? Kind::percent : Kind::plain};
}

std::string number_cell_text(std::string_view stored, NumberFormat format, bool from_1904) {
  constexpr double kLastDate = 2'958'466;
  const bool whole = stored.find_first_not_of("0123456789") == std::string_view::npos;
  if (stored.empty()) return "";
  if (whole && format.kind == Kind::plain) return fmt::format("{:0>{}}", stored, format.least_digits);
  double value = 0;
  if (std::from_chars(stored.data(), stored.data() + stored.size(), value).ec != std::errc{})
    return std::string(stored);
  if (format.kind == Kind::percent) return fmt::format("{:.15g}%", value * 100);
  if (format.kind != Kind::plain && value >= 0 && value < kLastDate)
    return serial_date_text(value, format.kind, from_1904);
  return fmt::format("{:.15g}", value);
}

std::string string_cell_text(std::string_view stored) {
  constexpr std::size_t kEscapeSize = std::string_view("_x000D_").size();
  std::string text;
  for (std::size_t at = stored.find("_x00"); at != std::string_view::npos; at = stored.find("_x00")) {
    const std::string_view escape = stored.substr(at, kEscapeSize);
    unsigned character = 0;
    const bool valid = escape.size() == kEscapeSize && escape.back() == '_' &&
                       std::from_chars(&escape[2], &escape.back(), character, 16).ptr == &escape.back() &&
                       character < 0x80;
    text.append(stored.substr(0, at)) += valid ? static_cast<char>(character) : '_';
    stored.remove_prefix(at + (valid ? kEscapeSize : 1));
  }
  return text.append(stored);
}

}  // namespace fb
