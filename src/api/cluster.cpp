#include "freqbound/cluster.h"

#include "api/data_access.h"
#include "base/errors.h"
#include "base/text.h"
#include "mine/parts/worker.h"

namespace freqbound {

struct PartEncoder::Impl : fb::PartEncoder {};

PartEncoder::PartEncoder() : impl_(std::make_shared<Impl>()) {}

std::string PartEncoder::encode(const Data& baskets, const Control& control) {
  return impl_->encode(dataset_of(baskets), fb::Run(control));
}

std::string PartEncoder::report(std::size_t max_items) const { return impl_->report(max_items); }

struct Responder::Impl : fb::Responder {
  using fb::Responder::Responder;
};

Responder::Responder(std::string_view request) : impl_(std::make_shared<Impl>(request)) {}

void Responder::count(std::string_view part, const Control& control) { impl_->count(part, fb::Run(control)); }

std::vector<std::string> Responder::replies() const {
  std::vector<std::string> replies(impl_->shards());
  for (std::size_t shard = 0; shard < replies.size(); ++shard) replies[shard] = impl_->reply(shard);
  return replies;
}

void Responder::add(std::string_view reply) { impl_->add(reply); }

std::string Responder::total() const { return impl_->total(); }

Data data_on_cluster(const Cluster& cluster, const ReadOptions& options, const Control& control) {
  fb::Driver driver(cluster.reports, cluster.ask, cluster.responders);
  const fb::Report& report = driver.report();
  fb::Reading reading;
  reading.source = cluster.name;
  reading.dataset.vocabulary.baskets = true;
  reading.rows_read = report.seal.rows;
  reading.rows_on_cluster = report.seal.rows - (options.keep_empty ? 0 : report.empty_rows);
  reading.drop(reading.rows_read - reading.rows(), "for having no item");
  if (reading.rows() == 0) fb::fail("{}: there are no baskets", cluster.name);
  if (!options.basket.empty()) {
    fb::record_option(reading, "--basket", options.basket);
    fb::record_option(reading, "--item", options.item);
    reading.remarks.push_back("lines grouped by " + options.basket);
  }
  reading.remarks.push_back("cached in " + fb::counted(report.parts, "part"));
  fb::Run(control).note(reading.description());
  return Data(std::make_shared<const Data::Impl>(Data::Impl{std::move(reading), std::move(driver)}));
}

}  // namespace freqbound
