// Shares a depth-first search among threads while its output keeps the order of one thread, in bounded
// memory. A thread works for a short turn, then hands back what it did not reach as tasks, in their places in
// the order, and takes the earliest task that is waiting. So all threads stay near the front, where output
// can be written, however lopsided the tree is.
#pragma once

#include <condition_variable>
#include <exception>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "base/integer.h"
#include "mine/depth/frame.h"
#include "mine/depth/reporter.h"
#include "mine/too_many.h"

namespace fb {

// A set of the search that tasks start from.
struct Stem {
  // Its frame may refer to those of earlier sets.
  std::shared_ptr<const Stem> earlier;
  std::shared_ptr<const Frame> frame;
  std::vector<Rank> chosen;
  std::vector<Rank> optional;
};

// Some branches of a stem, with all that lies below them.
struct Task {
  std::shared_ptr<const Stem> stem;
  std::size_t first = 0;
  std::size_t end = 0;
};

struct Findings {
  Integer itemsets;
  std::uint64_t work = 0;
  Widest widest;
  ByteBuffer bytes;
};

class Schedule {
  struct Piece {
    enum class State : std::uint8_t { waiting, running, done };

    State state = State::waiting;
    Task task;
    Findings findings;
  };

 public:
  using Turn = std::list<Piece>::iterator;

  // `accept` gets all findings in order, from one thread at a time. The first turn has no task.
  Schedule(unsigned threads, std::function<void(const Findings&)> accept);

  [[nodiscard]] Turn first_turn() { return pieces_.begin(); }
  // Waits for a task. None once all is done, or has failed.
  std::optional<Turn> take();
  // Ends a turn, and empties `findings`. `left` is in order.
  void finish(Turn turn, Findings& findings, std::span<Task> left);
  // For a turn with much to write: waits until it is at the front, then has its findings so far accepted.
  void deliver_early(Turn turn, Findings& findings);
  [[nodiscard]] bool done();

  // Stops the other threads. Only the first failure is kept.
  void fail(std::exception_ptr failure);
  void rethrow_failure() const;

 private:
  void deliver_front(std::unique_lock<std::mutex>& lock);
  void store(Findings& from, Findings& to);

  std::function<void(const Findings&)> accept_;
  std::size_t max_held_bytes_;
  std::size_t max_pieces_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Piece> pieces_;
  std::size_t held_bytes_ = 0;
  std::size_t held_pieces_ = 0;
  std::vector<ByteBuffer> spare_buffers_;
  std::exception_ptr failure_;
};

}  // namespace fb
