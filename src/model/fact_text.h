#pragma once

#include <string>

#include "model/facts.h"

namespace fb {

// The value as a facts file has it.
std::string range_text(const Range& range, bool share);
std::string value_text(const Rational& value, bool share);

// "line 3", with the file's name if `with_file`; or "the summary".
std::string place_text(const Origin& origin, bool with_file);
// The line of a facts file that states it.
std::string fact_text(const Schema& schema, const Fact& fact);

}  // namespace fb
