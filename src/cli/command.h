#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "cli/options.h"

namespace freqbound::cli {

enum class Exit : std::uint8_t { done = 0, negative_finding = 1, bad_input = 2, undecided = 3 };

// One subcommand. Its file ends with a Registration, and nothing else needs to know of it.
class Command {
 public:
  Command() = default;
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;
  virtual ~Command() = default;

  virtual void declare(Options& options) = 0;
  // An exception of the library becomes its message and exit status.
  virtual Exit run() = 0;
};

struct CommandHelp {
  // The place in --help: summarize 10, bound 20, check 30, audit 40, mine 50, rules 60, count 70,
  // verify 80, info 90.
  int rank;
  const char* name;
  const char* summary;
  // Whole command lines, one a line. A test runs them in examples/.
  const char* examples;
  // What a newcomer needs to know that is no option, in lines that fit a terminal.
  const char* notes = "";
};

struct CommandEntry {
  CommandHelp help;
  std::function<std::unique_ptr<Command>()> make;
};

inline std::vector<CommandEntry>& registered_commands() {
  static std::vector<CommandEntry> commands;
  return commands;
}

template <class Kind>
struct Registration {
  explicit Registration(const CommandHelp& help) noexcept {
    registered_commands().push_back({help, [] { return std::make_unique<Kind>(); }});
  }
};

}  // namespace freqbound::cli
