// Python runs its signal handlers only between bytecodes. So while the main thread is in the library, a
// handler of ours stands before Python's and asks the library to stop.
#include "call.h"

#include <sys/syscall.h>
#include <unistd.h>

namespace freqbound::python {
namespace {

// Not a Call's own flag: a handler on another thread may still run when the call has ended.
std::atomic<bool> main_thread_interrupt{false};
struct sigaction python_action{};

void on_interrupt(int signal) {
  main_thread_interrupt.store(true);
  python_action.sa_handler(signal);
}

bool watch_signal() {
  struct sigaction action{};
  if (syscall(SYS_gettid) != getpid() || sigaction(SIGINT, nullptr, &action) != 0) return false;
  if ((action.sa_flags & SA_SIGINFO) != 0 || action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN ||
      action.sa_handler == on_interrupt)
    return false;
  python_action = action;
  main_thread_interrupt.store(false);
  action.sa_handler = on_interrupt;
  action.sa_flags &= ~SA_RESTART;
  return sigaction(SIGINT, &action, nullptr) == 0;
}

}  // namespace

Call::Call(nb::handle run) : run_(run) {
  control_.threads = nb::cast<unsigned>(run.attr("threads"));
  control_.time_limit = nb::cast<std::optional<double>>(run.attr("time_left")());
  control_.on_note = [this](std::string_view line) { deliver("note", line); };
  control_.on_warning = [this](std::string_view line) { deliver("warn", line); };
  control_.on_progress = [this](std::string_view line) { deliver("progress", line); };
  // What this raises ends the call, as an error of the library would.
  control_.on_read = [run](const std::string& path) {
    const nb::gil_scoped_acquire locked;
    run.attr("reading")(nb::bytes(path.data(), path.size()));
  };
  watches_signal_ = watch_signal();
  control_.interrupt = watches_signal_ ? &main_thread_interrupt : &interrupt_;
}

Call::~Call() {
  if (watches_signal_) sigaction(SIGINT, &python_action, nullptr);
}

void Call::deliver(const char* method, std::string_view line) {
  const nb::gil_scoped_acquire locked;
  if (failure_) return;
  try {
    run_.attr(method)(lenient_text(line));
  } catch (...) {
    failure_ = std::current_exception();
    (watches_signal_ ? main_thread_interrupt : interrupt_).store(true);
  }
}

void Call::raise_pending() const {
  if (failure_) std::rethrow_exception(failure_);
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

}  // namespace freqbound::python
