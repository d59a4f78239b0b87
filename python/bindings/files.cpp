#include "bindings.h"
#include "freqbound/bound.h"
#include "freqbound/file_list.h"
#include "freqbound/output.h"

namespace freqbound::python {

void bind_files(nb::module_& module) {
  nb::class_<FileList>(module, "FileList")
      .def(nb::init<>())
      .def("add_input", [](FileList& files, const nb::bytes& path) { files.add_input(string_of(path)); })
      .def("add_output",
           [](FileList& files, const nb::bytes& path, const std::string& option, bool summary) {
             check_output_name(string_of(path), summary);
             files.add_output(string_of(path), option);
           })
      .def("add_witnesses", [](FileList& files, const nb::bytes& folder, std::size_t answers) {
        files.add_output(string_of(folder) + "/", "`witness`");
        for (const std::string& path : witness_paths(string_of(folder), answers))
          files.add_output(path, "`witness`");
      });
  module.def("write_file", [](const nb::bytes& path, std::string_view text) {
    Output file(string_of(path));
    file.write(text);
    file.commit();
  });
}

}  // namespace freqbound::python
