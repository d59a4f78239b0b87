#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace CLI {
class App;
}

namespace freqbound::cli {

// Declares a command's arguments. It keeps CLI11, which is slow to compile, out of the commands' files.
// `names` is such as "-o,--output", and `value` is the word that stands for the value in --help.
class Options {
 public:
  using Take = std::function<void(const std::string&)>;

  explicit Options(CLI::App& app) : app_(app) {}

  // The heading in --help of the options that follow.
  void group(std::string heading) { group_ = std::move(heading); }

  // Required.
  void positional(const std::string& name, std::string& target, const std::string& help);
  // Any number, so it comes last.
  void positional(const std::string& name, std::vector<std::string>& target, const std::string& help);

  void flag(const std::string& names, bool& target, const std::string& help);

  void option(const std::string& names, const std::string& value, const Take& take, const std::string& help);
  // Text, a whole number, or a number that is not negative; or a std::optional of one of them.
  template <class Target>
    requires(!std::is_invocable_v<Target, const std::string&>)
  void option(const std::string& names, const std::string& value, Target& target, const std::string& help) {
    option(names, value, Take([names, &target](const std::string& text) { parse(names, text, target); }),
           help);
  }
  // May be given several times.
  void option(const std::string& names, const std::string& value, std::vector<std::string>& target,
              const std::string& help);

  template <class Target, class Value = Target>
  void choice(const std::string& names, Target& target,
              const std::vector<std::pair<std::string, Value>>& choices, const std::string& help) {
    std::vector<std::string> words;
    words.reserve(choices.size());
    for (const auto& [word, meaning] : choices) words.push_back(word);
    choose(names, words, [&target, choices](std::size_t chosen) { target = choices[chosen].second; }, help);
  }
  // `take` gets the place of the chosen word.
  void choose(const std::string& names, const std::vector<std::string>& words,
              const std::function<void(std::size_t)>& take, const std::string& help);

 private:
  static void parse(const std::string& names, const std::string& text, std::string& target);
  static void parse(const std::string& names, const std::string& text, std::uint64_t& target);
  static void parse(const std::string& names, const std::string& text, unsigned& target);
  static void parse(const std::string& names, const std::string& text, double& target);
  template <class Value>
  static void parse(const std::string& names, const std::string& text, std::optional<Value>& target) {
    parse(names, text, target.emplace());
  }

  CLI::App& app_;
  std::string group_ = "Options";
};

class Command;

// The command that the arguments ask for, with its options set. Null if they ask for help or the version,
// which is then printed. Bad usage is an InputError.
std::unique_ptr<Command> parse_arguments(int count, const char* const* arguments);

}  // namespace freqbound::cli
