#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "io/record_writer.h"

namespace fb {

struct Property {
  std::string name;
  std::variant<std::uint64_t, std::string, std::vector<std::string>> value;
};

// As one record; but a table, which would be too wide, has one property a line and leaves out empty lists.
void write_properties(const std::vector<Property>& properties, Sink& sink, Format format);

}  // namespace fb
