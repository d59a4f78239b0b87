#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>

#include "freqbound/types/control.h"

namespace fb {

// One call of the API in progress: its clock, threads and messages. Safe to share between threads.
class Run {
 public:
  explicit Run(freqbound::Control control = {});

  [[nodiscard]] unsigned threads() const { return threads_; }
  [[nodiscard]] bool has_time_limit() const { return control_.time_limit.has_value(); }
  [[nodiscard]] std::optional<double> time_limit() const { return control_.time_limit; }
  // In seconds.
  [[nodiscard]] double elapsed() const;
  [[nodiscard]] bool interrupted() const {
    return control_.interrupt != nullptr && control_.interrupt->load();
  }
  // Interrupted, or past the time limit.
  [[nodiscard]] bool stopped() const;
  void throw_if_stopped() const;

  void note(std::string_view line) const;
  void warn(std::string_view line) const;
  void announce_reading(const std::string& path) const;
  // Calls `describe` only when a line is due.
  void progress(const std::function<std::string()>& describe) const;

  // Calls `job` for 0..count-1 on at most threads(), as share_tasks() of thread_pool.h does.
  void parallel_for(std::size_t count, const std::function<void(std::size_t)>& job) const;

 private:
  freqbound::Control control_;
  unsigned threads_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  mutable std::atomic<double> next_progress_{1.0};
  mutable std::mutex messages_;
};

}  // namespace fb
