// Times fractional bounds on one thread without start-up or reading, which would drown a millisecond.
// Usage: time_bound SOURCE QUERY REPEATS [exact|estimate]. Prints the least time and the answer as JSON.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <exception>
#include <limits>
#include <string>
#include <vector>

#include "freqbound/bound.h"

int main(int count, char** arguments) try {
  const std::vector<std::string> words(arguments, arguments + count);
  const freqbound::Source source = freqbound::Source::open(words.at(1));
  freqbound::BoundOptions options;
  options.fractional = true;
  options.exact = words.back() == "exact";
  options.estimate = words.back() == "estimate";
  double least = std::numeric_limits<double>::infinity();
  freqbound::Answer answer;
  for (int repeat = std::stoi(words.at(3)); repeat > 0; --repeat) {
    const auto start = std::chrono::steady_clock::now();
    answer = freqbound::bound(source, words.at(2), options, {.threads = 1});
    least = std::min(least, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  fmt::println(R"({{"seconds": {}, "tight": {}, "lower": {}, "upper": {}}})", least, answer.tight(),
               answer.lower.bound.value().decimal, answer.upper.bound.value().decimal);
  return 0;
} catch (const std::exception& error) {
  fmt::println(stderr, "{}", error.what());
  return 2;
}
