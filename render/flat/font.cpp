#include "render/flat/font.h"

#include <bit>
#include <cmath>
#include <string>

#include <stb_truetype.h>

#include "render/embedded_file.h"

namespace pivotry::flat {
namespace {

// Each letter is kept at so many shifts within a pixel, so that the spacing is even.
constexpr int phaseCount = 4;

std::u32string decodeUtf8(std::string_view text) {
  std::u32string letters;
  for (const char each : text) {
    const auto byte = static_cast<std::uint8_t>(each);
    const int leadingOnes = std::countl_one(byte);
    const char32_t bits = byte & (0x7FU >> leadingOnes);
    if (leadingOnes == 1 && !letters.empty()) {
      letters.back() = (letters.back() << 6U | bits) & 0x1FFFFFU;
    } else {
      letters.push_back(bits);
    }
  }
  return letters;
}

}  // namespace

Font::Font() : info_(std::make_unique<stbtt_fontinfo>()) {
  const auto* bytes =
      reinterpret_cast<const unsigned char*>(embeddedFile("Inter-Medium.otf").data());
  stbtt_InitFont(info_.get(), bytes, 0);
}

Font::~Font() = default;

float Font::advanceOf(char32_t letter, float height) const {
  int advance = 0;
  stbtt_GetCodepointHMetrics(info_.get(), static_cast<int>(letter), &advance, nullptr);
  return static_cast<float>(advance) * stbtt_ScaleForPixelHeight(info_.get(), height);
}

float Font::widthOf(std::string_view text, float height) const {
  float width = 0;
  for (const char32_t letter : decodeUtf8(text)) {
    width += advanceOf(letter, height);
  }
  return width;
}

float Font::ascent(float height) const {
  int above = 0;
  stbtt_GetFontVMetrics(info_.get(), &above, nullptr, nullptr);
  return std::round(static_cast<float>(above) * stbtt_ScaleForPixelHeight(info_.get(), height));
}

float Font::emSize(float height) const {
  return stbtt_ScaleForPixelHeight(info_.get(), height) /
         stbtt_ScaleForMappingEmToPixels(info_.get(), 1);
}

std::vector<Font::Glyph> Font::glyphsOf(std::string_view text, float height) {
  if (height != height_) {
    height_ = height;
    bitmaps_.clear();
  }
  std::vector<Glyph> glyphs;
  float x = 0;
  for (const char32_t letter : decodeUtf8(text)) {
    const auto phases = static_cast<int>(std::lround(x * phaseCount));
    glyphs.push_back(bitmapOf(letter, phases % phaseCount).glyph);
    glyphs.back().left += phases / phaseCount;
    x += advanceOf(letter, height);
  }
  return glyphs;
}

const Font::Bitmap& Font::bitmapOf(char32_t letter, int phase) {
  const auto [place, isNew] = bitmaps_.try_emplace({letter, phase});
  Bitmap& bitmap = place->second;
  if (isNew) {
    const float scale = stbtt_ScaleForPixelHeight(info_.get(), height_);
    Glyph& glyph = bitmap.glyph;
    unsigned char* pixels = stbtt_GetCodepointBitmapSubpixel(
        info_.get(), scale, scale, static_cast<float>(phase) / phaseCount, 0,
        static_cast<int>(letter), &glyph.width, &glyph.height, &glyph.left, &glyph.top);
    if (pixels != nullptr) {
      bitmap.coverage.assign(pixels, pixels + std::ptrdiff_t{glyph.width} * glyph.height);
      stbtt_FreeBitmap(pixels, nullptr);
    } else {
      glyph = {};
    }
    glyph.coverage = bitmap.coverage.data();
  }
  return bitmap;
}

}  // namespace pivotry::flat
