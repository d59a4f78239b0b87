#include "io/cells/xml_reader.h"

#include <expat.h>

#include <charconv>
#include <exception>
#include <memory>
#include <new>

#include "base/errors.h"
#include "io/cells/cell_text.h"

namespace fb {
namespace {

constexpr std::size_t kMaxNesting = 100;

std::string_view local_name(std::string_view name) { return name.substr(name.rfind(':') + 1); }

struct Reader {
  // An exception must not pass through Expat, which is C.
  template <class Handle>
  static void guarded(void* self, Handle handle) {
    Reader& reader = *static_cast<Reader*>(self);
    if (reader.failure) return;
    try {
      handle(reader);
    } catch (...) {
      reader.failure = std::current_exception();
    }
  }
  static void open(void* self, const char* name, const char** attributes) {
    guarded(self, [&](Reader& reader) {
      if (++reader.depth > kMaxNesting) fail("{}: XML may nest at most {} deep", reader.file, kMaxNesting);
      reader.text.clear();
      reader.events.open({local_name(name), attributes});
    });
  }
  static void close(void* self, const char* name) {
    guarded(self, [&](Reader& reader) {
      --reader.depth;
      if (reader.events.close) reader.events.close(local_name(name), reader.text);
      reader.text.clear();
    });
  }
  static void characters(void* self, const char* text, int size) {
    guarded(self, [&](Reader& reader) { reader.text.append(text, static_cast<std::size_t>(size)); });
  }

  const XmlEvents& events;
  const std::string& file;
  std::size_t depth = 0;
  std::string text{};
  std::exception_ptr failure{};
};

}  // namespace

std::string_view XmlElement::operator[](std::string_view attribute) const {
  for (const char** pair = attributes; *pair != nullptr; pair += 2) {
    if (local_name(pair[0]) == attribute) return pair[1];
  }
  return {};
}

bool XmlElement::flag(std::string_view attribute, bool otherwise) const {
  return cell_truth((*this)[attribute]).value_or(otherwise);
}

std::size_t whole_number(std::string_view text, std::size_t otherwise) {
  std::from_chars(text.data(), text.data() + text.size(), otherwise);
  return otherwise;
}

void read_xml(ByteStream& bytes, const XmlEvents& events, const std::string& name, const Run& run) {
  constexpr int kBlockBytes = 1 << 16;
  const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(XML_ParserCreate(nullptr),
                                                                            &XML_ParserFree);
  if (!parser) throw std::bad_alloc();
  Reader reader{events, name};
  XML_SetUserData(parser.get(), &reader);
  XML_SetElementHandler(parser.get(), &Reader::open, &Reader::close);
  XML_SetCharacterDataHandler(parser.get(), &Reader::characters);
  for (int got = kBlockBytes; got == kBlockBytes;) {
    run.throw_if_stopped();
    auto* block = static_cast<char*>(XML_GetBuffer(parser.get(), kBlockBytes));
    if (block == nullptr) throw std::bad_alloc();
    got = static_cast<int>(bytes.read(block, kBlockBytes));
    const XML_Status status = XML_ParseBuffer(parser.get(), got, got < kBlockBytes ? 1 : 0);
    if (reader.failure) std::rethrow_exception(reader.failure);
    if (status != XML_STATUS_OK)
      fail("{}: the workbook is damaged ({})", name, XML_ErrorString(XML_GetErrorCode(parser.get())));
  }
}

}  // namespace fb
