#include "freqbound/cluster.h"

#include "call.h"

namespace freqbound::python {
namespace {

// An Arrow buffer, which need not be copied.
using Bytes = nb::ndarray<const std::int8_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

nb::bytes bytes_of(std::string_view text) { return nb::bytes(text.data(), text.size()); }

std::vector<std::string> strings_of(nb::handle list) {
  std::vector<std::string> strings;
  for (const nb::handle each : list) strings.push_back(string_of(nb::cast<nb::bytes>(each)));
  return strings;
}

// The result must keep `ask` alive.
Data open_cluster(nb::handle ask, nb::handle reports, unsigned responders, const ReadOptions& options,
                  nb::handle run) {
  const auto pass = [ask](const std::string& request, unsigned shards) {
    const nb::gil_scoped_acquire locked;
    return strings_of(ask(bytes_of(request), shards));
  };
  const Cluster cluster{"the Spark data frame", strings_of(reports), pass, responders};
  return call(run, [&](const Control& control) { return data_on_cluster(cluster, options, control); });
}

}  // namespace

void bind_cluster(nb::module_& module) {
  nb::class_<PartEncoder>(module, "PartEncoder")
      .def(nb::init<>())
      .def("encode",
           [](PartEncoder& encoder, const Data& baskets, nb::handle run) {
             return bytes_of(
                 call(run, [&](const Control& control) { return encoder.encode(baskets, control); }));
           })
      .def("report", [](const PartEncoder& encoder, std::size_t max_items) {
        return bytes_of(encoder.report(max_items));
      });
  nb::class_<Responder>(module, "Responder")
      .def("__init__",
           [](Responder* place, const nb::bytes& request) {
             new (place) Responder({request.c_str(), request.size()});
           })
      .def("count",
           [](Responder& responder, const Bytes& part, nb::handle run) {
             call(run, [&](const Control& control) {
               responder.count({reinterpret_cast<const char*>(part.data()), part.size()}, control);
               return true;
             });
           })
      .def("replies",
           [](const Responder& responder) {
             nb::list replies;
             for (const std::string& reply : responder.replies()) replies.append(bytes_of(reply));
             return replies;
           })
      .def("add",
           [](Responder& responder, const nb::bytes& reply) { responder.add({reply.c_str(), reply.size()}); })
      .def("total", [](const Responder& responder) { return bytes_of(responder.total()); });
  module.def("data_on_cluster", open_cluster, nb::keep_alive<0, 1>());
}

}  // namespace freqbound::python
