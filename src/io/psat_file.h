#pragma once

#include <string>
#include <string_view>

#include "model/facts.h"

namespace fb {

// Whether its first line, comments aside, is a "p pcnf" header.
bool is_psat(std::string_view text);

// Variable 7 becomes the attribute `7`, and a hard clause the fact that no row breaks it.
Facts parse_psat(std::string_view text, const std::string& name);

}  // namespace fb
