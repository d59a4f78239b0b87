#pragma once

#include <string>
#include <string_view>

// Users' text in each output format, so that it stays text.
namespace fb {

// Quoted where needed. Text that a spreadsheet would run as a formula gets an apostrophe in front.
void append_csv(std::string& out, std::string_view text);
// Takes that apostrophe off again.
std::string_view without_csv_guard(std::string_view cell);

// A JSON string, with its quotes.
void append_json(std::string& out, std::string_view text);

// With control characters spelled out, so that they cannot steer a terminal.
void append_printable(std::string& out, std::string_view text);
// The same, but line ends stay.
std::string printable_lines(std::string_view text);

// Short and printable, in single quotes, for a message.
std::string excerpt(std::string_view text);

}  // namespace fb
