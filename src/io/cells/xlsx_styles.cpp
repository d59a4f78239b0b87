#include "io/cells/xlsx_styles.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

#include "io/cells/xlsx_values.h"

namespace fb {
namespace {

constexpr std::array kChannelShifts{0, 8, 16};
// A colour that we know only by its number in the palette is that number above this.
constexpr Colour kUnknownColour = 1 << 24;

Colour hex_colour(std::string_view digits) {
  Colour colour = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), colour, 16);
  return colour & kWhite;
}

int channel(Colour colour, int shift) { return static_cast<int>(colour >> shift & 0xFF); }

// Towards white, or towards black if it is negative.
Colour tinted(Colour colour, double tint) {
  if (colour >= kUnknownColour) return colour;
  Colour result = 0;
  for (const int shift : kChannelShifts) {
    const double value = channel(colour, shift);
    result |= static_cast<Colour>(value + std::clamp(tint, -1.0, 1.0) * (tint < 0 ? value : 255 - value))
              << shift;
  }
  return result;
}

}  // namespace

Look Look::under(const Look& overlay) const {
  Look look = *this;
  if (overlay.format != nullptr) look.format = overlay.format;
  if (overlay.font.colour) look.font.colour = overlay.font.colour;
  if (overlay.background) look.background = overlay.background;
  look.font.tiny = font.tiny || overlay.font.tiny;
  return look;
}

bool Look::legible() const {
  constexpr int kLeastContrast = 24;
  const Colour ink = font.colour.value_or(kBlack);
  const Colour paper = background.value_or(kWhite);
  if (font.tiny || ink >= kUnknownColour || paper >= kUnknownColour) return !font.tiny && ink != paper;
  return std::ranges::any_of(kChannelShifts, [&](int shift) {
    return std::abs(channel(ink, shift) - channel(paper, shift)) >= kLeastContrast;
  });
}

Styles::Styles(Package& package, const std::string& styles_part, const std::string& theme_part)
    : plain_{format_of("General")} {
  if (!theme_part.empty()) read_theme(package, theme_part);
  if (styles_part.empty()) return;
  read_palette(package, styles_part);
  read_looks(package, styles_part);
}

void Styles::read_theme(Package& package, const std::string& part) {
  constexpr std::size_t kThemeColours = 12;
  theme_.clear();
  package.read(part, {[&](const XmlElement& element) {
                 if (theme_.size() == kThemeColours) return;
                 if (element.name == "srgbClr") theme_.push_back(hex_colour(element["val"]));
                 if (element.name == "sysClr")
                   theme_.push_back(element["val"] == "window" ? kWhite : hex_colour(element["lastClr"]));
               }});
}

// It comes last in the part, after the looks that use it.
void Styles::read_palette(Package& package, const std::string& part) {
  package.read(part, {[&](const XmlElement& element) {
                 if (element.name == "rgbColor") palette_.push_back(hex_colour(element["rgb"]));
               }});
  // The usual palette begins with these, twice over.
  constexpr std::array<Colour, 8> kFirst{kBlack,   kWhite,   0xFF0000, 0x00FF00,
                                         0x0000FF, 0xFFFF00, 0xFF00FF, 0x00FFFF};
  while (palette_.size() < 2 * kFirst.size()) palette_.push_back(kFirst.at(palette_.size() % kFirst.size()));
}

void Styles::read_looks(Package& package, const std::string& part) {
  // ECMA-376, part 1, section 18.8.1.
  constexpr std::size_t kSpacesPerIndent = 3;
  constexpr std::size_t kMaxIndent = 255;
  // Excel takes the first two fills for "none" and a faint pattern, whatever the file says.
  constexpr std::size_t kReservedFills = 2;
  std::vector<Font> fonts;
  std::vector<std::optional<Colour>> fills;
  bool filled = false;
  std::string list;
  // What a choice offers to one program comes again as a fallback for all others.
  bool in_choice = false;
  const auto add_cell = [&](const XmlElement& element) {
    const std::size_t id = element.number("numFmtId");
    if (!numbered_formats_.contains(id)) numbered_formats_.emplace(id, NumberFormat::builtin(id));
    const std::size_t font = element.number("fontId");
    const std::size_t fill = element.number("fillId");
    cells_.push_back({&numbered_formats_.at(id), font < fonts.size() ? fonts[font] : Font{},
                      fill >= kReservedFills && fill < fills.size() ? fills[fill] : std::nullopt});
  };
  const auto open = [&](const XmlElement& element) {
    const std::string_view name = element.name;
    in_choice = in_choice || name == "Choice";
    if (in_choice) return;
    if (list.empty() &&
        (name == "fonts" || name == "fills" || name == "cellXfs" || name == "dxfs" || name == "extLst"))
      list = name;
    if (list.empty() && name == "numFmt")
      numbered_formats_.emplace(element.number("numFmtId"), string_cell_text(element["formatCode"]));
    if (list == "fonts" && name == "font") fonts.emplace_back();
    if (list == "fonts" && !fonts.empty()) add_to_font(fonts.back(), element);
    if (list == "fills" && name == "fill") fills.emplace_back();
    if (name == "patternFill") filled = element["patternType"] == "solid";
    if (list == "fills" && !fills.empty() && filled && (name == "patternFill" || name == "fgColor"))
      fills.back() = colour_of(element).value_or(kBlack);
    if (list == "fills" && !fills.empty() && name == "gradientFill") fills.back() = ~Colour{0};
    if (list == "cellXfs" && name == "xf") add_cell(element);
    if (list == "cellXfs" && name == "alignment" && !cells_.empty())
      cells_.back().indent = kSpacesPerIndent * std::min(element.number("indent"), kMaxIndent);
    if (list == "dxfs" && name == "dxf") rules_.emplace_back();
    if (list == "dxfs" && !rules_.empty()) add_to_overlay(rules_.back(), element);
  };
  package.read(part, {open, [&](std::string_view name, std::string_view /*content*/) {
                        if (name == "Choice") in_choice = false;
                        if (name == list) list.clear();
                      }});
}

std::optional<Colour> Styles::colour_of(const XmlElement& element) const {
  constexpr std::size_t kSystemText = 64;
  std::optional<Colour> colour;
  if (!element["rgb"].empty()) {
    colour = hex_colour(element["rgb"]);
  } else if (!element["theme"].empty()) {
    // A theme lists each dark colour before the light one, and cells number them the other way round.
    const std::size_t number = element.number("theme") ^ (element.number("theme") < 4 ? 1 : 0);
    colour = number < theme_.size() ? theme_[number] : ~static_cast<Colour>(number % kSystemText + 1);
  } else if (const std::size_t number = element.number("indexed", kSystemText); number < kSystemText) {
    colour = number < palette_.size() ? palette_[number] : kUnknownColour + static_cast<Colour>(number);
  } else if (number == kSystemText + 1) {
    colour = kWhite;
  }
  return colour.transform(
      [&](Colour base) { return tinted(base, stored_number(element["tint"]).value_or(0)); });
}

const NumberFormat* Styles::format_of(std::string_view code) {
  return &formats_.try_emplace(std::string(code), code).first->second;
}

void Styles::add_to_font(Font& font, const XmlElement& element) const {
  constexpr double kLeastPoints = 3;
  if (element.name == "color") font.colour = colour_of(element).value_or(kBlack);
  if (element.name == "vertAlign") font.raised = element["val"] == "superscript";
  if (element.name == "sz") font.tiny = stored_number(element["val"]).value_or(kLeastPoints) < kLeastPoints;
}

void Styles::add_to_overlay(Look& overlay, const XmlElement& element) {
  // A border has colours too, and comes after the font.
  if (element.name == "font" || element.name == "border" || element.name == "dxf")
    in_font_ = element.name == "font";
  if (in_font_) add_to_font(overlay.font, element);
  if (element.name == "numFmt") overlay.format = format_of(string_cell_text(element["formatCode"]));
  if (const auto colour =
          element.name == "bgColor" || element.name == "fgColor" ? colour_of(element) : std::nullopt)
    overlay.background = colour;
}

}  // namespace fb
