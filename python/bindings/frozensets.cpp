// Making these objects takes longer than mining, so it is tuned. Each is a copy of one working set, which
// changes by an item or two from one result to the next: a copy hashes nothing, and its table is half the
// size of one that grew item by item.
#include "frozensets.h"

#include <optional>
#include <span>
#include <utility>

#include "eager_arenas.h"

namespace freqbound::python {
namespace {

// The collector would otherwise run again and again, and find nothing.
class PausedCollector {
 public:
  PausedCollector() = default;
  PausedCollector(const PausedCollector&) = delete;
  PausedCollector& operator=(const PausedCollector&) = delete;
  ~PausedCollector() {
    if (was_enabled_) PyGC_Enable();
  }

 private:
  bool was_enabled_ = PyGC_Disable() != 0;
};

void require(bool done) {
  if (!done) throw nb::python_error();
}

// Both lists rise.
void change(const nb::set& working, std::span<const std::uint32_t> from, std::span<const std::uint32_t> to,
            const std::vector<nb::object>& labels) {
  auto old_item = from.begin();
  auto new_item = to.begin();
  while (old_item != from.end() || new_item != to.end()) {
    if (new_item == to.end() || (old_item != from.end() && *old_item < *new_item)) {
      require(PySet_Discard(working.ptr(), labels.at(*old_item++).ptr()) >= 0);
    } else if (old_item == from.end() || *new_item < *old_item) {
      require(PySet_Add(working.ptr(), labels.at(*new_item++).ptr()) == 0);
    } else {
      ++old_item;
      ++new_item;
    }
  }
}

}  // namespace

Frozensets::Frozensets(SetList& sets, const nb::list& labels) : sets_(std::exchange(sets, {})) {
  for (const nb::handle label : labels) {
    labels_.push_back(nb::borrow(label));
    acyclic_ = acyclic_ && (PyUnicode_CheckExact(label.ptr()) || PyLong_CheckExact(label.ptr()));
  }
}

std::size_t Frozensets::bytes() const {
  return std::span(sets_.items).size_bytes() + std::span(sets_.offsets).size_bytes();
}

std::span<const std::uint32_t> Frozensets::items_at(std::size_t place) const {
  if (place >= size()) throw nb::index_error("there is no such itemset");
  return std::span(sets_.items)
      .subspan(sets_.offsets[place], sets_.offsets[place + 1] - sets_.offsets[place]);
}

nb::object Frozensets::one(std::size_t place) const {
  const nb::set working;
  change(working, {}, items_at(place), labels_);
  PyObject* const copy = PyFrozenSet_New(working.ptr());
  require(copy != nullptr);
  return nb::steal(copy);
}

nb::object Frozensets::many(const Places& places) const {
  constexpr std::size_t kSetsBetweenSignals = 1 << 16;
  const PausedCollector paused;
  // Filled in place: a second pass over the sets would miss the cache at each.
  nb::object result = nb::module_::import_("numpy").attr("empty")(places.size(), "object");
  Py_buffer view;
  require(PyObject_GetBuffer(result.ptr(), &view, PyBUF_WRITABLE) == 0);
  auto* const slots = static_cast<PyObject**>(view.buf);
  PyBuffer_Release(&view);
  std::optional<EagerArenas> eager;
  const nb::set working;
  std::span<const std::uint32_t> previous;
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (i % kSetsBetweenSignals == 0) {
      // A signal handler may let another thread in here, which must find the usual allocator.
      eager.reset();
      require(PyErr_CheckSignals() == 0);
      if (acyclic_) eager.emplace();
    }
    const auto items = items_at(static_cast<std::size_t>(places(i)));
    change(working, std::exchange(previous, items), items, labels_);
    PyObject* const copy = PyFrozenSet_New(working.ptr());
    require(copy != nullptr);
    if (acyclic_) PyObject_GC_UnTrack(copy);
    Py_XDECREF(std::exchange(slots[i], copy));
  }
  return result;
}

}  // namespace freqbound::python
