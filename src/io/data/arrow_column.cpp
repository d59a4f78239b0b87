#include "io/data/arrow_column.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>

#include "base/errors.h"
#include "base/number_text.h"
#include "io/cells/date_text.h"
#include "io/data/zone_clock.h"

namespace fb {
namespace {

bool bit(const std::uint8_t* bits, std::size_t place) { return (bits[place / 8] >> (place % 8) & 1) != 0; }

// The number after the `place`-th of the signs ':' and ',' in a format such as "d:12,2,128".
int parameter(std::string_view format, int place, int otherwise) {
  for (; place > 0; --place) {
    const std::size_t sign = format.find_first_of(":,");
    if (sign == std::string_view::npos) return otherwise;
    format.remove_prefix(sign + 1);
  }
  std::from_chars(format.data(), format.data() + format.size(), otherwise);
  return otherwise;
}

bool is_plain(const ArrowSchema& type) {
  const std::string_view format = type.format;
  if (type.dictionary != nullptr) return is_plain(*type.dictionary);
  if (format.starts_with("d:")) return parameter(format, 3, 128) <= 128 && parameter(format, 2, 0) >= 0;
  return (format.size() == 1 && format != "e") || format == "vu" || format == "vz" ||
         format.starts_with("td") || format.starts_with("ts");
}

}  // namespace

bool ArrowColumn::is_list(const ArrowSchema& type) {
  const std::string_view format = type.format;
  return format == "+l" || format == "+L" || format == "+vl" || format == "+vL" || format.starts_with("+w:");
}

bool ArrowColumn::is_in_utc(const ArrowSchema& type) {
  if (type.dictionary != nullptr) return is_in_utc(*type.dictionary);
  const std::string_view format = type.format;
  return format.starts_with("ts") && is_utc(format.substr(4));
}

bool ArrowColumn::is_supported(const ArrowSchema& type) {
  return is_plain(is_list(type) ? *type.children[0] : type);
}

ArrowColumn::ArrowColumn(const ArrowSchema& type, const ArrowArray& array, Dictionary& dictionary)
    : format_(type.format), array_(&array), dictionary_(&dictionary) {
  if (is_list(type)) inner_.emplace_back(*type.children[0], *array.children[0], dictionary);
  if (type.dictionary == nullptr) return;
  inner_.emplace_back(*type.dictionary, *array.dictionary, dictionary);
  known_.assign(static_cast<std::size_t>(array.dictionary->length), NameTable::kAbsent);
}

bool ArrowColumn::is_valid(std::size_t place) const {
  return array_->null_count == 0 || buffer<std::uint8_t>(0) == nullptr || bit(buffer<std::uint8_t>(0), place);
}

template <class CodeAt>
void ArrowColumn::fill(std::size_t first, std::span<Code> codes, CodeAt code_at) const {
  const bool all_valid = array_->null_count == 0;
  for (std::size_t i = 0; i < codes.size(); ++i)
    codes[i] = all_valid || is_valid(first + i) ? code_at(first + i) : kBlank;
}

void ArrowColumn::encode_booleans(std::size_t first, std::span<Code> codes) {
  const auto* bits = buffer<std::uint8_t>(1);
  const Code no = dictionary_->add("false");
  const Code yes = dictionary_->add("true");
  if (array_->null_count != 0)
    return fill(first, codes, [&](std::size_t place) { return bit(bits, place) ? yes : no; });
  // One-hot columns are nearly all false.
  std::ranges::fill(codes, no);
  for (std::size_t place = first; place < first + codes.size(); ++place) {
    if (bits[place / 8] == 0) {
      place |= 7;
    } else if (bit(bits, place)) {
      codes[place - first] = yes;
    }
  }
}

template <class Offset>
void ArrowColumn::encode_texts(std::size_t first, std::span<Code> codes) {
  const auto* offsets = buffer<Offset>(1);
  fill(first, codes, [&](std::size_t place) {
    return dictionary_->add(std::string_view(buffer<char>(2) + offsets[place],
                                             static_cast<std::size_t>(offsets[place + 1] - offsets[place])));
  });
}

void ArrowColumn::encode_text_views(std::size_t first, std::span<Code> codes) {
  // Its length, then the text itself if that fits, or else a prefix, the number of a buffer and an offset.
  using View = std::array<std::uint32_t, 4>;
  constexpr std::size_t kInline = 12;
  fill(first, codes, [&](std::size_t place) {
    const View& view = buffer<View>(1)[place];
    const char* text =
        view[0] <= kInline ? reinterpret_cast<const char*>(&view[1]) : buffer<char>(2 + view[2]) + view[3];
    return dictionary_->add(std::string_view(text, view[0]));
  });
}

template <class Number, class ToText>
void ArrowColumn::encode_numbers(std::size_t first, std::span<Code> codes, ToText to_text) {
  // Spelling a number costs more than looking it up, so the latest ones are remembered.
  struct Recent {
    Number number{};
    Code code = NameTable::kAbsent;
  };
  constexpr int kRecentBits = 6;
  std::array<Recent, 1 << kRecentBits> recent{};
  fill(first, codes, [&](std::size_t place) {
    Number number;
    std::uint64_t bits = 0;
    std::memcpy(&number, buffer<char>(1) + place * sizeof number, sizeof number);
    std::memcpy(&bits, &number, std::min(sizeof bits, sizeof number));
    Recent& known = recent[bits * 0x9E3779B97F4A7C15 >> (64 - kRecentBits)];
    if (known.code == NameTable::kAbsent || known.number != number)
      known = {number, dictionary_->add(to_text(number))};
    return known.code;
  });
}

template <class Whole>
void ArrowColumn::encode_wholes(std::size_t first, std::span<Code> codes) {
  if (inner_.empty()) {
    // Item numbers are mostly small, and those are spelt once. The table takes far less room than the array.
    constexpr std::int64_t kMostKnown = 1 << 17;
    known_.resize(static_cast<std::size_t>(std::min(array_->length / 8, kMostKnown)), NameTable::kAbsent);
    const auto spell = [&](Whole number) {
      const fmt::format_int text(+number);
      return dictionary_->add(std::string_view(text.data(), text.size()));
    };
    return fill(first, codes, [&, numbers = buffer<char>(1), known = std::span(known_)](std::size_t place) {
      Whole number;
      std::memcpy(&number, numbers + place * sizeof number, sizeof number);
      const auto index = static_cast<std::size_t>(+number);
      if (index >= known.size()) return spell(number);
      if (known[index] == NameTable::kAbsent) known[index] = spell(number);
      return known[index];
    });
  }
  fill(first, codes, [&](std::size_t place) {
    const auto index = static_cast<std::size_t>(+buffer<Whole>(1)[place]);
    if (index >= known_.size()) fail("an Arrow dictionary index is out of range");
    if (known_[index] == NameTable::kAbsent) inner_[0].encode(index, {&known_[index], 1});
    return known_[index];
  });
}

void ArrowColumn::encode_moments(std::size_t first, std::span<Code> codes) {
  if (format_ == "tdD")
    return encode_numbers<std::int32_t>(first, codes,
                                        [](std::int64_t days) { return date_text(days * kSecondsInDay); });
  const std::size_t digits = 3 * std::string_view("smun").find(format_[2]);
  const std::int64_t in_second = Integer::power(10, digits).small();
  ZoneClock clock(format_.starts_with("ts") ? format_.substr(4) : "");
  encode_numbers<std::int64_t>(first, codes, [&](std::int64_t ticks) {
    const std::int64_t part = (ticks % in_second + in_second) % in_second;
    const std::int64_t seconds = ticks / in_second - (ticks % in_second < 0 ? 1 : 0);
    return clock.text(seconds, part == 0 ? "" : fmt::format(".{:0{}}", part, digits));
  });
}

void ArrowColumn::encode_decimals(std::size_t first, std::span<Code> codes) {
  const int scale = parameter(format_, 2, 0);
  const Integer unit = Integer::power(10, static_cast<std::uint64_t>(scale));
  const auto to_text = [&](__int128 units) {
    return decimal_text(Rational(Integer::from_wide(units), unit), 0, Rounding::nearest, scale);
  };
  switch (parameter(format_, 3, 128)) {
    case 32: return encode_numbers<std::int32_t>(first, codes, to_text);
    case 64: return encode_numbers<std::int64_t>(first, codes, to_text);
    default: return encode_numbers<__int128>(first, codes, to_text);
  }
}

void ArrowColumn::encode(std::size_t first, std::span<Code> codes) {
  first += static_cast<std::size_t>(array_->offset);
  // Adding 0 makes -0 plain.
  const auto real_text = [](auto number) {
    return std::isnan(number) ? std::string() : fmt::to_string(number + 0);
  };
  switch (format_[0]) {
    case 'b': return encode_booleans(first, codes);
    case 'c': return encode_wholes<std::int8_t>(first, codes);
    case 'C': return encode_wholes<std::uint8_t>(first, codes);
    case 's': return encode_wholes<std::int16_t>(first, codes);
    case 'S': return encode_wholes<std::uint16_t>(first, codes);
    case 'i': return encode_wholes<std::int32_t>(first, codes);
    case 'I': return encode_wholes<std::uint32_t>(first, codes);
    case 'l': return encode_wholes<std::int64_t>(first, codes);
    case 'L': return encode_wholes<std::uint64_t>(first, codes);
    case 'f': return encode_numbers<float>(first, codes, real_text);
    case 'g': return encode_numbers<double>(first, codes, real_text);
    case 'u':
    case 'z': return encode_texts<std::int32_t>(first, codes);
    case 'U':
    case 'Z': return encode_texts<std::int64_t>(first, codes);
    case 'v': return encode_text_views(first, codes);
    case 't': return encode_moments(first, codes);
    case 'd': return encode_decimals(first, codes);
    default: std::ranges::fill(codes, kBlank);
  }
}

void ArrowColumn::encode_lists(std::size_t first, std::size_t count, std::vector<Code>& codes,
                               std::vector<std::uint64_t>& ends) {
  const auto fixed_size = static_cast<std::size_t>(parameter(format_, 1, 0));
  const auto number = [&](std::size_t in_buffer, std::size_t place) {
    return static_cast<std::size_t>(format_.back() == 'L' ? buffer<std::int64_t>(in_buffer)[place]
                                                          : buffer<std::int32_t>(in_buffer)[place]);
  };
  codes.clear();
  ends.clear();
  // Lists that lie side by side are encoded in one call.
  std::size_t run_start = 0;
  std::size_t run_size = 0;
  const auto end_run = [&] {
    codes.resize(codes.size() + run_size);
    if (run_size != 0) inner_[0].encode(run_start, std::span(codes).last(run_size));
    run_size = 0;
  };
  first += static_cast<std::size_t>(array_->offset);
  for (std::size_t place = first; place < first + count; ++place) {
    if (is_valid(place)) {
      const std::size_t start = format_[1] == 'w' ? place * fixed_size : number(1, place);
      if (start != run_start + run_size) {
        end_run();
        run_start = start;
      }
      run_size += format_[1] == 'w'   ? fixed_size
                  : format_[1] == 'v' ? number(2, place)
                                      : number(1, place + 1) - start;
    }
    ends.push_back(codes.size() + run_size);
  }
  end_run();
}

}  // namespace fb
