#pragma once

#include <string>

#include "base/run.h"
#include "freqbound/types/read_options.h"
#include "model/dataset.h"

namespace fb {

struct Reading {
  Dataset dataset;
  std::string description;
};

Reading read_data(const std::string& path, const freqbound::ReadOptions& options, const Run& run);

}  // namespace fb
