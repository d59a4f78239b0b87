#include "io/cells/xlsx_package.h"

#include <fmt/format.h>

#include <filesystem>
#include <utility>

namespace fb {

Package::Package(std::string_view bytes, std::string name, const Run& run)
    : name_(std::move(name)), run_(run), archive_(bytes, name_) {}

std::vector<Package::Link> Package::links(std::string_view part) {
  const std::string_view folder = part.substr(0, part.rfind('/') + 1);
  const std::string list = fmt::format("{}_rels/{}.rels", folder, part.substr(folder.size()));
  std::vector<Link> found;
  if (!archive_.contains(list)) return found;
  read(list, {[&](const XmlElement& element) {
         const std::string_view target = element["Target"];
         const std::string_view type = element["Type"];
         if (target.empty() || element["TargetMode"] == "External") return;
         const bool absolute = target.starts_with('/') || target.starts_with('\\');
         const std::filesystem::path path = std::string(absolute ? "" : folder) + member_key(target);
         found.push_back({std::string(element["Id"]), std::string(type.substr(type.rfind('/') + 1)),
                          path.lexically_normal().generic_string()});
       }});
  return found;
}

void Package::read(std::string_view part, const XmlEvents& events) {
  read_xml(*archive_.open(part), events, name_, run_);
}

}  // namespace fb
