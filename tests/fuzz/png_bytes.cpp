#include "fuzz/png_bytes.h"

#include <zlib.h>

namespace pivotry::fuzz {
namespace {

std::string bigEndian(std::size_t number) {
  std::string bytes;
  for (const unsigned shift : {24U, 16U, 8U, 0U}) {
    bytes += static_cast<char>(number >> shift);
  }
  return bytes;
}

std::string pngChunk(const std::string& typeAndData) {
  const auto* bytes = reinterpret_cast<const Bytef*>(typeAndData.data());
  return bigEndian(typeAndData.size() - 4) + typeAndData +
         bigEndian(crc32_z(0, bytes, typeAndData.size()));
}

}  // namespace

std::string pngWith(const std::vector<std::string>& chunks) {
  const std::string greyOfEightBits("\x08\0\0\0\0", 5);
  std::string bytes(pngSignature);
  bytes += pngChunk("IHDR" + bigEndian(1) + bigEndian(1) + greyOfEightBits);
  for (const std::string& chunk : chunks) {
    bytes += pngChunk(chunk);
  }
  return bytes + pngChunk("IDAT");
}

}  // namespace pivotry::fuzz
