#pragma once

#include <cstdint>

namespace freqbound {

/// How results are written: for people, for spreadsheets, or one JSON object a line.
enum class Format : std::uint8_t { table, csv, jsonl };

}  // namespace freqbound
