#include "base/run.h"

#include <sched.h>

#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "base/thread_pool.h"

namespace fb {
namespace {

constexpr double kProgressInterval = 0.25;

unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<unsigned>(CPU_COUNT(&cores)) : 1;
}

}  // namespace

Run::Run(freqbound::Control control) : control_(std::move(control)), threads_(usable_cores()) {
  if (control_.threads != 0) threads_ = std::min(threads_, control_.threads);
  if (control_.time_limit && !(*control_.time_limit >= 0)) fail("the time limit must be 0 or more seconds");
}

double Run::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

bool Run::stopped() const {
  return interrupted() || (control_.time_limit && elapsed() >= *control_.time_limit);
}

void Run::throw_if_stopped() const {
  if (interrupted()) fail<StoppedError>("interrupted");
  if (stopped()) fail<StoppedError>("stopped at the time limit of {} s", control_.time_limit.value_or(0));
}

void Run::note(std::string_view line) const {
  const std::scoped_lock lock(messages_);
  if (control_.on_note) control_.on_note(line);
}

void Run::warn(std::string_view line) const {
  const std::scoped_lock lock(messages_);
  if (control_.on_warning) control_.on_warning(line);
}

void Run::announce_reading(const std::string& path) const {
  const std::scoped_lock lock(messages_);
  if (control_.on_read) control_.on_read(path);
}

void Run::progress(const std::function<std::string()>& describe) const {
  if (!control_.on_progress) return;
  const double now = elapsed();
  double due = next_progress_.load();
  if (now < due || !next_progress_.compare_exchange_strong(due, now + kProgressInterval)) return;
  const std::scoped_lock lock(messages_);
  control_.on_progress(describe());
}

void Run::parallel_for(std::size_t count, const std::function<void(std::size_t)>& job) const {
  share_tasks(count, threads_, job);
}

}  // namespace fb
