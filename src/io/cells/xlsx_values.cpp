#include "io/cells/xlsx_values.h"

#include <fmt/format.h>

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>

#include "io/cells/date_text.h"

namespace fb {
namespace {

using SectionKind = FormatSection::Kind;

constexpr std::int64_t kDaysBefore1970From1900 = 25569;
constexpr std::int64_t kDaysBefore1970From1904 = 24107;

std::string serial_text(double serial, const FormatSection& section, DateSystem dates) {
  constexpr std::int64_t kFalseLeapDay = 60;
  // A serial number is seldom a whole second exactly, so fractions count only where they are shown.
  const std::int64_t ticks_in_second = section.decimals > 0 ? 1000 : 1;
  const bool elapsed = section.kind == SectionKind::duration;
  const std::int64_t ticks = std::llround((elapsed ? std::abs(serial) : serial) * kSecondsInDay *
                                          static_cast<double>(ticks_in_second));
  const std::int64_t rest = (ticks % ticks_in_second + ticks_in_second) % ticks_in_second;
  const std::int64_t seconds = (ticks - rest) / ticks_in_second;
  const std::string fraction = rest == 0 ? "" : fmt::format(".{:03}", rest);
  if (elapsed) return (serial < 0 && ticks > 0 ? "-" : "") + time_text(seconds) + fraction;
  const std::int64_t day = seconds / kSecondsInDay;
  const bool excel = dates == DateSystem::excel_1900 && ticks >= 0;
  if (ticks >= 0 && day == 0 && (section.kind == SectionKind::time || (excel && ticks > 0)))
    return time_text(seconds) + fraction;
  const std::int64_t start = dates == DateSystem::from_1904 ? kDaysBefore1970From1904
                             : excel && day < kFalseLeapDay ? kDaysBefore1970From1900 - 1
                                                            : kDaysBefore1970From1900;
  std::string text = date_text(seconds - kSecondsInDay * start);
  // Excel shows two days that no calendar has.
  if (excel && (day == 0 || day == kFalseLeapDay))
    text.replace(0, 10, day == 0 ? "1900-01-00" : "1900-02-29");
  return text + (rest != 0 && seconds % kSecondsInDay == 0 ? " 00:00:00" : "") + fraction;
}

// The seconds in "PT36H15M" or "10:30:05.25", which is taken off the front of the text.
double take_seconds(std::string_view& text) {
  double seconds = 0;
  for (double unit = 3600; !text.empty() && !std::string_view("Z+-").contains(text[0]);) {
    double value = 0;
    const auto [end, error] =
        std::from_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed);
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    const std::size_t named = text.empty() ? std::string_view::npos : std::string_view("DHMS").find(text[0]);
    if (named != std::string_view::npos) unit = std::array{86400, 3600, 60, 1}.at(named);
    seconds += value * unit;
    if (error == std::errc{}) unit /= 60;
    if (!text.empty() && !std::string_view("Z+-").contains(text[0])) text.remove_prefix(1);
  }
  return seconds;
}

bool is_date_in_range(double serial) {
  // The years 1 to 9999.
  return serial >= -693'593 && serial < 2'958'466;
}

// The UTF-16 unit of an escape at the start of the text.
std::optional<std::int32_t> escaped_unit(std::string_view text) {
  std::uint16_t unit = 0;
  const bool valid = text.size() >= 7 && text.starts_with("_x") && text[6] == '_' &&
                     std::from_chars(&text[2], &text[6], unit, 16).ptr == &text[6];
  return valid ? std::optional<std::int32_t>(unit) : std::nullopt;
}

}  // namespace

std::optional<double> stored_number(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool whole_text = error == std::errc{} && end == text.data() + text.size();
  return whole_text && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::string number_cell_text(std::string_view stored, const NumberFormat& format, DateSystem dates) {
  const std::optional<double> value = stored_number(stored);
  if (!value) return std::string(stored);
  const FormatSection& section = format.meaning(*value);
  if (section.kind == SectionKind::percent) return fmt::format("{:.15g}%", *value * 100);
  if (section.timed() && is_date_in_range(*value)) return serial_text(*value, section, dates);
  const auto is_whole = [](std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
  };
  // A long code keeps all its digits, and adding 0 turns -0 into 0.
  std::string text = is_whole(stored) ? std::string(stored) : fmt::format("{:.15g}", *value + 0.0);
  if (text.size() < section.least_digits && is_whole(text))
    text.insert(0, section.least_digits - text.size(), '0');
  return text;
}

std::string iso_cell_text(std::string_view stored, const NumberFormat& format) {
  std::string_view rest = stored;
  double serial = 0;
  const bool dated = rest.size() >= 10 && rest[4] == '-' && rest[7] == '-';
  if (dated) {
    const auto field = [&](std::size_t at, std::size_t size) {
      unsigned number = 0;
      std::from_chars(&rest[at], &rest[at] + size, number);
      return number;
    };
    const std::chrono::year_month_day date{std::chrono::year(static_cast<int>(field(0, 4))),
                                           std::chrono::month(field(5, 2)), std::chrono::day(field(8, 2))};
    if (!date.ok()) return std::string(stored);
    serial =
        static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count() + kDaysBefore1970From1900);
    rest.remove_prefix(10);
  } else if (!rest.contains(':') && !rest.starts_with('P')) {
    return std::string(stored);
  }
  FormatSection section = format.meaning(1);
  // Writers give a bare time of day one of the two last days of 1899.
  if (section.kind == SectionKind::time && serial == 1) serial = 0;
  if (section.kind != SectionKind::time && section.kind != SectionKind::duration)
    section.kind = dated ? SectionKind::date : SectionKind::time;
  serial += take_seconds(rest) / kSecondsInDay;
  if (!is_date_in_range(serial)) return std::string(stored);
  return serial_text(serial, section, DateSystem::true_1900).append(rest == "Z" ? "" : rest);
}

std::string string_cell_text(std::string_view stored) {
  constexpr std::size_t kEscapeSize = std::string_view("_x000D_").size();
  std::string text;
  for (std::size_t at = stored.find("_x"); at != std::string_view::npos; at = stored.find("_x")) {
    text.append(stored.substr(0, at));
    stored.remove_prefix(at);
    std::int32_t code = escaped_unit(stored).value_or(-1);
    std::size_t size = kEscapeSize;
    if (const std::int32_t low = code >> 10 == 0x36 ? escaped_unit(stored.substr(size)).value_or(0) : 0;
        low >> 10 == 0x37) {
      code = 0x10000 + ((code & 0x3FF) << 10) + (low & 0x3FF);
      size += kEscapeSize;
    }
    if (!utf8proc_codepoint_valid(code)) std::tie(code, size) = std::pair('_', 1);
    std::array<utf8proc_uint8_t, 4> bytes{};
    text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
    stored.remove_prefix(size);
  }
  return text.append(stored);
}

}  // namespace fb
