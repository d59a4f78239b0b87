#include "mine/depth/frame.h"

#include <algorithm>

namespace fb {

Start start_at(const Frame& frame, std::span<const Rank> required, Workspace& space) {
  Start start{space.goal, space.release(frame, 0), {required.begin(), required.end()}, {}};
  std::vector<Rank> perfect(space.perfect().all().begin(), space.perfect().all().end());
  std::ranges::sort(perfect);
  for (const Rank rank : perfect) {
    if (!std::ranges::contains(required, rank))
      (space.goal == Goal::frequent ? start.optional : start.chosen).push_back(rank);
  }
  return start;
}

}  // namespace fb
