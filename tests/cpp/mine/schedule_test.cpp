#include "mine/depth/schedule.h"

#include <gtest/gtest.h>

#include <random>
#include <string>
#include <thread>

namespace fb {
namespace {

constexpr std::size_t kNumbers = 20'000;
constexpr unsigned kThreads = 8;

// A task writes its range of numbers. Each turn writes a few, and hands the rest back in pieces.
void work(Schedule& schedule, unsigned seed) {
  std::mt19937 random(seed);
  Findings findings;
  try {
    while (const std::optional<Schedule::Turn> turn = schedule.take()) {
      Task task = (*turn)->task;
      for (std::size_t left = 1 + random() % 3; left > 0 && task.first < task.end; --left) {
        findings.bytes.append(std::to_string(task.first++) + " ");
        if (random() % 50 == 0) schedule.deliver_early(*turn, findings);
      }
      std::vector<Task> left;
      for (; task.first < task.end; task.first = left.back().end)
        left.push_back({nullptr, task.first, task.first + 1 + random() % (task.end - task.first)});
      schedule.finish(*turn, findings, left);
    }
  } catch (...) {
    schedule.fail(std::current_exception());
  }
}

void run_on_many_threads(Schedule& schedule) {
  Findings none;
  std::vector<Task> all;
  for (std::size_t first = 0; first < kNumbers; first += 5) all.push_back({nullptr, first, first + 5});
  all.resize(all.size() / 2);
  all.back().end = kNumbers;
  schedule.finish(schedule.first_turn(), none, all);
  std::vector<std::jthread> threads;
  for (unsigned seed = 0; seed < kThreads; ++seed) threads.emplace_back(work, std::ref(schedule), seed);
}

TEST(Schedule, KeepsTheOrderOnMoreThreadsThanCores) {
  std::string written;
  Schedule schedule(kThreads, [&](const Findings& findings) { written += findings.bytes.view(); });
  run_on_many_threads(schedule);
  std::string expected;
  for (std::size_t number = 0; number < kNumbers; ++number) expected += std::to_string(number) + " ";
  EXPECT_TRUE(schedule.done());
  EXPECT_TRUE(written == expected);
}

TEST(Schedule, AFailureStopsEveryThread) {
  int accepted = 0;
  Schedule schedule(kThreads, [&](const Findings&) {
    if (++accepted >= 1000) throw StoppedError("enough");
  });
  run_on_many_threads(schedule);
  EXPECT_THROW(schedule.rethrow_failure(), StoppedError);
  EXPECT_EQ(accepted, 1000);
}

}  // namespace
}  // namespace fb
