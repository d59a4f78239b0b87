#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/run.h"
#include "model/facts.h"

namespace fb {

struct Draft {
  std::string text;
  std::vector<std::string> questions;
  // Set if there are no questions.
  std::optional<Facts> facts;
};

// A release file for bare tables. It works out their layout, and leaves every meaning to the user.
Draft draft_release(const std::vector<std::string>& paths, const Run& run);

}  // namespace fb
