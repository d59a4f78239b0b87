#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

// The one tokenizer of delimited text. It only finds where cells and records end, 64 bytes at a time;
// clean_cell() says what a cell means. Records may be ragged, and end in LF, CRLF or CR.
namespace fb {

// As a separator, it stands for any run of spaces and tabs.
inline constexpr char kSpaces = ' ';
// As a separator, it makes each line one cell, since UTF-8 never has it.
inline constexpr char kWholeLines = '\xFF';
// This many bytes after the text must be readable.
inline constexpr std::size_t kScanPadding = 64;

struct ScanEnd {
  enum class Cause : std::uint8_t {
    limit,
    open_quote,   // the text ends inside quotes
    stray_quote,  // quotes span lines and close in the middle of a cell
  };

  Cause cause = Cause::limit;
  // The bytes and lines of the whole records.
  std::size_t bytes = 0;
  std::uint64_t lines = 0;
};

namespace scanning {

static_assert(std::endian::native == std::endian::little);

// A bit for each of 64 bytes that is the separator, a quote or a control character up to CR.
inline std::uint64_t marks(const char* block, char separator) {
  using Bytes = unsigned char __attribute__((vector_size(16)));
  using Words = std::uint64_t __attribute__((vector_size(16)));
  constexpr Bytes kBits = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
  constexpr std::uint64_t kSumBytes = 0x0101010101010101;
  std::uint64_t found = 0;
  for (std::size_t i = 0; i < 64; i += sizeof(Bytes)) {
    Bytes bytes;
    std::memcpy(&bytes, block + i, sizeof bytes);
    const auto hits = (bytes == static_cast<unsigned char>(separator)) | (bytes == '"') | (bytes <= '\r');
    const auto words = std::bit_cast<Words>(std::bit_cast<Bytes>(hits) & kBits);
    found |= (words[0] * kSumBytes >> 56) << i | (words[1] * kSumBytes >> 56) << (i + 8);
  }
  return found;
}

inline bool only_spaces(const char* first, const char* last) {
  return std::all_of(first, last, [](char c) { return c == ' '; });
}

inline bool ends_line(const char* at) { return *at == '\n' || (*at == '\r' && at[1] != '\n'); }

// Just after the closing quote, or null. Adds the line ends that it passes to `lines`.
inline const char* skip_quoted(const char* at, const char* end, std::uint64_t& lines) {
  for (++at; at < end; ++at) {
    if (static_cast<unsigned char>(*at) > '"') continue;
    if (*at == '"') {
      ++at;
      if (*at != '"') return at;
    }
    if (ends_line(at)) ++lines;
  }
  return nullptr;
}

inline bool ends_cell(const char* at, char separator) {
  while (*at == ' ' && separator != kSpaces) ++at;
  return *at == separator || *at == '\n' || *at == '\r';
}

template <bool Spaces, class Visitor>
[[gnu::always_inline]] inline ScanEnd scan(std::string_view text, std::size_t limit, char separator,
                                           Visitor& visitor) {
  ScanEnd done;
  std::uint64_t lines = 0;
  const char* cell = text.data();
  const auto end_cell = [&](const char* end) __attribute__((always_inline)) {
    if (!Spaces || end != cell) visitor.cell(std::string_view(cell, static_cast<std::size_t>(end - cell)));
  };
  for (const char* next = text.data();;) {
    const char* block = next;
    next += 64;
    for (std::uint64_t found = marks(block, separator); found != 0;) {
      const char* at = block + std::countr_zero(found);
      found &= found - 1;
      if (*at == separator || (Spaces && *at == '\t')) [[likely]] {
        end_cell(at);
        cell = at + 1;
      } else if (ends_line(at)) {
        end_cell(at != cell && at[-1] == '\r' ? at - 1 : at);
        cell = at + 1;
        const bool more = visitor.end_record(done.lines);
        done.bytes = static_cast<std::size_t>(cell - text.data());
        done.lines = ++lines;
        if (done.bytes >= limit || !more) return done;
      } else if (*at == '"' && only_spaces(cell, at)) {
        const std::uint64_t before = lines;
        const char* after = skip_quoted(at, text.data() + text.size(), lines);
        if (after == nullptr || (lines != before && !ends_cell(after, separator))) {
          done.cause = after == nullptr ? ScanEnd::Cause::open_quote : ScanEnd::Cause::stray_quote;
          return done;
        }
        found = after < next ? found & (~std::uint64_t{0} << (after - block)) : 0;
        next = std::max(next, after);
      }
    }
  }
}

}  // namespace scanning

// Scans the records that start before `limit`. `text` ends with a line end. The visitor gets cell(raw) for
// each cell, with its quotes, then end_record(lines before the record), which returns whether to go on.
// Unless the cause is `limit`, the visitor has seen some cells of a record that did not end.
template <class Visitor>
[[gnu::always_inline]] inline ScanEnd scan_records(std::string_view text, std::size_t limit, char separator,
                                                   Visitor& visitor) {
  if (limit == 0) return {};
  return separator == kSpaces ? scanning::scan<true>(text, limit, separator, visitor)
                              : scanning::scan<false>(text, limit, separator, visitor);
}

// The length of the whole lines at the start of `text`. A CR at the very end may be half of a CRLF.
inline std::size_t whole_lines_length(std::string_view text) {
  if (text.ends_with('\r')) text.remove_suffix(1);
  const auto last = std::find_if(text.rbegin(), text.rend(), [](char c) { return c == '\n' || c == '\r'; });
  return static_cast<std::size_t>(text.rend() - last);
}

}  // namespace fb
