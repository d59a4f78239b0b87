// The offsets are those of PKWARE's APPNOTE, section 4.3.
#include "io/cells/zip_archive.h"

#include <zlib-ng.h>

#include <charconv>
#include <utility>

#include "base/errors.h"
#include "io/decompress.h"

namespace fb {
namespace {

[[noreturn]] void fail_damaged(const std::string& name) {
  fail("{}: the workbook is damaged or cut short", name);
}

class CheckedStream final : public ByteStream {
 public:
  CheckedStream(std::unique_ptr<ByteStream> bytes, std::size_t size, std::size_t checksum, std::string name)
      : bytes_(std::move(bytes)), left_(size), expected_(checksum), name_(std::move(name)) {}

 private:
  std::size_t read_some(char* into, std::size_t size) override {
    const std::size_t got = bytes_->read(into, size);
    checksum_ = zng_crc32_z(checksum_, reinterpret_cast<const std::uint8_t*>(into), got);
    if (got > left_ || (got == 0 && checksum_ != expected_)) fail_damaged(name_);
    left_ -= got;
    return got;
  }

  std::unique_ptr<ByteStream> bytes_;
  std::size_t left_;
  std::size_t expected_;
  std::string name_;
  std::uint32_t checksum_ = 0;
};

}  // namespace

std::string member_key(std::string_view name) {
  std::string key;
  for (std::size_t at = 0; at < name.size(); ++at) {
    auto c = static_cast<unsigned char>(name[at]);
    const char* digits = name.data() + at + 1;
    if (unsigned char escaped = 0; c == '%' && at + 2 < name.size() &&
                                   std::from_chars(digits, digits + 2, escaped, 16).ptr == digits + 2) {
      c = escaped;
      at += 2;
    }
    if (c == '\\') c = '/';
    if (c != '/' || !key.empty()) key += static_cast<char>(c >= 'A' && c <= 'Z' ? c | ' ' : c);
  }
  return key;
}

ZipArchive::ZipArchive(std::string_view bytes, std::string name)
    : bytes_(bytes), name_(std::move(name)), room_(most_expanded(bytes.size())) {
  const std::size_t end = bytes.rfind("PK\x05\x06");
  if (end == std::string_view::npos) fail_damaged(name_);
  const std::size_t wide_end = number(end + 16, 4) == UINT32_MAX ? number(end - 12, 8) : 0;
  std::size_t entry = wide_end != 0 ? number(wide_end + 48, 8) : number(end + 16, 4);
  while (part(entry, 4) == "PK\x01\x02") {
    const std::size_t name_size = number(entry + 28, 2);
    const auto [member, first] = members_.emplace(member_key(part(entry + 46, name_size)), entry);
    if (!first) repeated_.push_back(member->first);
    entry += 46 + name_size + number(entry + 30, 2) + number(entry + 32, 2);
  }
}

std::unique_ptr<ByteStream> ZipArchive::open(std::string_view member) {
  constexpr std::size_t kDeflated = 8;
  const auto found = members_.find(member);
  if (found == members_.end()) fail_damaged(name_);
  const std::size_t entry = found->second;
  // A field that is all ones has its value, in turn, in the zip64 extra field.
  std::size_t wide = entry + 46 + number(entry + 28, 2);
  const std::size_t extras_end = wide + number(entry + 30, 2);
  while (wide < extras_end && number(wide, 2) != 1) wide += 4 + number(wide + 2, 2);
  const auto field = [&](std::size_t offset) {
    const std::size_t value = number(entry + offset, 4);
    return value == UINT32_MAX ? number(std::exchange(wide, wide + 8) + 4, 8) : value;
  };
  const std::size_t size = field(24);
  charge(size);
  const std::size_t packed_size = field(20);
  const std::size_t header = field(42);
  if (part(header, 4) != "PK\x03\x04") fail_damaged(name_);
  std::unique_ptr<ByteStream> bytes =
      memory_stream(part(header + 30 + number(header + 26, 2) + number(header + 28, 2), packed_size));
  const std::size_t method = number(entry + 10, 2);
  if (method != 0 && method != kDeflated)
    fail("{}: this zip file is packed in a way that workbooks are not; save it as xlsx from a spreadsheet",
         name_);
  if (method == kDeflated) bytes = decompress(std::move(bytes), Compression::deflate, name_);
  return std::make_unique<CheckedStream>(std::move(bytes), size, number(entry + 16, 4), name_);
}

void ZipArchive::charge(std::uint64_t bytes) {
  if (bytes > room_)
    fail("{}: it expands over {} times; if that is right, save it as CSV", name_, kMaxExpansion);
  room_ -= bytes;
}

std::string_view ZipArchive::part(std::size_t offset, std::size_t size) const {
  if (offset > bytes_.size() || size > bytes_.size() - offset) fail_damaged(name_);
  return bytes_.substr(offset, size);
}

std::size_t ZipArchive::number(std::size_t offset, std::size_t size) const {
  const std::string_view bytes = part(offset, size);
  std::size_t value = 0;
  for (std::size_t i = 0; i < size; ++i)
    value |= std::size_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
  return value;
}

}  // namespace fb
