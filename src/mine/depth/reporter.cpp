#include "mine/depth/reporter.h"

#include <bit>
#include <vector>

namespace fb {
namespace {

// The itemsets of one call stay one record until they are taken: this, the chosen ranks, the optional ones.
struct Header {
  std::uint64_t count;
  std::uint32_t chosen;
  std::uint32_t optional;
};

template <class Value>
std::string_view bytes_of(std::span<const Value> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

class RecordReporter final : public Reporter {
 public:
  void report(std::span<const Rank> chosen, std::size_t /*unchanged*/, std::span<const Rank> optional,
              std::uint64_t count, ByteBuffer& out) override {
    const Header header{count, static_cast<std::uint32_t>(chosen.size()),
                        static_cast<std::uint32_t>(optional.size())};
    out.append(bytes_of(std::span(&header, 1)));
    out.append(bytes_of(chosen));
    out.append(bytes_of(optional));
  }
};

}  // namespace

Destination to_batches(TakeItemsets take) {
  const auto write = [take = std::move(take)](std::string_view bytes) {
    std::vector<Rank> record;
    while (!bytes.empty()) {
      Header header{};
      std::memcpy(&header, bytes.data(), sizeof header);
      record.resize(header.chosen + header.optional);
      std::memcpy(record.data(), bytes.data() + sizeof header, record.size() * sizeof(Rank));
      bytes.remove_prefix(sizeof header + record.size() * sizeof(Rank));
      take(std::span(record).first(header.chosen), std::span(record).last(header.optional), header.count);
    }
  };
  return {[] { return std::make_unique<RecordReporter>(); }, write};
}

Destination to_callback(std::function<void(std::span<const Rank>, std::uint64_t)> take) {
  return to_batches([take = std::move(take), ranks = std::vector<Rank>()](std::span<const Rank> chosen,
                                                                          std::span<const Rank> optional,
                                                                          std::uint64_t count) mutable {
    ranks.assign_range(chosen);
    for (unsigned choice = 0; choice < 1U << optional.size(); ++choice) {
      ranks.resize(chosen.size());
      for (unsigned left = choice; left != 0; left &= left - 1)
        ranks.push_back(optional[static_cast<unsigned>(std::countr_zero(left))]);
      take(ranks, count);
    }
  });
}

}  // namespace fb
