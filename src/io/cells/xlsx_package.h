#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/run.h"
#include "io/cells/xml_reader.h"
#include "io/cells/zip_archive.h"

namespace fb {

// The parts of an Office file, and the links between them (ECMA-376, part 2).
class Package {
 public:
  struct Link {
    std::string id;
    // The last word of its type, such as "worksheet", which the strict and the transitional format share.
    std::string kind;
    std::string part;
  };

  // `bytes` and `run` must outlive it. `name` is for messages.
  Package(std::string_view bytes, std::string name, const Run& run);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Run& run() const { return run_; }
  [[nodiscard]] ZipArchive& archive() { return archive_; }

  // Those from this part to others in the file, or from the file itself if `part` is empty.
  [[nodiscard]] std::vector<Link> links(std::string_view part);
  void read(std::string_view part, const XmlEvents& events);

 private:
  std::string name_;
  const Run& run_;
  ZipArchive archive_;
};

}  // namespace fb
