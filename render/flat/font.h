#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string_view>
#include <tuple>
#include <vector>

struct stbtt_fontinfo;

namespace pivotry::flat {

/// The pictures' typeface, drawn from its outlines at whatever size is asked for. A height is that
/// of a line, in pixels. It belongs to one thread.
class Font {
 public:
  struct Glyph {
    int left = 0;  ///< From the start of the text, and from its baseline.
    int top = 0;
    int width = 0;
    int height = 0;
    const std::uint8_t* coverage = nullptr;
  };

  Font();
  ~Font();
  Font(const Font&) = delete;
  Font& operator=(const Font&) = delete;

  float widthOf(std::string_view text, float height) const;
  float ascent(float height) const;

  /// The size that CSS would give it.
  float emSize(float height) const;

  /// They are valid until it is asked for another height.
  std::vector<Glyph> glyphsOf(std::string_view text, float height);

 private:
  struct Bitmap {
    Glyph glyph;
    std::vector<std::uint8_t> coverage;
  };

  const Bitmap& bitmapOf(char32_t letter, int phase);
  float advanceOf(char32_t letter, float height) const;

  std::unique_ptr<stbtt_fontinfo> info_;
  float height_ = 0;
  std::map<std::pair<char32_t, int>, Bitmap> bitmaps_;
};

}  // namespace pivotry::flat
