#include "release/toml_text.h"

#include <algorithm>

#include "base/errors.h"
#include "io/input.h"

namespace fb {
namespace {

bool is_wide(char c) { return (c & 0x80) != 0; }
bool is_quote(char c) { return c == '"' || c == '\''; }
bool may_precede_value(char c) { return std::string_view(" \t\n=,[").find(c) != std::string_view::npos; }

// Just past the string that opens at `at`, or at a wide character that follows a backslash in it.
std::size_t end_of_string(std::string_view text, std::size_t at) {
  constexpr std::size_t kMostClosingQuotes = 5;
  const char quote = text[at];
  const std::string triple(3, quote);
  const std::string_view closing =
      std::string_view(triple).substr(text.substr(at).starts_with(triple) ? 0 : 2);
  for (at += closing.size(); at < text.size() && !text.substr(at).starts_with(closing); ++at) {
    if (text[at] != '\\' || quote != '"') continue;
    const std::size_t next = text.find_first_not_of(" \t\n", ++at);
    if (next < text.size() && is_wide(text[next])) return next;
  }
  return closing.size() == 1 ? at + 1 : std::min(at + kMostClosingQuotes, text.find_first_not_of(quote, at));
}

}  // namespace

std::string checked_toml(std::string_view text, const std::string& name) {
  std::string plain;
  for (const Line& line : split_lines(text)) plain.append(line.text).push_back('\n');
  std::string brackets;
  bool in_header = false;
  bool in_value = false;
  std::size_t points = 0;
  for (std::size_t at = 0; at < plain.size();) {
    const char c = plain[at];
    const auto refuse = [&](std::string_view problem) {
      fail("{}, line {}: {}", name, 1 + std::ranges::count(std::string_view(plain).substr(0, at), '\n'),
           problem);
    };
    if (is_wide(c))
      refuse(R"(this is not TOML: a name with accents or signs needs straight quotes, as in "région")");
    // toml++ would take it for a part of the value, and look for white space in the string that follows.
    const bool opens = is_quote(c) || c == '[' || c == '{';
    if (in_value && (c == '=' || (opens && !may_precede_value(plain[at - 1]))))
      refuse(fmt::format("this is not TOML: {} stands in the middle of a value{}", c,
                         brackets.empty() ? "" : "; is a bracket left open?"));
    if (brackets.empty()) in_header = !in_value;
    if (c == '\n' && in_header) brackets.clear();
    if (c == '[' || c == '{') brackets.push_back(c);
    if ((c == ']' || c == '}') && !brackets.empty()) brackets.pop_back();
    if (c == '=' || c == '}') in_value = true;
    if (((c == '{' || c == ',') && brackets.ends_with('{')) || (c == '\n' && brackets.empty()))
      in_value = false;
    points = c == ',' || c == '=' || c == '\n' ? 0 : points + (c == '.' ? 1 : 0);
    if (brackets.size() > kMaxTomlNesting || points >= kMaxTomlNesting)
      refuse(fmt::format("brackets and dotted keys may nest at most {} deep", kMaxTomlNesting));
    at = is_quote(c) ? end_of_string(plain, at) : c == '#' ? plain.find('\n', at) : at + 1;
  }
  return plain;
}

std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') quoted += '\\';
    const bool control = static_cast<unsigned char>(c) < ' ' || c == '\x7F';
    quoted += control ? fmt::format("\\u{:04X}", static_cast<int>(c)) : std::string(1, c);
  }
  return quoted + '"';
}

std::string toml_list(std::span<const std::string> texts) {
  std::string list;
  for (const std::string& text : texts) list += (list.empty() ? "" : ", ") + toml_string(text);
  return "[" + list + "]";
}

std::string toml_key(std::string_view text) {
  const auto bare = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; };
  return !text.empty() && std::ranges::all_of(text, bare) ? std::string(text) : toml_string(text);
}

}  // namespace fb
