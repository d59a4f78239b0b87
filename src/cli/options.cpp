#include "cli/options.h"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cmath>
#include <ranges>

#include "cli/command.h"
#include "freqbound/output.h"
#include "freqbound/types/errors.h"
#include "freqbound/version.h"

namespace freqbound::cli {
namespace {

constexpr const char* kSummary =
    "Mine compact summaries of data, prove bounds on the count of any Boolean formula, and audit tables.";
constexpr const char* kExamples =
    "freqbound summarize baskets.csv --min-support 5% -o shop.fqb\n"
    "freqbound bound shop.fqb 'bread & !milk'\n"
    "freqbound rules baskets.csv --min-support 5% --min-confidence 70%\n"
    "freqbound audit clinic/release.toml\n"
    "freqbound bound --help";
constexpr const char* kStatuses =
    "Exit status: 0 done; 1 inconsistent, exposed or rejected; 2 bad input or usage;\n"
    "3 undecided, or stopped at a limit.";

template <class Number>
void parse_number(const std::string& names, const std::string& text, Number& target, const char* kind) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), target);
  if (error == std::errc::result_out_of_range)
    throw InputError(fmt::format("{}: {} is too large", names, text));
  if (error != std::errc{} || end != text.data() + text.size() || text.starts_with('-') ||
      !std::isfinite(target))
    throw InputError(fmt::format("{} takes {}, 0 or more, not '{}'", names, kind, text));
}

std::string footer(std::string_view notes, std::string_view examples) {
  std::string text = fmt::format("{}{}Examples:\n  ", notes, notes.empty() ? "" : "\n\n");
  for (const char c : examples) text += c == '\n' ? std::string("\n  ") : std::string(1, c);
  return text;
}

// Names the options that begin as the first unknown one does.
std::string options_like_unknown(const CLI::App& app) {
  constexpr std::size_t kFewestShared = 3;
  const std::vector<std::string> left = app.remaining();
  const auto unknown = std::ranges::find_if(left, [](const auto& word) { return word.starts_with("--"); });
  if (unknown == left.end()) return "";
  std::string typed = unknown->substr(2);
  std::ranges::replace(typed, '_', '-');
  std::size_t most = kFewestShared;
  std::vector<std::string> nearest;
  for (const CLI::Option* option : app.get_options()) {
    for (const std::string& name : option->get_lnames()) {
      const auto shared = static_cast<std::size_t>(std::ranges::mismatch(name, typed).in1 - name.begin());
      if (shared > most) nearest.clear();
      most = std::max(most, shared);
      if (shared == most) nearest.push_back("--" + name);
    }
  }
  return nearest.empty() ? "" : fmt::format("; did you mean {}?", fmt::join(nearest, " or "));
}

// CLI11 would split the query "[a] - [b]" as a list, and take "-[a] + [b]" for an option. Such an argument
// passes through it behind this byte.
constexpr char kShield = '\x01';

std::string shielded(const std::string& argument) {
  const bool combination =
      argument.starts_with('[') || (argument.starts_with('-') && argument.ends_with(']') &&
                                    argument.find_first_not_of("-0123456789./* ") == argument.find('['));
  return combination ? kShield + argument : argument;
}

std::string unshielded(std::string text) {
  std::erase(text, kShield);
  return text;
}

CLI::Option* add_list(CLI::App& app, const std::string& names, std::vector<std::string>& target,
                      const std::string& help) {
  const auto take = [&target](const CLI::results_t& words) {
    target.append_range(words | std::views::transform(unshielded));
    return true;
  };
  return app.add_option(names, take, help)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void print(const std::string& text) {
  Output output;
  output.write(text);
  output.commit();
}

}  // namespace

void Options::positional(const std::string& name, std::string& target, const std::string& help) {
  app_.add_option_function<std::string>(
          name, [&target](const std::string& word) { target = unshielded(word); }, help)
      ->required()
      ->option_text(" ");
}

void Options::positional(const std::string& name, std::vector<std::string>& target, const std::string& help) {
  add_list(app_, name, target, help)->allow_extra_args()->option_text("...");
}

void Options::flag(const std::string& names, bool& target, const std::string& help) {
  app_.add_flag(names, target, help)->group(group_);
}

void Options::option(const std::string& names, const std::string& value, const Take& take,
                     const std::string& help) {
  app_.add_option_function<std::string>(
          names, [take](const std::string& word) { take(unshielded(word)); }, help)
      ->option_text(value)
      ->group(group_);
}

void Options::option(const std::string& names, const std::string& value, std::vector<std::string>& target,
                     const std::string& help) {
  add_list(app_, names, target, help)->option_text(value)->group(group_);
}

void Options::choose(const std::string& names, const std::vector<std::string>& words,
                     const std::function<void(std::size_t)>& take, const std::string& help) {
  const Take find = [names, words, take](const std::string& word) {
    const auto place = std::ranges::find(words, word);
    if (place == words.end())
      throw InputError(fmt::format("{} takes one of {}, not '{}'", names, fmt::join(words, ", "), word));
    take(static_cast<std::size_t>(place - words.begin()));
  };
  option(names, fmt::format("{}", fmt::join(words, "|")), find, help);
}

void Options::parse(const std::string& /*names*/, const std::string& text, std::string& target) {
  target = text;
}

void Options::parse(const std::string& names, const std::string& text, std::uint64_t& target) {
  parse_number(names, text, target, "a whole number");
}

void Options::parse(const std::string& names, const std::string& text, unsigned& target) {
  parse_number(names, text, target, "a whole number");
}

void Options::parse(const std::string& names, const std::string& text, double& target) {
  parse_number(names, text, target, "a number");
}

std::unique_ptr<Command> parse_arguments(int count, const char* const* arguments) {
  std::vector<CommandEntry>& commands = registered_commands();
  std::ranges::sort(commands, {}, [](const CommandEntry& entry) { return entry.help.rank; });
  std::vector<std::string> words(arguments + std::min(count, 1), arguments + count);
  if (!words.empty() && words[0] == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  const std::string asked = words.empty() ? "" : words[0];

  CLI::App app(kSummary, "freqbound");
  app.get_formatter()->enable_footer_formatting(false);
  app.set_version_flag("--version", fmt::format("freqbound {}", version()));
  app.footer(footer(kStatuses, kExamples));
  app.require_subcommand(0, 1);
  std::unique_ptr<Command> command;
  std::vector<std::string_view> names;
  for (const CommandEntry& entry : commands) {
    names.emplace_back(entry.help.name);
    CLI::App& part = *app.add_subcommand(entry.help.name, entry.help.summary);
    // Declaring only the command that will run keeps the start short.
    if (asked != entry.help.name) continue;
    part.footer(footer(entry.help.notes, entry.help.examples));
    part.get_help_ptr()->group("Options");
    Options options(part);
    command = entry.make();
    command->declare(options);
  }
  if (!command && !asked.starts_with('-')) {
    const std::string problem =
        asked.empty() ? "give a command" : fmt::format("there is no command '{}'", asked);
    throw InputError(
        fmt::format("{}; the commands are {} (see freqbound --help)", problem, fmt::join(names, ", ")));
  }

  try {
    // CLI11 takes them last first.
    std::ranges::reverse(words);
    std::ranges::transform(words, words.begin(), shielded);
    app.parse(words);
    if (!command) print(app.help());
    return command;
  } catch (const CLI::CallForVersion&) {
    print(app.version() + "\n");
  } catch (const CLI::Success&) {
    print(app.help());
  } catch (const CLI::ParseError& error) {
    if (!command) throw InputError(fmt::format("{} (see freqbound --help)", unshielded(error.what())));
    throw InputError(fmt::format("{}{} (see freqbound {} --help)", unshielded(error.what()),
                                 options_like_unknown(*app.get_subcommand(asked)), asked));
  }
  return nullptr;
}

}  // namespace freqbound::cli
