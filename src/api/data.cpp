#include "api/data_access.h"
#include "base/errors.h"
#include "model/formula_text.h"

namespace freqbound {

Data Data::read(const std::string& path, const ReadOptions& options, const Control& control) {
  const fb::Run run(control);
  Data data(std::make_shared<const Impl>(Impl{fb::read_data(path, options, run)}));
  run.note(data.description());
  return data;
}

std::uint64_t Data::rows() const { return impl_->reading.dataset.rows(); }

std::vector<std::string> Data::items() const {
  const fb::Vocabulary& vocabulary = impl_->reading.dataset.vocabulary;
  std::vector<std::string> names;
  names.reserve(vocabulary.items.size());
  for (const fb::Atom atom : vocabulary.items) names.push_back(fb::atom_text(vocabulary.schema, atom));
  return names;
}

std::string Data::description() const { return impl_->reading.description; }

const fb::Dataset& dataset_of(const Data& data) {
  const fb::Dataset& dataset = data.impl().reading.dataset;
  if (!dataset.weights.empty())
    fb::fail(
        "these rows have weights, which only counting takes; drop the weight column to count each row once");
  return dataset;
}

}  // namespace freqbound
