#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace fb {

bool is_utc(std::string_view zone);

// Spells instants as the clock of a time zone shows them, since that decides which day they are on.
class ZoneClock {
 public:
  // A name such as Europe/Paris, an offset such as +05:30, or nothing. An unknown name is an InputError.
  explicit ZoneClock(std::string_view zone);

  // "2024-03-01 22:00:00-05:00". In UTC, and with no zone, it is as date_text() gives it. `seconds` count
  // from 1970 in UTC, and `fraction` is empty or such as ".250".
  std::string text(std::int64_t seconds, std::string_view fraction);

 private:
  bool zoned_;
  // Null for a fixed offset.
  const std::chrono::time_zone* zone_ = nullptr;
  // That of the last instant, and likely of the next.
  std::chrono::sys_info period_{};
};

}  // namespace fb
