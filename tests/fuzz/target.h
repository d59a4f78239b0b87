// What the fuzz targets share. docs/development.md says how to run them.
#pragma once

#include <functional>
#include <optional>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.h"
#include "base/run.h"

namespace fb::fuzz {

// Registers the check that `fuzz --target=NAME` runs on each input. No exception may leave it.
struct Target {
  Target(const char* name, void (*check)(std::string_view input));
};

void require(bool holds, std::string_view evidence = {},
             std::source_location place = std::source_location::current());

// What `read` returns, or nothing if it refuses its input in the proper way.
template <class Read>
auto unless_refused(Read read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const InputError& error) {
    require(*error.what() != '\0');
    return std::nullopt;
  }
}

// One thread, so that an input always takes the same path.
const Run& one_thread();

// An input that stands for several files has a line "====" between them. Missing ones are empty.
std::vector<std::string_view> split_files(std::string_view input, std::size_t least);

// The path of a file with these bytes, in a folder that goes when the run ends.
std::string scratch_file(const std::string& name, std::string_view bytes);

}  // namespace fb::fuzz
