#include "overthrow/internal/pe.h"

#include <gtest/gtest.h>
#include <random>

using __ot::pe::File;
using __ot::pe::Section;

/// An image with one section, of 16 bytes, and one symbol in that.
static std::string smallImage() {
  std::string Bytes(1024, '\0');
  auto Put = [&](size_t At, auto Value) {
    memcpy(&Bytes[At], &Value, sizeof Value);
  };
  Bytes.replace(0, 2, "MZ").replace(64, 2, "PE").replace(600, 4, "main");
  Bytes.replace(512, 4, "text");
  Put(0x3c, uint32_t{64});
  Put(70, uint16_t{1});
  Put(76, uint32_t{600});
  Put(80, uint32_t{1});
  Put(84, uint16_t{240});
  Put(88, uint16_t{0x20b});
  Put(328, Section{{'o', 't', '_', 's', 'o', 'u', 'r', 'c'},
                   16,
                   0x1000,
                   512,
                   512,
                   {},
                   0});
  Put(608, uint32_t{4});
  Put(612, uint16_t{1});
  Put(616, uint8_t{2});
  return Bytes;
}

TEST(Pe, FindsSectionsByTheirCutNamesAndSymbolsByAddress) {
  std::string Bytes = smallImage();
  File Image(Bytes);
  EXPECT_EQ(Image.contents("ot_sources").substr(0, 4), "text");
  EXPECT_EQ(Image.contents("ot_sources").size(), 16U);
  EXPECT_EQ(Image.contents("ot_sites"), "");
  uint32_t End = 0;
  EXPECT_EQ(Image.symbolAround(0x1008, End).Name, "main");
  EXPECT_EQ(End, 0x1010U);
  EXPECT_EQ(Image.symbolAround(0x1003, End).Name, "");
  EXPECT_EQ(Image.symbolAround(0x1010, End).Name, "");
}

TEST(Pe, ADamagedFileGivesOnlyItsOwnBytes) {
  std::mt19937 Random(1);
  for (unsigned Round = 0; Round < 500; ++Round) {
    std::string Bytes = smallImage();
    for (unsigned I = 0; I < 20; ++I)
      Bytes[Random() % 640] = static_cast<char>(Random());
    Bytes.resize(Bytes.size() - Random() % 600);
    File Image(Bytes);
    uint32_t End = 0;
    for (std::string_view Part :
         {Image.contents("ot_sources"), Image.symbolAround(0x1008, End).Name})
      EXPECT_TRUE(Part.empty() ||
                  (Part.data() >= Bytes.data() &&
                   Part.data() + Part.size() <= Bytes.data() + Bytes.size()));
  }
}
