// The command, run inside Python so that it can read Parquet.
#include <nanobind/nanobind.h>

#include <string>
#include <string_view>
#include <vector>

#include "freqbound/data.h"
#include "freqbound/types/errors.h"

namespace nb = nanobind;
using freqbound::Control;
using freqbound::Data;
using freqbound::ReadOptions;

int native_main(int count, char** arguments) asm("main");
Data read_natively(const std::string& path, const ReadOptions& options,
                   const Control& control) asm("__real_" FREQBOUND_READ_SYMBOL);
Data read_with_parquet(const std::string& path, const ReadOptions& options,
                       const Control& control) asm("__wrap_" FREQBOUND_READ_SYMBOL);

namespace {

// The library cannot know which file an Arrow stream comes from.
Control naming(const std::string& path, Control control) {
  if (!control.on_note) return control;
  control.on_note = [path, note = control.on_note](std::string_view line) {
    constexpr std::string_view kStream = "the data frame";
    note(line.starts_with(kStream) ? path + std::string(line.substr(kStream.size())) : std::string(line));
  };
  return control;
}

std::string named_columns(const ReadOptions& options) {
  std::string names = options.basket + " " + options.item;
  for (const auto* list : {&options.columns, &options.drop, &options.where}) {
    for (const std::string& name : *list) names += " " + name;
  }
  return names;
}

}  // namespace

Data read_with_parquet(const std::string& path, const ReadOptions& options, const Control& control) {
  if (control.on_read) control.on_read(path);
  const nb::gil_scoped_acquire locked;
  nb::object capsule;
  try {
    const nb::object open = nb::module_::import_("freqbound._parquet").attr("open_parquet");
    const nb::object batches =
        open(nb::bytes(path.data(), path.size()), nb::str(named_columns(options).c_str()));
    if (!batches.is_none()) capsule = batches.attr("__arrow_c_stream__")();
  } catch (const nb::python_error& error) {
    throw freqbound::InputError(nb::str(error.value()).c_str());
  }
  void* stream = capsule.is_valid() ? PyCapsule_GetPointer(capsule.ptr(), "arrow_array_stream") : nullptr;
  const nb::gil_scoped_release unlocked;
  return stream != nullptr
             ? Data::from_arrow(*static_cast<ArrowArrayStream*>(stream), options, naming(path, control))
             : read_natively(path, options, control);
}

NB_MODULE(_command, module) {
  module.def("run", [](const nb::list& words) {
    std::vector<char*> arguments;
    for (const nb::handle word : words)
      arguments.push_back(const_cast<char*>(nb::cast<nb::bytes>(word).c_str()));
    const nb::gil_scoped_release unlocked;
    return native_main(static_cast<int>(arguments.size()), arguments.data());
  });
}
