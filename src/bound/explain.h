#pragma once

#include <string>

#include "base/run.h"
#include "bound/argument_text.h"

namespace fb {

// A problem with as few of the facts as could be found to prove a conclusion, and its argument from them.
struct ShortArgument {
  Problem problem;
  Argument argument;
};

// `argument` proves the conclusion in `problem`, or is empty.
ShortArgument shorten(const Problem& problem, const Argument& argument, const Conclusion& conclusion,
                      const Run& run);

// The shortest argument that could be found, in words.
std::string explain(const Problem& problem, const Argument& argument, const Conclusion& conclusion,
                    const Run& run);

}  // namespace fb
