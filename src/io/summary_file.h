// The .fqb format, which docs/summary-format.md defines. Every later release must read what this writes.
#pragma once

#include <string>
#include <string_view>

#include "base/run.h"
#include "model/summary.h"

namespace fb {

inline constexpr std::string_view kSummarySignature{
    "\x89"
    "FQB\r\n\x1a\n"};

std::string encode_summary(const Summary& summary);

// Anything but a sound summary that this release understands is an InputError about `name`. What it returns
// keeps every promise of ItemsetTree and Vocabulary, and no count is above that of a subset.
Summary decode_summary(std::string_view bytes, std::string_view name);

Summary read_summary(const std::string& path, const Run& run);

// By its extension, or by its first bytes if it is a regular file, since a pipe can be read only once.
bool is_summary_file(const std::string& path, const Run& run);

}  // namespace fb
