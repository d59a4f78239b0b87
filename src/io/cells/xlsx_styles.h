#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/cells/xlsx_format.h"
#include "io/cells/xlsx_package.h"

namespace fb {

struct Font {
  std::optional<Colour> colour{};
  bool raised = false;
  // Too small to read.
  bool tiny = false;
};

// How a cell is drawn.
struct Look {
  const NumberFormat* format = nullptr;
  Font font{};
  std::optional<Colour> background{};
  // In spaces.
  std::size_t indent = 0;

  // With what a conditional format or a run of text sets.
  [[nodiscard]] Look under(const Look& overlay) const;
  // Whether its text stands out from its background.
  [[nodiscard]] bool legible() const;
};

// The looks that a workbook's cells and conditional formats refer to by number.
class Styles {
 public:
  // A part that the workbook lacks is empty.
  Styles(Package& package, const std::string& styles_part, const std::string& theme_part);
  Styles(const Styles&) = delete;
  Styles& operator=(const Styles&) = delete;

  [[nodiscard]] const Look& of_cell(std::size_t number) const {
    return number < cells_.size() ? cells_[number] : plain_;
  }
  [[nodiscard]] Look of_rule(std::size_t number) const {
    return number < rules_.size() ? rules_[number] : Look{};
  }

  // Each takes in one of the elements that describe it.
  void add_to_font(Font& font, const XmlElement& element) const;
  void add_to_overlay(Look& overlay, const XmlElement& element);

 private:
  void read_theme(Package& package, const std::string& part);
  void read_palette(Package& package, const std::string& part);
  void read_looks(Package& package, const std::string& part);
  [[nodiscard]] std::optional<Colour> colour_of(const XmlElement& element) const;
  const NumberFormat* format_of(std::string_view code);

  std::vector<Colour> theme_{kBlack, kWhite};
  std::vector<Colour> palette_;
  std::map<std::string, NumberFormat> formats_;
  std::map<std::size_t, NumberFormat> numbered_formats_;
  Look plain_;
  std::vector<Look> cells_;
  std::vector<Look> rules_;
  bool in_font_ = false;
};

}  // namespace fb
