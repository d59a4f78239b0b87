#include "io/escape.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace fb {
namespace {

bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7F'; }

// Text that has apostrophes before such a sign needs one more too, or reading could not tell them apart.
bool needs_guard(std::string_view text) {
  const std::size_t sign = text.find_first_not_of('\'');
  if (sign == std::string_view::npos || !std::string_view("=+-@\t\r").contains(text[sign])) return false;
  const bool negative_number =
      text[0] == '-' && text.find_first_not_of("0123456789.", 1) == std::string_view::npos;
  return !negative_number;
}

bool needs_quotes(std::string_view text) {
  // Any of these may be taken for the separator.
  const auto special = [](char c) { return c == '"' || c == ',' || c == ';' || c == '|' || is_control(c); };
  return text.starts_with(' ') || text.ends_with(' ') || std::ranges::any_of(text, special);
}

void append_control(std::string& out, char c) {
  switch (c) {
    case '\n': out += "\\n"; break;
    case '\r': out += "\\r"; break;
    case '\t': out += "\\t"; break;
    default: fmt::format_to(std::back_inserter(out), "\\u{:04x}", static_cast<int>(c));
  }
}

// Copies `text`, but calls `escape` in place of each special character.
template <class Special, class Escape>
void append_escaped(std::string& out, std::string_view text, Special special, Escape escape) {
  while (true) {
    const auto plain = static_cast<std::size_t>(std::ranges::find_if(text, special) - text.begin());
    out += text.substr(0, plain);
    if (plain == text.size()) return;
    escape(text[plain]);
    text.remove_prefix(plain + 1);
  }
}

}  // namespace

void append_csv(std::string& out, std::string_view text) {
  const bool quoted = needs_quotes(text);
  if (quoted) out += '"';
  if (needs_guard(text)) out += '\'';
  append_escaped(out, text, [](char c) { return c == '"'; }, [&](char) { out += "\"\""; });
  if (quoted) out += '"';
}

std::string_view without_csv_guard(std::string_view cell) {
  return cell.starts_with('\'') && needs_guard(cell.substr(1)) ? cell.substr(1) : cell;
}

void append_json(std::string& out, std::string_view text) {
  out += '"';
  append_escaped(
      out, text, [](char c) { return c == '"' || c == '\\' || is_control(c); },
      [&](char c) {
        if (is_control(c)) return append_control(out, c);
        out += '\\';
        out += c;
      });
  out += '"';
}

void append_printable(std::string& out, std::string_view text) {
  append_escaped(out, text, is_control, [&](char c) { append_control(out, c); });
}

std::string printable_lines(std::string_view text) {
  std::string out;
  append_escaped(
      out, text, [](char c) { return c != '\n' && is_control(c); }, [&](char c) { append_control(out, c); });
  return out;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  std::size_t length = std::min(text.size(), kLongest);
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
  std::string out = "'";
  append_printable(out, text.substr(0, length));
  return out + (length < text.size() ? "...'" : "'");
}

}  // namespace fb
