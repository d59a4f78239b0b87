#pragma once

#include <cstddef>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace fb {

inline constexpr std::size_t kMaxJsonNesting = 16;

// A number that is not a 64-bit integer is kept as the text that it was written as, since a double would
// round it. Text that is not JSON, or nests too deep, is an InputError that does not name the file.
nlohmann::json parse_json(std::string_view text);

// A string's content, or any other value as JSON.
std::string json_text(const nlohmann::json& value);

// The library's message, without its code.
std::string json_problem(const nlohmann::json::exception& error);

}  // namespace fb
