#pragma once

#include <chrono>
#include <compare>
#include <optional>
#include <string_view>

namespace fb {

// A month, day or time as it was written. It stands for all the time up to the next one of its precision.
struct Moment {
  // From 1970, on the clock of the text.
  using Time = std::chrono::duration<__int128, std::nano>;

  Time start{};
  Time length{};
  // How far that clock is ahead of UTC, if the text says.
  std::optional<std::chrono::seconds> offset{};
  // False if more text follows, such as the name of a weekday or of a time zone.
  bool whole = true;

  [[nodiscard]] bool is_month() const { return length > std::chrono::days(1); }
  [[nodiscard]] bool has_time() const { return length < std::chrono::days(1); }
};

// The forms that start with the year, and so mean the same everywhere: 2024-03, 2024-03-01, 2024/3/1 9:05 PM
// and 2024-03-01T10:00:00.5+01:00.
std::optional<Moment> parse_moment(std::string_view text);

// Whether `moment` starts before, within or after `period`. Each is read on its own clock, unless both have
// an offset.
std::strong_ordering compare(const Moment& moment, const Moment& period);

}  // namespace fb
