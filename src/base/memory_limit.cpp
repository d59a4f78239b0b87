#include "base/memory_limit.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>

#include "base/errors.h"
#include "base/number_text.h"
#include "base/text.h"

namespace fb {
namespace {

constexpr std::uint64_t kMiningToRows = 6;
constexpr std::uint64_t kLeastBytes = 1 << 10;

// Those of this process's control group and of the groups above it, in either version of their interface.
std::uint64_t container_limit() {
  std::uint64_t least = UINT64_MAX;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool unified = line.starts_with("0::");
    if (!unified && !line.contains(":memory:")) continue;
    const std::filesystem::path root = unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory";
    for (std::filesystem::path group = line.substr(line.find(":/") + 2);; group = group.parent_path()) {
      std::ifstream file(root / group / (unified ? "memory.max" : "memory.limit_in_bytes"));
      if (std::uint64_t limit = 0; file >> limit) least = std::min(least, limit);
      if (!group.has_relative_path()) break;
    }
  }
  return least;
}

std::uint64_t process_limit() {
  std::uint64_t least = std::min(container_limit(), static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES)) *
                                                        static_cast<std::uint64_t>(::sysconf(_SC_PAGESIZE)));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; ::getrlimit(resource, &limit) == 0)
      least = std::min<std::uint64_t>(least, limit.rlim_cur);
  }
  return least;
}

// 0 if it is no unit. As for Java and Docker, a bare letter is a power of 1,024.
std::uint64_t unit_bytes(std::string_view unit) {
  if (unit.empty() || equal_ignoring_case(unit, "B")) return 1;
  std::uint64_t binary = 1;
  std::uint64_t decimal = 1;
  for (const std::string letter : {"K", "M", "G", "T"}) {
    binary *= 1024;
    decimal *= 1000;
    if (equal_ignoring_case(unit, letter) || equal_ignoring_case(unit, letter + "iB")) return binary;
    if (equal_ignoring_case(unit, letter + "B")) return decimal;
  }
  return 0;
}

}  // namespace

MemoryLimit::MemoryLimit(std::string_view text) {
  text = trim(text);
  if (text.empty()) return;
  bytes_ = kAutomatic;
  if (equal_ignoring_case(text, "auto")) return;
  const std::size_t digits = std::min(text.size(), text.find_first_not_of("0123456789."));
  const std::optional<WrittenNumber> number = parse_number(text.substr(0, digits));
  const std::uint64_t unit = unit_bytes(trim(text.substr(digits)));
  const double bytes = number ? number->value.to_double() * static_cast<double>(unit) : 0;
  // A bare 512 is more likely to mean megabytes than bytes.
  if (bytes < kLeastBytes || (digits == text.size() && bytes < kLeastBytes * kLeastBytes))
    fail("--memory takes a size with its unit, such as 1G or 500M, or auto");
  bytes_ = static_cast<std::uint64_t>(std::min(bytes, 1e18));
}

std::uint64_t MemoryLimit::bytes() const {
  if (bytes_ != kAutomatic) return bytes_;
  static const std::uint64_t found = process_limit();
  return found;
}

bool MemoryLimit::holds(std::uint64_t row_bytes) const {
  // Small jobs are spared the look at the system.
  constexpr std::uint64_t kFitsAnywhere = 8 << 20;
  return (bytes_ == kAutomatic && row_bytes <= kFitsAnywhere) || row_bytes <= bytes() / kMiningToRows;
}

}  // namespace fb
