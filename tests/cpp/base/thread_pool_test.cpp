#include "base/thread_pool.h"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <stdexcept>
#include <thread>
#include <vector>

namespace fb {
namespace {

// Whether that many tasks come to run at once.
bool meet(unsigned threads) {
  std::atomic<unsigned> arrived{0};
  std::atomic<unsigned> met{0};
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
  share_tasks(threads, threads, [&](std::size_t) {
    ++arrived;
    while (arrived < threads && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
    if (arrived == threads) ++met;
  });
  return met == threads;
}

TEST(ThreadPool, UsesAllItsThreadsAlsoAfterTheySlept) {
  for (const unsigned threads : {2U, 7U, 7U, 3U}) {
    EXPECT_TRUE(meet(threads));
    std::this_thread::sleep_for(std::chrono::milliseconds(3));
  }
}

TEST(ThreadPool, NestedLoopsRunEachTaskOnceWithinTheLimit) {
  ASSERT_TRUE(meet(6));
  const auto run_nested = [](unsigned threads) {
    constexpr std::size_t kWidth = 5;
    for (int trial = 0; trial < 10; ++trial) {
      std::vector<int> calls(kWidth * kWidth * kWidth);
      std::atomic<unsigned> busy{0};
      const auto each = [&](const auto& job) { share_tasks(kWidth, threads, job); };
      each([&](std::size_t a) {
        each([&](std::size_t b) {
          each([&](std::size_t c) {
            EXPECT_LE(++busy, threads);
            if (c == a) std::this_thread::sleep_for(std::chrono::microseconds(20));
            ++calls[(a * kWidth + b) * kWidth + c];
            --busy;
          });
        });
      });
      EXPECT_EQ(calls, std::vector<int>(calls.size(), 1));
    }
  };
  const std::jthread other(run_nested, 2);
  for (const unsigned threads : {1U, 3U, 6U}) run_nested(threads);
}

TEST(ThreadPool, RethrowsTheEarliestFailureAndStops) {
  for (int trial = 0; trial < 50; ++trial) {
    std::atomic<std::size_t> begun{0};
    try {
      share_tasks(1000, 4, [&](std::size_t task) {
        ++begun;
        if (task >= 10) throw std::out_of_range(std::to_string(task));
      });
      ADD_FAILURE() << "nothing was thrown";
    } catch (const std::out_of_range& error) {
      EXPECT_STREQ(error.what(), "10");
    }
    EXPECT_LE(begun, 14);
  }
}

TEST(ThreadPool, AForkedChildHasThreadsOfItsOwn) {
  ASSERT_TRUE(meet(3));
  const pid_t child = fork();
  if (child == 0) _exit(meet(3) ? 0 : 1);
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

}  // namespace
}  // namespace fb
