#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "freqbound/types/errors.h"

namespace fb {

using freqbound::FileError;
using freqbound::InconsistentError;
using freqbound::InputError;
using freqbound::StoppedError;

template <class Failure = InputError, class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw Failure(fmt::format(message, std::forward<Args>(args)...));
}

// Checks an invariant in every build: a fault of ours must never become a wrong answer.
inline void ensure(bool holds, const char* invariant) {
  if (!holds) fail<std::logic_error>("internal error, please report it: expected that {}", invariant);
}

}  // namespace fb
