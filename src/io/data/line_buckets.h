#pragma once

#include <vector>

#include "base/binary.h"
#include "base/scratch_file.h"
#include "io/data/line_collector.h"

namespace fb {

// Lines of the long layout that do not fit in memory. They are dealt out on disk by the name of their basket,
// so that each bucket can be grouped on its own, and no list of all the baskets is ever needed.
class LineBuckets {
 public:
  // Empties `lines`.
  void take(LineCollector& lines, const Dictionary& baskets);
  // `place_of` says where the basket of a name is.
  void group(const std::function<std::string(std::string_view)>& place_of, BasketBuilder& builder,
             const Run& run);

 private:
  static constexpr std::size_t kBuckets = 1024;

  struct Bucket {
    BinaryWriter unwritten;
    std::vector<ScratchFile::Extent> extents;
  };

  ScratchFile file_;
  std::vector<Bucket> buckets_{kBuckets};
};

}  // namespace fb
