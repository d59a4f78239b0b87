#include "io/properties.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/number_text.h"
#include "io/escape.h"

namespace fb {
namespace {

void write_record(const std::vector<Property>& properties, Sink& sink, Format format) {
  std::vector<std::string> names(properties.size());
  std::ranges::transform(properties, names.begin(), &Property::name);
  RecordWriter writer(sink, format, names);
  for (const Property& property : properties) {
    if (const auto* number = std::get_if<std::uint64_t>(&property.value)) writer.number(*number);
    if (const auto* text = std::get_if<std::string>(&property.value)) writer.text(*text);
    if (const auto* list = std::get_if<std::vector<std::string>>(&property.value))
      writer.list(std::vector<std::string_view>(list->begin(), list->end()), "; ");
  }
  writer.finish();
}

std::vector<std::string> lines_of(const Property& property) {
  if (const auto* number = std::get_if<std::uint64_t>(&property.value)) return {grouped_text(*number)};
  if (const auto* text = std::get_if<std::string>(&property.value)) return {*text};
  return std::get<std::vector<std::string>>(property.value);
}

}  // namespace

void write_properties(const std::vector<Property>& properties, Sink& sink, Format format) {
  if (format != Format::table) return write_record(properties, sink, format);
  std::size_t width = 0;
  for (const Property& property : properties) width = std::max(width, property.name.size());
  std::string out;
  for (const Property& property : properties) {
    std::string name = property.name;
    std::ranges::replace(name, '_', ' ');
    for (const std::string& line : lines_of(property)) {
      out += fmt::format("{:{}}  ", std::exchange(name, ""), width);
      append_printable(out, line);
      out += '\n';
    }
  }
  sink.write(out);
}

}  // namespace fb
