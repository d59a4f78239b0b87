#include "base/moment.h"

#include "base/text.h"

namespace fb {
namespace {

using namespace std::chrono;

bool take(std::string_view& text, std::string_view wanted) {
  if (!text.starts_with(wanted)) return false;
  text.remove_prefix(wanted.size());
  return true;
}

bool starts_with_digit(std::string_view text) { return !text.empty() && is_digit(text[0]); }

// `sign`, and then from `least` to `most` digits. If they are not there, it takes nothing.
std::optional<int> take_number(std::string_view& text, std::string_view sign, int least, int most) {
  std::string_view rest = text;
  if (!take(rest, sign)) return std::nullopt;
  int number = 0;
  int digits = 0;
  for (; digits < most && starts_with_digit(rest); ++digits, rest.remove_prefix(1))
    number = 10 * number + (rest[0] - '0');
  if (digits < least) return std::nullopt;
  text = rest;
  return number;
}

std::optional<seconds> take_offset(std::string_view& text) {
  if (take(text, "Z")) return 0s;
  std::string_view rest = text;
  take(rest, " ");
  const bool utc = take(rest, "UTC") || take(rest, "GMT");
  const bool behind = rest.starts_with('-');
  const std::optional<int> hour = take_number(rest, behind ? "-" : "+", 1, 2);
  if (!hour && !utc) return std::nullopt;
  seconds offset = hours(hour.value_or(0));
  for (const seconds unit : {60s, 1s})
    offset += unit * take_number(rest, rest.starts_with(':') ? ":" : "", 2, 2).value_or(0);
  text = rest;
  return behind ? -offset : offset;
}

// Adds the time of day, if there is one. False if it is out of range.
bool take_time(std::string_view& text, Moment& moment) {
  std::optional<int> hour = take_number(text, text.starts_with('T') ? "T" : " ", 1, 2);
  if (!hour) return true;
  moment.length = 1h;
  for (const seconds unit : {60s, 1s}) {
    const std::optional<int> number = take_number(text, ":", 2, 2);
    if (!number) break;
    if (*number > 60) return false;
    moment.start += *number * unit;
    moment.length = unit;
  }
  if (moment.length == 1s && (take(text, ".") || take(text, ","))) {
    for (; starts_with_digit(text); text.remove_prefix(1)) {
      if (moment.length == 1ns) continue;
      moment.length /= 10;
      moment.start += (text[0] - '0') * moment.length;
    }
  }
  for (const std::string_view half : {" AM", " am", "AM", "am", " PM", " pm", "PM", "pm"}) {
    if (take(text, half)) hour = *hour % 12 + (half.contains('P') || half.contains('p') ? 12 : 0);
  }
  moment.start += hours(*hour);
  moment.offset = take_offset(text);
  return *hour <= 24;
}

}  // namespace

std::optional<Moment> parse_moment(std::string_view text) {
  const std::optional<int> year_number = take_number(text, "", 4, 4);
  if (!year_number || text.find_first_of("-/") != 0) return std::nullopt;
  const std::string_view sign = text.substr(0, 1);
  const bool two_digits = text.size() == 3;
  const std::optional<int> month_number = take_number(text, sign, 1, 2);
  const std::optional<int> day_number = take_number(text, sign, 1, 2);
  if (!month_number || starts_with_digit(text)) return std::nullopt;
  const year_month_day date = year(*year_number) / *month_number / day_number.value_or(1);
  if (!date.ok()) return std::nullopt;
  Moment moment{sys_days(date).time_since_epoch(), days(1)};
  if (!day_number) {
    moment.length = sys_days(date + months(1)) - sys_days(date);
    return sign == "-" && two_digits && text.empty() ? std::optional(moment) : std::nullopt;
  }
  if (!take_time(text, moment) || (!text.empty() && text.find_first_of(" T_[(") != 0)) return std::nullopt;
  moment.whole = text.empty();
  return moment;
}

std::strong_ordering compare(const Moment& moment, const Moment& period) {
  const Moment::Time start =
      moment.offset && period.offset ? moment.start - *moment.offset + *period.offset : moment.start;
  if (start < period.start) return std::strong_ordering::less;
  return start < period.start + period.length ? std::strong_ordering::equal : std::strong_ordering::greater;
}

}  // namespace fb
