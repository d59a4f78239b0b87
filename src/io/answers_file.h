#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/run.h"
#include "model/facts.h"

namespace fb {

// What `bound` or `count` wrote as JSON lines or CSV, as facts. Nothing if the text does not begin so.
std::optional<Facts> parse_answers(std::string_view text, const std::string& name, const Run& run);

}  // namespace fb
