#include "toolchain/Programs.h"

#include <gtest/gtest.h>
#include <random>

using namespace ot;

TEST(ClangVersion, ReadsVendorsBanners) {
  EXPECT_EQ(parseClangMajor("clang version 22.0.0git\nTarget: x86_64"), 22U);
  EXPECT_EQ(parseClangMajor("Debian clang version 19.1.7 (3~deb12u1)"), 19U);
  EXPECT_EQ(parseClangMajor("Ubuntu clang version 14.0.0-1ubuntu1.1"), 14U);
}

TEST(ClangVersion, RejectsAnythingElse) {
  for (const char *Banner :
       {"", "gcc (Debian 14.2.0-19) 14.2.0", "clang version ",
        "clang version -1", "clang version 99999999999999999999"})
    EXPECT_EQ(parseClangMajor(Banner), std::nullopt) << Banner;
}

TEST(ClangVersion, FindsAnyVersionAmongAnyBytes) {
  std::mt19937 Random(1);
  auto Noise = [&] {
    std::string Text(Random() % 20, '\0');
    for (char &C : Text)
      C = static_cast<char>(Random());
    return Text;
  };
  for (int Round = 0; Round < 1000; ++Round) {
    unsigned Major = Random() % 1000;
    std::string Banner = Noise();
    ASSERT_EQ(parseClangMajor(Banner), std::nullopt);
    Banner += "clang version " + std::to_string(Major) + ".";
    ASSERT_EQ(parseClangMajor(Banner + Noise()), Major);
  }
}
