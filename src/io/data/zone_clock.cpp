#include "io/data/zone_clock.h"

#include <algorithm>
#include <stdexcept>

#include "base/errors.h"
#include "base/moment.h"
#include "io/cells/date_text.h"
#include "io/escape.h"

namespace fb {

bool is_utc(std::string_view zone) {
  return zone == "UTC" || zone == "Etc/UTC" || zone == "+00:00" || zone == "Z";
}

ZoneClock::ZoneClock(std::string_view zone) : zoned_(!zone.empty() && !is_utc(zone)) {
  if (!zoned_) return;
  const std::optional<Moment> fixed = parse_moment(fmt::format("2000-01-01 00:00 {}", zone));
  if (fixed && fixed->offset) {
    period_.offset = *fixed->offset;
    return;
  }
  try {
    zone_ = std::chrono::locate_zone(zone);
  } catch (const std::runtime_error&) {
    fail("the time zone {} is not known; convert that column to another, or to text", excerpt(zone));
  }
}

std::string ZoneClock::text(std::int64_t seconds, std::string_view fraction) {
  // The rules of a zone are defined only for the years that the calendar holds.
  constexpr std::int64_t kFarthest = 30'000LL * 365 * kSecondsInDay;
  const std::chrono::sys_seconds instant{std::chrono::seconds(std::clamp(seconds, -kFarthest, kFarthest))};
  if (zone_ != nullptr && (instant < period_.begin || instant >= period_.end))
    period_ = zone_->get_info(instant);
  const std::int64_t offset = period_.offset.count();
  if (seconds == instant.time_since_epoch().count()) seconds += offset;
  std::string text = date_text(seconds);
  if (fraction.empty() && !zoned_) return text;
  if (seconds % kSecondsInDay == 0) text += " 00:00:00";
  text += fraction;
  if (zoned_)
    text += (offset < 0 ? "-" : "+") + time_text(std::abs(offset)).substr(0, offset % 60 == 0 ? 5 : 8);
  return text;
}

}  // namespace fb
