#include "cli/console.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <string>

namespace freqbound::cli {
namespace {

std::atomic<bool> interrupted{false};
std::atomic<bool> progress_shown{false};

constexpr std::string_view kEraseLine = "\r\x1B[K";

void write_error(std::string_view text) {
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

}  // namespace

void hold_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // Opened the wrong way round, it still fails as a closed stream does.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

void handle_signals() {
  struct sigaction action{};
  action.sa_handler = [](int) { interrupted.store(true); };
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  sigaction(SIGINT, &action, nullptr);
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  // A file size limit is then reported like a full disk.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
}

const std::atomic<bool>& interrupt_flag() { return interrupted; }

void print_message(std::string_view prefix, std::string_view line) {
  clear_progress();
  write_error(std::string(prefix).append(line).append("\n"));
}

void print_progress(std::string_view line) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::seconds kLogInterval{10};
  winsize window{};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0) {
    // A line that wraps could not be erased.
    write_error(
        std::string(kEraseLine).append(line.substr(0, window.ws_col > 0 ? window.ws_col - 1U : line.size())));
    progress_shown = true;
    return;
  }
  static Clock::time_point last = Clock::now();
  if (Clock::now() - last < kLogInterval) return;
  last = Clock::now();
  print_message("", line);
}

void clear_progress() {
  if (progress_shown.exchange(false)) write_error(kEraseLine);
}

}  // namespace freqbound::cli
