#include "wrapper/Command.h"
#include "wrapper/ResponseFile.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

using namespace ot;

static Command parse(const char *Line, Driver Mode = Driver::C) {
  return parseCommand(Mode, parseResponseFile(Line));
}

static void expectLink(LinkKind Kind,
                       std::initializer_list<const char *> Lines) {
  for (const char *Line : Lines)
    EXPECT_EQ(parse(Line).Link, Kind) << Line;
}

static void expectDebug(DebugInfo Debug,
                        std::initializer_list<const char *> Lines) {
  for (const char *Line : Lines)
    EXPECT_EQ(parse(Line).Debug, Debug) << Line;
}

TEST(Command, KnowsWhenNothingIsLinked) {
  expectLink(LinkKind::None,
             {"", "-v", "-v -o out", "-c a.c", "a.c -E", "-MM a.c", "-S a.c",
              "-fsyntax-only a.c", "a.h -o a.pch", "-x c++-header a.c",
              "-xc-header -", "-target x86_64-linux-gnu -v", "a.c -o"});
}

TEST(Command, KnowsWhatIsLinked) {
  expectLink(LinkKind::Executable,
             {"a.c", "a.o", "a.s", "-lmain", "-Wl,main.o", "-MD a.c", "a.h b.c",
              "-x c -", "-x c a.h", "a.o -Xlinker -E", "a.o -o -c",
              "a.o -Wl,-rpath,lib", "-nostdlib a.o -lc", "-nolibc a.o -l c"});
  expectLink(LinkKind::SharedLibrary,
             {"-shared a.o", "a.o -Wl,-z,defs,-shared", "-static -shared a.o",
              "-shared -nostdlib a.o"});
  expectLink(LinkKind::Relocatable,
             {"-r a.o", "-nostdlib -Wl,-r a.o", "-Xlinker --relocatable a.o"});
  expectLink(LinkKind::Freestanding,
             {"-nostdlib a.o", "-nodefaultlibs a.o -lgcc", "-nolibc a.o"});
}

TEST(Command, KnowsWhetherTheCxxLibraryIsLinked) {
  auto HasLibrary = [](const char *Line, Driver Mode) {
    return parse(Line, Mode).Executable.HasCxxLibrary;
  };
  EXPECT_TRUE(HasLibrary("a.o", Driver::Cxx));
  EXPECT_TRUE(HasLibrary("--driver-mode=g++ a.o", Driver::C));
  EXPECT_TRUE(HasLibrary("-nostdlib++ a.o -lc++", Driver::Cxx));
  EXPECT_FALSE(HasLibrary("a.cpp", Driver::C));
  EXPECT_FALSE(HasLibrary("-nostdlib++ a.o", Driver::Cxx));
  EXPECT_FALSE(HasLibrary("-nodefaultlibs a.o -lc", Driver::Cxx));
}

TEST(Command, RepeatsOnlySystemLibrariesThatAreSearchedOnce) {
  EXPECT_EQ(parse("-static a.o -lz -lstdc++").LibrariesToRepeat,
            Arguments{"-lstdc++"});
  EXPECT_EQ(parse("-nodefaultlibs a.o -lc -lgcc").LibrariesToRepeat,
            (Arguments{"-lc", "-lgcc"}));
  EXPECT_EQ(parse("a.o -lstdc++ -lc").LibrariesToRepeat, Arguments{});
}

TEST(Command, TheLastDebugLevelCounts) {
  expectDebug(DebugInfo::Unspecified,
              {"a.c", "-gz a.c", "-o -g a.c", "-gcc-toolchain /usr a.c"});
  expectDebug(DebugInfo::On, {"-g", "-g0 -ggdb3", "-g -gsplit-dwarf"});
  expectDebug(DebugInfo::PossiblyOff, {"-g0", "-g -g0", "-gsplit-dwarf"});
}

TEST(Command, TellsCodeFromOtherInputs) {
  for (const char *Line : {"a.c", "a.o b.cpp", "-x c a.s", "a.hpp", "-E -"})
    EXPECT_TRUE(parse(Line).CompilesCode) << Line;
  for (const char *Line : {"a.S", "a.o", "dir.c/a", "-x assembler a.c",
                           "-x c -x none a.o", "-include a.h a.s"})
    EXPECT_FALSE(parse(Line).CompilesCode) << Line;
}

TEST(Command, FilesAfterTwoDashesStayFiles) {
  Command Parsed = parse("-O2 -- a.c -c - --ot-x --");
  EXPECT_EQ(Parsed.ForClang,
            (Arguments{"-O2", "a.c", "./-c", "-", "./--ot-x", "./--"}));
  EXPECT_EQ(Parsed.Link, LinkKind::Executable);
}

TEST(Command, RejectsUnknownOverthrowFlags) {
  EXPECT_THROW(parse("a.c --ot-x"), std::runtime_error);
  EXPECT_EQ(parse("-o --ot-x").ForClang, (Arguments{"-o", "--ot-x"}));
}

TEST(Command, PassesOnAnyCommandWithItsMeaningIntact) {
  const Arguments Words = {"a.c", "a.h", "a.o",       "-",       "",   "-c",
                           "-o",  "-x",  "c",         "none",    "-g", "-g0",
                           "-l",  "-r",  "-nostdlib", "-shared", "--", "-Wl,"};
  std::mt19937 Random(1);
  for (int Round = 0; Round < 5000; ++Round) {
    Arguments Args(Random() % 8);
    for (std::string &Argument : Args)
      Argument = Words[Random() % Words.size()];
    SCOPED_TRACE(testing::PrintToString(Args));

    Command First = parseCommand(Driver::C, Args);
    if (std::count(Args.begin(), Args.end(), "--") == 0) {
      ASSERT_EQ(First.ForClang, Args);
    }
    Command Second = parseCommand(Driver::C, First.ForClang);
    ASSERT_EQ(Second.ForClang, First.ForClang);
    ASSERT_EQ(Second.Link, First.Link);
    ASSERT_EQ(Second.Debug, First.Debug);
    ASSERT_EQ(Second.CompilesCode, First.CompilesCode);
  }
}

TEST(Command, CollectsInterceptedNames) {
  Command Parsed = parse("'--ot-intercept= f , a::B::~B' a.c "
                         "--ot-intercept=Box<int>::get,Box::operator()");
  Arguments Flags = Parsed.OwnFlags.forClang({});
  for (std::string Name : {"f", "a::B::~B", "Box<int>::get", "Box::operator()"})
    EXPECT_EQ(std::count(Flags.begin(), Flags.end(), "-ot-intercept=" + Name),
              1);
  EXPECT_EQ(Parsed.ForClang, Arguments{"a.c"});
}

TEST(Command, RefusesMalformedInterceptedNames) {
  for (std::string Rest : {"", "=", "= ", "=f,", "=,f", "=f,,g", "=f g", "=f()",
                           "=f;g", "=a:b", "=a::", "=1f", "=f<int", "s=f"})
    EXPECT_THROW(parseCommand(Driver::C, {"--ot-intercept" + Rest}),
                 std::runtime_error)
        << Rest;
}

TEST(Features, ModulesAreReadAsTyped) {
  EXPECT_TRUE(parse("a.c").OwnFlags.features().isDefault());
  EXPECT_EQ(parse("'--ot-modules= Trace , ALLOC,'").OwnFlags.features().Bits,
            parse("--ot-trace").OwnFlags.features().Bits);
  for (const char *Flag : {"--ot-modules", "--ot-modules=,",
                           "--ot-modules=shadow", "--ot-bounds=1", "--ot-no-"})
    EXPECT_THROW(parse(Flag), std::runtime_error) << Flag;
}

TEST(Features, NothingIsOnWithoutWhatItNeeds) {
  using __ot::Feature;
  std::mt19937 Random(7);
  for (int Round = 0; Round < 500; ++Round) {
    OverthrowFlags OwnFlags;
    __ot::FeatureSet Refused;
    for (int Count = 0; Count < 6; ++Count) {
      const auto &Row =
          __ot::FeatureRows[Random() % std::size(__ot::FeatureRows)];
      bool On = Random() % 3;
      OwnFlags.parse(std::string(On ? "--ot-" : "--ot-no-") + Row.Flag);
      Refused.set(Row.Id, !On);
    }
    __ot::FeatureSet Set = OwnFlags.features();
    EXPECT_EQ(Set.Bits & Refused.Bits, 0U);
    EXPECT_LE(Set.has(Feature::ShadowAggressive), Set.has(Feature::Shadow));
    EXPECT_LE(Set.has(Feature::Shadow), Set.has(Feature::Bounds));
    EXPECT_LE(Set.has(Feature::Autofree), Set.has(Feature::Alloc));
  }
}
