// The depth-first search for frequent, closed and maximal itemsets, as in LCM (Uno, Kiyomi and Arimura,
// 2004).
//
// At a set X, an item that may still be added is *perfect* if every row of X has it, a *branch* if X with it
// is frequent, and otherwise dropped. Branches are taken rarest first, keeping their former order on a tie,
// and each may add only the branches after it. One that has been passed is *outside*: if it is perfect, no
// set below is closed, and if it is frequent with a set, that set is not maximal. So nothing found is stored.
//
// That order depends only on counts. Each kind of Frame holds the rows of X in its own way, and they all give
// the same sets in the same order.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "kernels/buffer.h"
#include "mine/ranking.h"

namespace fb {

enum class Goal : std::uint8_t { frequent, closed, maximal };

struct Branch {
  Rank rank;
  // Where the frame keeps the item.
  std::uint32_t slot;
  std::uint64_t count;
};

class Workspace;

// One set X of the search. Once it is filled it does not change, so threads may share it.
class Frame {
 public:
  enum class Kind : std::uint8_t { lists, wide_masks, masks, bitsets, summary, tree };
  static constexpr std::size_t kKinds = 6;

  Frame() = default;
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;
  virtual ~Frame() = default;

  // The frame of X with one branch, which lives in `space`, after pushing its perfect items there. Null if no
  // set from there on is wanted.
  virtual const Frame* open(std::size_t branch, Workspace& space) const = 0;
  [[nodiscard]] virtual Kind kind() const = 0;

  std::uint64_t count = 0;
  // Those that are worth opening.
  std::span<const Branch> branches;
  // Whether X, with its perfect items, is a result.
  bool wanted = true;
  // With Workspace::only_counting, a frame may count the sets below it, and X, instead of having branches.
  std::uint64_t stands_for = 1;
};

// A stack that never needs to grow.
struct RankStack {
  explicit RankStack(std::size_t capacity) { ranks.make_room(capacity + 1); }

  void push(Rank rank) { ranks[size++] = rank; }
  void push_if(bool wanted, Rank rank) {
    ranks[size] = rank;
    size += wanted ? 1 : 0;
  }
  void assign(std::span<const Rank> all) {
    size = 0;
    for (const Rank rank : all) push(rank);
  }
  [[nodiscard]] std::span<const Rank> first(std::size_t count) const { return {ranks.data(), count}; }
  [[nodiscard]] std::span<const Rank> all() const { return first(size); }

  Buffer<Rank> ranks;
  std::size_t size = 0;
};

// Memory that one kind of frame needs only while it opens a branch.
struct Scratch {
  Scratch() = default;
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  virtual ~Scratch() = default;
};

// One thread's state. Frames are used again, so the search allocates next to nothing.
class Workspace {
 public:
  Workspace(Goal wanted, const Ranking& ranking)
      : goal(wanted), min_count(ranking.min_count), chosen(ranking.size()), optional(ranking.size()) {}

  // A set's perfect items belong to its closure, but a frequent set may have any choice of them.
  RankStack& perfect() { return goal == Goal::frequent ? optional : chosen; }

  // The frame to fill at this depth.
  template <class Concrete>
  Concrete& next_frame() {
    if (depth >= frames_.size()) frames_.resize(depth + 1);
    std::shared_ptr<Frame>& frame = frames_[depth][std::to_underlying(Concrete::kKind)];
    if (!frame) frame = std::make_shared<Concrete>();
    return static_cast<Concrete&>(*frame);
  }
  // Hands over a frame of that depth, so that it will not be filled again.
  std::shared_ptr<const Frame> release(const Frame& frame, std::size_t its_depth) {
    return std::move(frames_[its_depth][static_cast<std::size_t>(frame.kind())]);
  }

  template <class Concrete, class... Arguments>
  Concrete& scratch(const Arguments&... arguments) {
    std::unique_ptr<Scratch>& scratch = scratch_[std::to_underlying(Concrete::kKind)];
    if (!scratch) scratch = std::make_unique<Concrete>(arguments...);
    return static_cast<Concrete&>(*scratch);
  }

  const Goal goal;
  const std::uint64_t min_count;
  RankStack chosen;
  RankStack optional;
  // Only the number of frequent sets is wanted, whatever their size.
  bool only_counting = false;
  std::size_t depth = 0;
  // Frames add what they spend, in about nanoseconds.
  std::uint64_t work = 0;

 private:
  std::vector<std::array<std::shared_ptr<Frame>, Frame::kKinds>> frames_;
  std::array<std::unique_ptr<Scratch>, Frame::kKinds> scratch_;
};

// Where a search begins: at the set of the required items.
struct Start {
  Goal goal = Goal::frequent;
  // Null if there is nothing to find.
  std::shared_ptr<const Frame> frame;
  std::vector<Rank> chosen;
  std::vector<Rank> optional;
};

// For the first frame, which `space` holds along with all its perfect items, the required ones among them.
Start start_at(const Frame& frame, std::span<const Rank> required, Workspace& space);

// Orders by count, then by place. Both fit: the miners take fewer than 2^32 rows, and 2^31 frequent items
// would take more than that.
inline std::uint64_t branch_key(std::uint64_t count, std::size_t place) { return count << 31 | place; }
inline std::uint32_t key_count(std::uint64_t key) { return static_cast<std::uint32_t>(key >> 31); }
inline std::uint32_t key_place(std::uint64_t key) { return static_cast<std::uint32_t>(key) & INT32_MAX; }

}  // namespace fb
