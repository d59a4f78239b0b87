#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <string>
#include <string_view>

#include "freqbound/types/sink.h"

// The private module freqbound._core: the C++ API as it is. What users see is written in Python.
namespace freqbound::python {

namespace nb = nanobind;

void bind_options(nb::module_& module);
void bind_data(nb::module_& module);
void bind_mining(nb::module_& module);
void bind_listings(nb::module_& module);
void bind_files(nb::module_& module);
void bind_cluster(nb::module_& module);
void bind_bounds(nb::module_& module);
void bind_audit(nb::module_& module);

// A path comes as bytes, since it need not be valid UTF-8.
inline std::string string_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

// For messages, which may quote such a path.
inline nb::object lenient_text(std::string_view text) {
  PyObject* decoded = PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace");
  if (decoded == nullptr) throw nb::python_error();
  return nb::steal(decoded);
}

template <class Write>
nb::object written(const Write& write) {
  StringSink sink;
  write(sink);
  return lenient_text(sink.text());
}

}  // namespace freqbound::python
