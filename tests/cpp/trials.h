// How many seeded cases a property test tries, and a count of who saw them.
#pragma once

#include <fmt/format.h>

#include <cstdlib>
#include <map>
#include <ranges>
#include <string>

namespace fb::testing {

inline unsigned setting_or(const char* name, unsigned usual) {
  const char* text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): tests set no variables
  return text == nullptr ? usual : static_cast<unsigned>(std::stoul(text));
}

// More for a long soak: FREQBOUND_TRIALS=100 multiplies every count.
inline unsigned trials(unsigned usual) { return usual * setting_or("FREQBOUND_TRIALS", 1); }

// FREQBOUND_SLICE=1, 2 and so on give runs that share no seed.
inline auto seeds(unsigned usual) {
  const unsigned first = trials(usual) * setting_or("FREQBOUND_SLICE", 0);
  return std::views::iota(first, first + trials(usual));
}

// Prints, as it goes out of scope, how many problems each engine was given and how many it settled.
class Tally {
 public:
  Tally() = default;
  Tally(const Tally&) = delete;
  Tally& operator=(const Tally&) = delete;
  ~Tally() {
    for (const auto& [name, count] : counts_)
      fmt::println("tally: {}: settled {} of {}", name, count.settled, count.given);
  }

  void add(const std::string& name, bool settled = true) {
    ++counts_[name].given;
    counts_[name].settled += settled ? 1 : 0;
  }
  [[nodiscard]] unsigned settled(const std::string& name) { return counts_[name].settled; }

 private:
  struct Count {
    unsigned given = 0;
    unsigned settled = 0;
  };

  std::map<std::string, Count> counts_;
};

}  // namespace fb::testing
