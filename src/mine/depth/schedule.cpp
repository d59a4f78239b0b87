#include "mine/depth/schedule.h"

#include <algorithm>
#include <utility>

namespace fb {
namespace {

constexpr std::size_t kHeldBytesPerThread = std::size_t{8} << 20;
constexpr std::size_t kHeldPiecesPerThread = 256;
// Less output than this is copied, so that it does not tie up a large buffer.
constexpr std::size_t kSmallOutput = std::size_t{64} << 10;
// So few branches have little below them, and are one task.
constexpr std::size_t kFewBranches = 6;
// Among very many, the first are the rarest, and too quick to be worth a turn each.
constexpr std::size_t kBranchesPerTaken = 512;
constexpr std::size_t kMostTaken = 256;

void empty(Findings& findings) {
  findings.itemsets = 0;
  findings.work = 0;
  findings.bytes.clear();
}

}  // namespace

Schedule::Schedule(unsigned threads, std::function<void(const Findings&)> accept)
    : accept_(std::move(accept)),
      max_held_bytes_(kHeldBytesPerThread * threads),
      max_pieces_(kHeldPiecesPerThread * threads) {
  pieces_.emplace_back().state = Piece::State::running;
}

std::optional<Schedule::Turn> Schedule::take() {
  std::unique_lock lock(mutex_);
  for (; !failure_ && !pieces_.empty(); changed_.wait(lock)) {
    const auto piece = std::ranges::find(pieces_, Piece::State::waiting, &Piece::state);
    const bool room = held_bytes_ < max_held_bytes_ && held_pieces_ < max_pieces_;
    if (piece == pieces_.end() || (!room && piece != pieces_.begin())) continue;
    Task& task = piece->task;
    if (task.end - task.first <= kFewBranches) {
      piece->state = Piece::State::running;
      return piece;
    }
    const std::size_t taken = std::min((task.end - task.first) / kBranchesPerTaken + 1, kMostTaken);
    task.first += taken;
    return pieces_.insert(piece, {Piece::State::running, {task.stem, task.first - taken, task.first}, {}});
  }
  return std::nullopt;
}

void Schedule::finish(Turn turn, Findings& findings, std::span<Task> left) {
  const Task ended = std::move(turn->task);
  std::unique_lock lock(mutex_);
  const auto after = std::next(turn);
  for (Task& task : left) pieces_.insert(after, {Piece::State::waiting, std::move(task), {}});
  if (!left.empty()) changed_.notify_all();
  if (turn != pieces_.begin()) {
    store(findings, turn->findings);
    turn->state = Piece::State::done;
    return;
  }
  if (failure_) return;
  lock.unlock();
  accept_(findings);
  empty(findings);
  lock.lock();
  pieces_.pop_front();
  deliver_front(lock);
}

void Schedule::store(Findings& from, Findings& to) {
  ++held_pieces_;
  to.itemsets = from.itemsets;
  to.work = from.work;
  to.widest = from.widest;
  if (from.bytes.size() < kSmallOutput) {
    to.bytes.append(from.bytes.view());
  } else {
    std::swap(to.bytes, from.bytes);
    if (!spare_buffers_.empty()) {
      from.bytes = std::move(spare_buffers_.back());
      spare_buffers_.pop_back();
    }
  }
  held_bytes_ += to.bytes.capacity();
  empty(from);
}

// A piece stays at the front while it is written, so that no other thread takes itself to be there.
void Schedule::deliver_front(std::unique_lock<std::mutex>& lock) {
  while (!failure_ && !pieces_.empty() && pieces_.front().state == Piece::State::done) {
    Findings& findings = pieces_.front().findings;
    lock.unlock();
    accept_(findings);
    lock.lock();
    held_bytes_ -= findings.bytes.capacity();
    --held_pieces_;
    if (findings.bytes.size() >= kSmallOutput &&
        findings.bytes.capacity() * spare_buffers_.size() < max_held_bytes_)
      spare_buffers_.push_back(std::move(findings.bytes));
    pieces_.pop_front();
  }
  changed_.notify_all();
}

void Schedule::deliver_early(Turn turn, Findings& findings) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return failure_ || turn == pieces_.begin(); });
  rethrow_failure();
  lock.unlock();
  accept_(findings);
  empty(findings);
}

bool Schedule::done() {
  const std::scoped_lock lock(mutex_);
  return pieces_.empty();
}

void Schedule::fail(std::exception_ptr failure) {
  const std::scoped_lock lock(mutex_);
  if (!failure_) failure_ = std::move(failure);
  changed_.notify_all();
}

void Schedule::rethrow_failure() const {
  if (failure_) std::rethrow_exception(failure_);
}

}  // namespace fb
