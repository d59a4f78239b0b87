// The bytes that pass between the machine that searches and the workers that hold the rows. They last for one
// job, so the format is free to change.
//
//   part     Seal, the items as a Census in the order of their numbers, packed rows
//   report   version, Seal, what else Report holds, and perhaps a Census
//   request  version, what Request holds, and a Question unless it is about the items
//   reply    Seal, then a Census or a Tally
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/binary.h"

namespace fb {

// Sums over rows. If they differ between passes, then so did the rows.
struct Seal {
  std::uint64_t rows = 0;
  std::uint64_t print = 0;

  void add(Seal other, std::uint64_t times = 1) {
    rows += other.rows * times;
    print += other.print * times;
  }
  bool operator==(const Seal&) const = default;
};

// What a worker has encoded.
struct Report {
  Seal seal;
  std::uint64_t empty_rows = 0;
  std::uint64_t entries = 0;
  std::uint64_t parts = 0;
  std::uint64_t packed_bytes = 0;
  std::uint64_t items = 0;
};

struct Request {
  bool about_items = false;
  std::uint64_t min_count = 1;
  std::uint64_t shards = 1;
  // By rank.
  std::vector<std::string> names;
};

void write(Seal seal, BinaryWriter& out);
void write(const Report& report, BinaryWriter& out);
void write(const Request& request, BinaryWriter& out);
Seal read_seal(BinaryReader& in);
// These two refuse what another version wrote.
Report read_report(BinaryReader& in);
Request read_request(BinaryReader& in);

}  // namespace fb
