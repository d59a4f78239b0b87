#pragma once

#include <atomic>
#include <csignal>
#include <exception>
#include <optional>

#include "bindings.h"
#include "freqbound/types/control.h"

namespace freqbound::python {

// Ties one call of the library to a Run of the package: its limits, its messages and Ctrl-C.
class Call {
 public:
  explicit Call(nb::handle run);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call();

  [[nodiscard]] const Control& control() const { return control_; }
  // Raises what a callback or a signal handler raised, which is why the library stopped.
  void raise_pending() const;

 private:
  void deliver(const char* method, std::string_view line);

  nb::handle run_;
  Control control_;
  std::atomic<bool> interrupt_{false};
  std::exception_ptr failure_;
  bool watches_signal_ = false;
};

// Runs `job(control)` without the GIL.
template <class Job>
auto call(nb::handle run, const Job& job) {
  const Call state(run);
  std::optional<decltype(job(state.control()))> result;
  try {
    const nb::gil_scoped_release unlocked;
    result.emplace(job(state.control()));
  } catch (...) {
    state.raise_pending();
    throw;
  }
  state.raise_pending();
  return std::move(*result);
}

}  // namespace freqbound::python
