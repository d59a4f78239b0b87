#include "bindings.h"
#include "freqbound/version.h"

namespace freqbound::python {
namespace {

void set_error(const char* kind, const Error& error) {
  const nb::object raised =
      nb::module_::import_("freqbound._errors").attr("from_library")(kind, lenient_text(error.what()));
  PyErr_SetObject(raised.type().ptr(), raised.ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const FileError& error) {
    set_error("file", error);
  } catch (const InputError& error) {
    set_error("input", error);
  } catch (const InconsistentError& error) {
    set_error("inconsistent", error);
  } catch (const StoppedError& error) {
    set_error("stopped", error);
  } catch (const Error& error) {
    set_error("other", error);
  }
}

}  // namespace
}  // namespace freqbound::python

NB_MODULE(_core, module) {
  using namespace freqbound::python;
  // Results may rightly outlive the module, as in a notebook's history.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate);
  module.def("version", freqbound::version);
  bind_options(module);
  bind_data(module);
  bind_mining(module);
  bind_listings(module);
  bind_files(module);
  bind_cluster(module);
  bind_bounds(module);
  bind_audit(module);
}
