#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/run.h"
#include "io/byte_stream.h"

namespace fb {

// The number that the text starts with.
std::size_t whole_number(std::string_view text, std::size_t otherwise);

// Names come without their namespace prefix.
struct XmlElement {
  std::string_view name;
  const char** attributes;

  // Empty if it has no such attribute.
  [[nodiscard]] std::string_view operator[](std::string_view attribute) const;
  [[nodiscard]] std::size_t number(std::string_view attribute, std::size_t otherwise = 0) const {
    return whole_number((*this)[attribute], otherwise);
  }
  [[nodiscard]] bool flag(std::string_view attribute, bool otherwise = false) const;
};

struct XmlEvents {
  std::function<void(const XmlElement&)> open;
  // Gets the element's name and the text since the last tag.
  std::function<void(std::string_view, std::string_view)> close{};
};

// Streams a document through Expat. Bad XML is an InputError about `name`.
void read_xml(ByteStream& bytes, const XmlEvents& events, const std::string& name, const Run& run);

}  // namespace fb
