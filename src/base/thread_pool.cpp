// The scheduler of a general library takes 3 ms to start, which is longer than many whole jobs.
#include "base/thread_pool.h"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace fb {
namespace {

using Clock = std::chrono::steady_clock;
using Lock = std::unique_lock<std::mutex>;

// Loops often come in quick succession, and a sleeping core is slow to wake.
constexpr std::chrono::microseconds kStayAwake{500};

struct Loop {
  const std::function<void(std::size_t)>& job;
  std::size_t count;
  unsigned threads;
  Loop* parent;
  Loop* outermost = parent != nullptr ? parent->outermost : this;
  std::atomic<std::size_t> next{0};
  // The rest is guarded by the pool's mutex. Only the outermost loop's seats count.
  unsigned seats = threads - 1;
  unsigned helpers = 0;
  std::size_t failed_task = count;
  std::exception_ptr failure = nullptr;

  [[nodiscard]] std::size_t tasks_left() const { return count - std::min(count, next.load()); }
  [[nodiscard]] bool is_inside(const Loop& outer) const {
    return parent != nullptr && (parent == &outer || parent->is_inside(outer));
  }
};

thread_local Loop* current_loop = nullptr;

// Linux often queues a new thread behind its maker for some milliseconds, although another core is idle.
void move_off_this_core(std::thread& thread) {
  cpu_set_t allowed;
  const int core = sched_getcpu();
  if (core < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(core, &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof others, &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof allowed, &allowed);
}

class Pool {
 public:
  void run(Loop& loop) {
    Lock lock(mutex_);
    open_.push_back(&loop);
    announce();
    recruit(loop);
    work(loop, lock);
    std::erase(open_, &loop);
    // Only work that this thread could have met in its own tasks is safe to take up while it waits.
    const auto inner = [&](const Loop& other) { return other.is_inside(loop); };
    for (auto awake = Clock::now() + kStayAwake; loop.helpers != 0;) {
      if (Loop* other = find(inner)) {
        help(*other, lock);
      } else if (!spin(lock, awake)) {
        owners_.wait(lock);
      }
    }
  }

 private:
  [[noreturn]] void serve() {
    // Where the C++ runtime was loaded late, as in Python, a thread's first exception takes memory for its
    // records, and the process ends if there is none. So that is taken now.
    [[maybe_unused]] const volatile int exceptions = std::uncaught_exceptions();
    Lock lock(mutex_);
    const auto has_seat = [](const Loop& loop) { return loop.outermost->seats != 0; };
    for (auto awake = Clock::now() + kStayAwake;;) {
      if (Loop* loop = find(has_seat)) {
        unsigned& seats = loop->outermost->seats;
        --seats;
        recruit(*loop);
        help(*loop, lock);
        ++seats;
        awake = Clock::now() + kStayAwake;
      } else if (!spin(lock, awake)) {
        ++sleepers_;
        workers_.wait(lock);
        --sleepers_;
      }
    }
  }

  template <class Suits>
  Loop* find(Suits suits) const {
    const auto found =
        std::ranges::find_if(open_, [&](Loop* loop) { return loop->tasks_left() && suits(*loop); });
    return found != open_.end() ? *found : nullptr;
  }

  // Each thread that joins fetches two more, so that none spends long on it.
  void recruit(const Loop& loop) {
    const std::size_t others = std::max<std::size_t>(loop.tasks_left(), 1) - 1;
    for (std::size_t i = 0; i < std::min<std::size_t>({2, loop.outermost->seats, others}); ++i) {
      if (i < sleepers_) {
        workers_.notify_one();
      } else if (started_ + 1 < loop.outermost->threads) {
        start_worker();
      }
    }
  }

  void start_worker() {
    try {
      std::thread worker([this] { serve(); });
      move_off_this_core(worker);
      worker.detach();
      ++started_;
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the threads that exist do the work
    }
  }

  void help(Loop& loop, Lock& lock) {
    ++loop.helpers;
    work(loop, lock);
    if (--loop.helpers == 0) announce();
  }

  static void work(Loop& loop, Lock& lock) {
    Loop* const outer = std::exchange(current_loop, &loop);
    std::size_t task = 0;
    lock.unlock();
    try {
      while ((task = loop.next.fetch_add(1)) < loop.count) loop.job(task);
      lock.lock();
    } catch (...) {
      loop.next = loop.count;
      lock.lock();
      if (task < loop.failed_task) {
        loop.failed_task = task;
        loop.failure = std::current_exception();
      }
    }
    current_loop = outer;
  }

  void announce() {
    ++changes_;
    owners_.notify_all();
  }

  // Waits for a change without sleeping. False, with the lock held throughout, if it is too late for that.
  bool spin(Lock& lock, Clock::time_point until) const {
    if (Clock::now() >= until) return false;
    const unsigned seen = changes_;
    lock.unlock();
    while ((changes_ == seen || !lock.try_lock()) && Clock::now() < until) std::this_thread::yield();
    if (!lock.owns_lock()) lock.lock();
    return true;
  }

  std::mutex mutex_;
  std::condition_variable workers_;
  std::condition_variable owners_;
  std::vector<Loop*> open_;
  std::atomic<unsigned> changes_{0};
  unsigned started_ = 0;
  unsigned sleepers_ = 0;
};

// It is never destroyed, since its threads outlive main. A forked child has none of them, and starts afresh.
Pool& pool() {
  static Pool* shared = [] {
    pthread_atfork(nullptr, nullptr, [] { shared = new Pool; });
    return new Pool;
  }();
  return *shared;
}

}  // namespace

void share_tasks(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& job) {
  if (threads <= 1 || count <= 1) {
    for (std::size_t task = 0; task < count; ++task) job(task);
    return;
  }
  Loop loop{job, count, threads, current_loop};
  pool().run(loop);
  if (loop.failure) std::rethrow_exception(loop.failure);
}

}  // namespace fb
