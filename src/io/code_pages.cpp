#include "io/code_pages.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <span>

#include "io/unicode.h"

namespace fb {
namespace {

struct CodePage {
  std::string_view name;
  // In lower case, without hyphens and underscores, and with spaces between them.
  std::string_view labels;
};

constexpr auto kCalled = std::to_array<CodePage>({
    {"windows-1252", "iso88591 latin1 l1 ascii usascii"},
    {"windows-1254", "iso88599 latin5"},
    {"windows-874", "iso885911 tis620 cp874"},
    {"windows-932", "shiftjis sjis cp932"},
    {"windows-936", "gb2312 euccn"},
    {"windows-949", "euckr uhc cp949"},
    {"Big5", "cp950 windows950"},
    {"UTF-8", "utf8sig"},
});

constexpr auto kAlike = std::to_array<CodePage>({
    {"windows-1250", "iso885916"},
    {"windows-1251", "maccyrillic"},
    {"windows-1252", "iso885915"},
    {"windows-1255", "iso88598"},
    {"windows-1257", "iso885913"},
});

std::string look_up(std::span<const CodePage> pages, std::string_view name) {
  std::string label = folded(name);
  std::erase_if(label, [](char c) { return c == '-' || c == '_' || c == ' '; });
  const auto page = std::ranges::find_if(pages, [&](const CodePage& each) {
    return std::ranges::any_of(each.labels | std::views::split(' '),
                               [&](auto word) { return std::string_view(word) == label; });
  });
  return std::string(page != pages.end() ? page->name : name);
}

}  // namespace

std::string code_page_called(std::string_view name) { return look_up(kCalled, name); }

std::string code_page_like(std::string_view name) { return look_up(kAlike, code_page_called(name)); }

}  // namespace fb
