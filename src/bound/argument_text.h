#pragma once

#include <optional>
#include <string>

#include "bound/argument.h"

namespace fb {

// "The quantity is at least the value", or at most.
struct Conclusion {
  const Quantity* quantity;
  bool upper;
  Rational value;
};

// Whether places need their file's name: they do once the facts come from more than one.
bool from_several_files(const Problem& problem);

// The argument in the user's own names, followed by the facts that it uses. With no conclusion, it shows
// that the facts conflict.
std::string argument_text(const Problem& problem, const Argument& argument,
                          const std::optional<Conclusion>& conclusion, bool with_files);

}  // namespace fb
