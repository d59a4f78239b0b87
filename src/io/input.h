#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/run.h"
#include "io/byte_stream.h"

// Whole files at once. The path "-" is standard input, and gzip and zstd are unpacked.
namespace fb {

// Data files are streamed, so this does not limit them.
inline constexpr std::uint64_t kMaxWholeFile = std::uint64_t{2} << 30;

std::string read_bytes(const std::string& path, const Run& run);

// As UTF-8, with accents composed and no byte-order mark.
std::string read_text(const std::string& path, const Run& run);

// In any letter case, and before .gz or .zst too.
bool has_extension(std::string_view name, std::string_view extension);

struct Line {
  // From 1.
  std::size_t number;
  // Without the line end, which is LF, CRLF or CR.
  std::string_view text;
};

std::vector<Line> split_lines(std::string_view text);

}  // namespace fb
