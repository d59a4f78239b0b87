#pragma once

#include <atomic>
#include <string_view>

// Standard error and signals.
namespace freqbound::cli {

// A file that we open would take the place of a closed standard stream, and get what is written to that.
void hold_standard_streams();

// The first Ctrl-C sets interrupt_flag(), and the second ends the process. A closed pipe becomes an error.
void handle_signals();
const std::atomic<bool>& interrupt_flag();

// One line, which replaces any progress line.
void print_message(std::string_view prefix, std::string_view line);
// On a terminal it is drawn over the last one. Elsewhere a line is written every few seconds.
void print_progress(std::string_view line);
void clear_progress();

}  // namespace freqbound::cli
