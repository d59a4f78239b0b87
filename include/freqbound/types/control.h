#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace freqbound {

/// How a call runs, as opposed to what it computes. Callbacks may come from any thread, one at a time.
struct Control {
  /// 0 uses every core. Results do not depend on it.
  unsigned threads = 0;
  /// In seconds, from the start of the call.
  std::optional<double> time_limit{};
  /// Set it, from another thread or a signal handler, to stop the call soon.
  const std::atomic<bool>* interrupt = nullptr;
  /// One line each: what was read, the thresholds used, totals.
  std::function<void(std::string_view)> on_note{};
  /// One line each: something that may not be what the user meant.
  std::function<void(std::string_view)> on_warning{};
  /// The state of a call that has run for over a second, a few times a second.
  std::function<void(std::string_view)> on_progress{};
  /// The path of each file that is about to be read, those that a release names included. Throw to refuse it.
  std::function<void(const std::string&)> on_read{};
};

}  // namespace freqbound
