#include <memory>

#include "call.h"
#include "freqbound/count.h"
#include "freqbound/info.h"
#include "rows.h"

namespace freqbound::python {
namespace {

using Names = std::vector<std::string>;

Data data_of(const Rows& rows, const Names& names, const Control& control) {
  return Data::from_csr(rows.starts, rows.items, names, control);
}

template <class Index>
Data read_csr(const Indices<Index>& starts, const Indices<Index>& items, const Names& names, nb::handle run) {
  return call(run, [&](const Control& control) {
    return Data::from_csr(std::span(starts.data(), starts.size()), std::span(items.data(), items.size()),
                          names, control);
  });
}

// In a NumPy array of objects, the first str, bytes or dict that is not empty.
std::optional<std::size_t> first_text(nb::handle objects) {
  Py_buffer view;
  if (PyObject_GetBuffer(objects.ptr(), &view, PyBUF_STRIDES) != 0) throw nb::python_error();
  const std::unique_ptr<Py_buffer, decltype(&PyBuffer_Release)> held(&view, PyBuffer_Release);
  for (Py_ssize_t place = 0; place < view.shape[0]; ++place) {
    PyObject* const value = *static_cast<PyObject**>(PyBuffer_GetPointer(&view, &place));
    if ((PyUnicode_Check(value) || PyBytes_Check(value) || PyDict_Check(value)) && PyObject_Size(value) > 0)
      return place;
  }
  return std::nullopt;
}

void bind_readers(nb::module_& module) {
  module.def("read_file", [](const nb::bytes& path, const ReadOptions& options, nb::handle run) {
    return call(run, [&, name = string_of(path)](const Control& control) {
      return Data::read(name, options, control);
    });
  });
  module.def("read_arrow", [](const nb::capsule& capsule, const ReadOptions& options, nb::handle run) {
    auto* stream = static_cast<ArrowArrayStream*>(PyCapsule_GetPointer(capsule.ptr(), "arrow_array_stream"));
    if (stream == nullptr) throw nb::python_error();
    return call(run, [&](const Control& control) { return Data::from_arrow(*stream, options, control); });
  });
  module.def("first_text", first_text);
  module.def("basket_keys", [](Names cells) {
    for (std::string& cell : cells) cell = basket_key(cell);
    return cells;
  });
  module.def("read_csr", read_csr<std::int32_t>);
  module.def("read_csr", read_csr<std::int64_t>);
  module.def("read_matrix", [](const BoolMatrix& matrix, const Names& names, nb::handle run) {
    return call(run, [&](const Control& control) { return data_of(rows_of_matrix(matrix), names, control); });
  });
  module.def("read_columns", [](const std::vector<Indices<std::int32_t>>& columns, std::size_t rows,
                                const Names& names, nb::handle run) {
    return call(
        run, [&](const Control& control) { return data_of(rows_of_columns(columns, rows), names, control); });
  });
  module.def("read_baskets", [](nb::handle baskets, const nb::callable& name_labels, nb::handle run) {
    nb::list labels;
    const Rows rows = rows_of_baskets(baskets, labels);
    const auto names = nb::cast<Names>(name_labels(labels));
    return call(run, [&](const Control& control) { return data_of(rows, names, control); });
  });
}

}  // namespace

void bind_data(nb::module_& module) {
  nb::class_<Query>(module, "Query").def_ro("text", &Query::text);
  module.def("make_queries", make_queries);
  module.def("read_queries", [](const nb::bytes& path) { return read_queries(string_of(path)); });

  nb::class_<Data>(module, "Data")
      .def("layout", &Data::layout)
      .def("rows", &Data::rows)
      .def("items", &Data::items)
      .def("description", [](const Data& data) { return lenient_text(data.description()); })
      .def("info",
           [](const Data& data) {
             return written([&](Sink& sink) { write_info(data, sink, Format::jsonl); });
           })
      .def("count", [](const Data& data, const std::vector<Query>& queries, const CountOptions& options,
                       nb::handle run) {
        const auto counts =
            call(run, [&](const Control& control) { return count(data, queries, options, control); });
        return written([&](Sink& sink) { write_counts(counts, sink, Format::jsonl, options); });
      });
  bind_readers(module);
}

}  // namespace freqbound::python
