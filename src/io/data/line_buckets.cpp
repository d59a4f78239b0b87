#include "io/data/line_buckets.h"

namespace fb {
namespace {

constexpr std::size_t kWriteBytes = 7 << 10;

}  // namespace

void LineBuckets::take(LineCollector& lines, const Dictionary& baskets) {
  lines.hand_over([&](Code basket, std::span<const Code> items) {
    const std::string_view name = baskets.name(basket);
    auto& [out, extents] = buckets_[StringHash{}(name) % kBuckets];
    out.text(name);
    out.number(items.size());
    for (const Code item : items) out.number(item);
    if (out.bytes.size() < kWriteBytes) return;
    extents.push_back(file_.append(out.bytes));
    out.bytes.clear();
  });
}

void LineBuckets::group(const std::function<std::string(std::string_view)>& place_of, BasketBuilder& builder,
                        const Run& run) {
  std::vector<Code> baskets;
  std::vector<Code> items;
  for (const Bucket& bucket : buckets_) {
    run.throw_if_stopped();
    NameTable names;
    names.insert(NameKey::of(""), kBlank);
    LineCollector lines;
    const auto collect = [&](std::string_view bytes) {
      baskets.clear();
      items.clear();
      for (BinaryReader in(bytes, "the scratch file"); !in.done();) {
        const NameKey name = NameKey::of(in.text());
        Code basket = names.find(name);
        if (basket == NameTable::kAbsent) basket = names.size(), names.insert(name, basket);
        for (std::size_t left = in.length(); left > 0; --left)
          items.push_back(static_cast<Code>(in.number()));
        baskets.resize(items.size(), basket);
      }
      lines.add(baskets, items);
    };
    for (const ScratchFile::Extent extent : bucket.extents) collect(file_.read(extent));
    collect(bucket.unwritten.bytes);
    lines.group(names.size(), [&](Code basket) { return place_of(names[basket]); }, builder, run);
  }
}

}  // namespace fb
