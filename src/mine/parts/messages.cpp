#include "mine/parts/messages.h"

namespace fb {
namespace {

// Raise it with any change to the messages, or to how names are cleaned.
constexpr std::uint64_t kVersion = 1;

constexpr auto kReportFields = {&Report::empty_rows, &Report::entries, &Report::parts, &Report::packed_bytes,
                                &Report::items};

void check_version(BinaryReader& in) {
  if (in.number() != kVersion) fail("the driver and the workers run different versions of freqbound");
}

}  // namespace

void write(Seal seal, BinaryWriter& out) {
  out.number(seal.rows);
  out.number(seal.print);
}

Seal read_seal(BinaryReader& in) { return {in.number(), in.number()}; }

void write(const Report& report, BinaryWriter& out) {
  out.number(kVersion);
  write(report.seal, out);
  for (const auto field : kReportFields) out.number(report.*field);
}

Report read_report(BinaryReader& in) {
  check_version(in);
  Report report{read_seal(in)};
  for (const auto field : kReportFields) report.*field = in.number();
  return report;
}

void write(const Request& request, BinaryWriter& out) {
  out.number(kVersion);
  out.number(request.about_items ? 1 : 0);
  out.number(request.min_count);
  out.number(request.shards);
  out.number(request.names.size());
  for (const std::string& name : request.names) out.text(name);
}

Request read_request(BinaryReader& in) {
  check_version(in);
  Request request{in.number() != 0, in.number(), in.number(), {}};
  in.require(request.min_count != 0 && request.shards != 0, "a number is 0");
  request.names.resize(in.length());
  for (std::string& name : request.names) name = in.text();
  return request;
}

}  // namespace fb
