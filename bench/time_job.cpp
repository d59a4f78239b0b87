// The C++ side of interfaces.py: times one job, from its files to its result in memory.
// Usage: time_job JOB REPEATS FILE [MORE]. Prints the least time, and a number by which to check the result.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <map>
#include <string>
#include <vector>

#include "freqbound/freqbound.h"

namespace freqbound {
namespace {

using Job = std::function<std::uint64_t()>;

std::uint64_t upper_end(const Answer& answer) { return std::stoull(answer.upper.bound.value().decimal); }

// `more` is a minimum count, or the path of queries or of a proof.
std::map<std::string, Job> jobs_on(const std::string& path, const std::string& more) {
  const auto selection = [&] { return Selection{.threshold = {.min_count = std::stoull(more)}}; };
  const auto mined = [=, &path](Target target) {
    return [=, &path] { return mine(Data::read(path), selection(), target).counts.size(); };
  };
  return {
      {"mine", mined(Target::frequent)},
      {"mine closed", mined(Target::closed)},
      {"mine a summary", [=, &path] { return mine(Summary::load(path), selection()).counts.size(); }},
      {"rules",
       [=, &path] {
         return mine_rules(Data::read(path), selection(), {.min_confidence = "0.5"}).counts.size();
       }},
      {"summarize", [=, &path] { return summarize(Data::read(path), selection().threshold).itemsets(); }},
      {"count",
       [&] {
         std::uint64_t sum = 0;
         for (const Count& each : count(Data::read(path), read_queries(more)))
           sum += std::stoull(each.count.value().exact);
         return sum;
       }},
      {"bound",
       [&] {
         std::uint64_t sum = 0;
         for (const Answer& answer : bound(Source::open(path), read_queries(more)).answers)
           sum += upper_end(answer);
         return sum;
       }},
      {"bound, one at a time",
       [&] {
         const Source source = Source::open(path);
         std::uint64_t sum = 0;
         for (const Query& query : read_queries(more)) sum += upper_end(bound(source, query.text));
         return sum;
       }},
      {"check", [&] { return check(Source::open(path)).consistency == Consistency::consistent ? 1U : 0U; }},
      {"verify", [&] { return verify_file(more, Source::open(path)).claims.size(); }},
      {"audit", [&] { return audit(Source::open(path)).findings.size(); }},
  };
}

}  // namespace
}  // namespace freqbound

int main(int count, char** arguments) try {
  const std::vector<std::string> words(arguments, arguments + count);
  const freqbound::Job job = freqbound::jobs_on(words.at(3), words.back()).at(words.at(1));
  double least = std::numeric_limits<double>::infinity();
  std::uint64_t result = 0;
  for (int repeat = std::stoi(words.at(2)); repeat > 0; --repeat) {
    const auto start = std::chrono::steady_clock::now();
    result = job();
    least = std::min(least, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  fmt::println("{} {}", least, result);
  return 0;
} catch (const std::exception& error) {
  fmt::println(stderr, "{}", error.what());
  return 2;
}
