#pragma once

#include <cstddef>
#include <functional>

namespace fb {

// Calls `job` for 0..count-1, handed out in that order to the caller and up to threads-1 helpers. Loops
// inside `job` share those helpers. The caller never waits for a helper to arrive, so tasks cannot rely on
// running at once. After a task throws no more are begun, and the exception of the earliest task is rethrown.
void share_tasks(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& job);

}  // namespace fb
