#pragma once

#include <memory>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

#include "base/string_map.h"
#include "io/byte_stream.h"

namespace fb {

// Names of members are compared without regard to letter case, escapes such as %20, the kind of slash, or a
// slash in front. This is the form in which they are.
std::string member_key(std::string_view name);

// As much of the zip format as a workbook needs. Damage is an InputError.
class ZipArchive {
 public:
  // `bytes` must outlive it and the streams that it opens.
  ZipArchive(std::string_view bytes, std::string name);

  // Members are named by their member_key().
  [[nodiscard]] auto members() const { return std::views::keys(members_); }
  // Those of which the archive has a second copy, which open() never gives.
  [[nodiscard]] const std::vector<std::string>& repeated() const { return repeated_; }
  [[nodiscard]] bool contains(std::string_view member) const { return members_.contains(member); }
  // The stream checks the member's checksum at its end.
  [[nodiscard]] std::unique_ptr<ByteStream> open(std::string_view member);
  // Counts bytes that are made from the archive, as open() does, against one limit for them all.
  void charge(std::uint64_t bytes);

 private:
  [[nodiscard]] std::string_view part(std::size_t offset, std::size_t size) const;
  [[nodiscard]] std::size_t number(std::size_t offset, std::size_t size) const;

  std::string_view bytes_;
  std::string name_;
  std::uint64_t room_;
  // Where each member's entry in the central directory is.
  StringMap<std::size_t> members_;
  std::vector<std::string> repeated_;
};

}  // namespace fb
