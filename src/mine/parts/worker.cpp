#include "mine/parts/worker.h"

#include "model/packed_rows.h"

namespace fb {

std::string PartEncoder::encode(const Dataset& baskets, const Run& run) {
  const Vocabulary& vocabulary = baskets.vocabulary;
  if (!vocabulary.baskets) fail("only baskets can be mined in parts, and this is a table");
  const std::vector<std::uint64_t> counts = count_items(baskets, run);
  BinaryWriter items;
  std::vector<std::uint64_t> prints;
  for (Item item = 0; item < counts.size(); ++item) {
    const std::string& name = vocabulary.schema[vocabulary.items[item].attribute].name;
    items.text(name);
    items.number(counts[item]);
    census_.add(name, counts[item]);
    prints.push_back(StringHash{}(name));
  }
  Seal seal{baskets.rows()};
  for (std::size_t row = 0; row < baskets.rows(); ++row) {
    std::uint64_t sum = 0;
    for (const Item item : baskets.row(row)) sum += prints[item];
    seal.print += ankerl::unordered_dense::hash<std::uint64_t>{}(sum);
    report_.empty_rows += baskets.row(row).empty() ? 1 : 0;
  }
  const std::string packed = pack_rows(baskets.entries.data(), baskets.row_starts, counts.size());
  report_.seal.add(seal);
  report_.entries += baskets.entries.size();
  report_.packed_bytes += packed.size();
  report_.items = census_.counts().size();
  ++report_.parts;

  BinaryWriter out;
  write(seal, out);
  out.text(items.bytes);
  out.text(packed);
  return std::move(out.bytes);
}

std::string PartEncoder::report(std::size_t max_items) const {
  BinaryWriter out;
  write(report_, out);
  if (report_.items <= max_items) census_.write({}, 1, out);
  return std::move(out.bytes);
}

Responder::Responder(std::string_view request) {
  BinaryReader in(request, "a request");
  request_ = read_request(in);
  if (request_.about_items) return;
  question_ = Question::read(in, static_cast<Rank>(request_.names.size()));
  tally_.emplace(question_);
  for (Rank rank = 0; rank < question_.ranks; ++rank) {
    if (tally_->needs(rank)) ranks_.emplace(std::move(request_.names[rank]), rank);
  }
}

void Responder::count(std::string_view part, const Run& run) {
  BinaryReader in(part, "a part of the data");
  seal_.add(read_seal(in));
  BinaryReader items(in.text(), in.name());
  if (!tally_) return census_.add(items);
  std::vector<Rank> ranks;
  for (; !items.done(); items.number()) {
    const auto found = ranks_.find(items.text());
    ranks.push_back(found == ranks_.end() ? kNoRank : found->second);
  }
  tally_->count(in.text(), ranks, run);
}

void Responder::add(std::string_view reply) {
  BinaryReader in(reply, "a reply");
  seal_.add(read_seal(in));
  tally_ ? tally_->add(in) : census_.add(in);
}

std::string Responder::written(Shard shard, std::uint64_t least) const {
  BinaryWriter out;
  write(seal_, out);
  tally_ ? tally_->write(shard, least, out) : census_.write(shard, least, out);
  return std::move(out.bytes);
}

}  // namespace fb
