#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/run.h"
#include "io/data/reading.h"

struct ArrowArrayStream;

namespace fb {

// Takes the stream over, and releases it even if it throws.
Reading read_arrow(ArrowArrayStream& stream, const ReadOptions& options, const Run& run);

// `Index` is std::int32_t or std::int64_t.
template <class Index>
Reading read_csr(std::span<const Index> row_starts, std::span<const Index> items,
                 const std::vector<std::string>& names, const Run& run);

}  // namespace fb
