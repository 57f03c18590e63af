#include "toolchain/Target.h"
#include "wrapper/Command.h"

#include <gtest/gtest.h>

using namespace ot;

TEST(Target, TheLastOptionCounts) {
  EXPECT_EQ(parseCommand(Driver::C, {"-target", "a", "--target=b"}).Triple,
            "b");
  EXPECT_EQ(parseCommand(Driver::C, {"--target=b", "-target", "a"}).Triple,
            "a");
}

#if defined(__x86_64__) && defined(__GLIBC__)
TEST(Target, TheHostHasManySpellings) {
  for (const char *Triple :
       {"", "x86_64-linux-gnu", "x86_64-pc-linux-gnu", "amd64-linux",
        "x86_64-redhat-linux", "x86_64-unknown-linux-gnu"})
    EXPECT_EQ(runtimeTarget(Triple), "") << Triple;
}

TEST(Target, OthersAreNamedWithoutAVendor) {
  EXPECT_EQ(runtimeTarget("arm64-unknown-linux"), "aarch64-linux-gnu");
  EXPECT_EQ(runtimeTarget("x86_64-alpine-linux-musl"), "x86_64-linux-musl");
  EXPECT_EQ(runtimeTarget("arm64-apple-macosx13.0"), "aarch64-macos");
  EXPECT_EQ(runtimeTarget("x86_64-w64-mingw32"), "x86_64-windows-gnu");
  EXPECT_EQ(runtimeTarget("x86_64-pc-windows-gnu"), "x86_64-windows-gnu");
  EXPECT_EQ(runtimeTarget("x86_64-windows"), "x86_64-windows-msvc");
  EXPECT_EQ(runtimeTarget("x86_64-pc-windows-msvc19.33"),
            "x86_64-windows-msvc");
}
#endif

TEST(Target, RefusesWhatHasNoRuntime) {
  for (const char *Triple : {"i686-linux-gnu", "x86_64-linux-gnux32",
                             "aarch64-linux-android", "i686-pc-windows-msvc",
                             "x86_64-apple-darwin22", "arm64-apple-ios", "-"})
    EXPECT_THROW(runtimeTarget(Triple), std::runtime_error) << Triple;
}
