#include "overthrow/internal/names.h"
#include "overthrow/internal/origins.h"
#include "points/Points.h"
#include "support/Quantities.h"
#include "support/Shell.h"
#include "support/Text.h"
#include "symbols/Frame.h"
#include "trial/PointName.h"
#include "trial/RunStart.h"

#include <gtest/gtest.h>

#include <cstring>
#include <random>

using namespace ot;

static std::string randomText(std::mt19937_64 &Random,
                              std::string_view Letters) {
  std::string Text(Random() % 24, ' ');
  for (char &Letter : Text)
    Letter = Letters[Random() % Letters.size()];
  return Text;
}

TEST(Points, DefaultOccurrences) {
  using List = std::vector<uint64_t>;
  EXPECT_EQ(defaultOccurrences(0), List{});
  EXPECT_EQ(defaultOccurrences(3), (List{1, 2, 3}));
  EXPECT_EQ(defaultOccurrences(8), (List{1, 2, 3, 4, 8}));
  EXPECT_EQ(defaultOccurrences(41), (List{1, 2, 3, 4, 8, 16, 32, 41}));
  EXPECT_EQ(defaultOccurrences(UINT64_MAX).size(), 66U);
}

TEST(PointName, ReadsWhatItWrites) {
  std::mt19937_64 Random(1);
  for (int I = 0; I < 1000; ++I) {
    protocol::Point Point{Random(), Random(), Random() | 1};
    std::optional<protocol::Point> Read = parsePointName(pointName(Point));
    ASSERT_TRUE(Read);
    EXPECT_EQ(pointName(*Read), pointName(Point));
    if (auto Odd = parsePointName(randomText(Random, "0f9-- g"))) {
      EXPECT_GT(Odd->Occurrence, 0U);
    }
  }
}

TEST(PointName, ReadsChains) {
  std::mt19937_64 Random(1);
  for (int I = 0; I < 1000; ++I) {
    protocol::FailureSchedule Chain{};
    Chain.Length = 1 + Random() % std::size(Chain.Points);
    for (protocol::Point &Each : Chain.Points)
      Each = {Random(), Random(), Random() | 1};
    std::string Name = chainName(Chain);
    std::optional<protocol::FailureSchedule> Read = parseChainName(Name);
    ASSERT_TRUE(Read);
    EXPECT_EQ(chainName(*Read), Name);
    EXPECT_FALSE(parseChainName(Name + "+"));
    EXPECT_EQ(parseChainName(Name + "+1-1-1").has_value(),
              Chain.Length < std::size(Chain.Points));
    if (auto Odd = parseChainName(randomText(Random, "1f--+ "))) {
      EXPECT_GT(Odd->Length, 0U);
    }
  }
}

TEST(Quantities, Seconds) {
  EXPECT_EQ(parseSeconds(" 90 "), 90);
  EXPECT_EQ(parseSeconds("1.5 S"), 1.5);
  EXPECT_EQ(parseSeconds("500ms"), 0.5);
  EXPECT_EQ(parseSeconds("2m"), 120);
  for (const char *Bad : {"", "0", "-1", "nan", "1e9", "1.2.3", "5 years"})
    EXPECT_THROW(parseSeconds(Bad), std::runtime_error) << Bad;
}

TEST(ShellWord, SurvivesTheShell) {
  std::mt19937_64 Random(2);
  std::string Command = "printf '%s|'", Expected;
  for (int I = 0; I < 200; ++I) {
    std::string Word = randomText(Random, "a '\"$`\\\n*;~#=!");
    Command += " " + shellWord(Word);
    Expected += Word + "|";
  }
  FILE *Shell = popen(Command.c_str(), "r");
  std::string Printed(Expected.size() + 1, '\0');
  Printed.resize(fread(Printed.data(), 1, Printed.size(), Shell));
  EXPECT_EQ(pclose(Shell), 0);
  EXPECT_EQ(Printed, Expected);
}

TEST(FunctionNames, AreCutToTheQualifiedName) {
  for (auto [Full, Short] :
       std::initializer_list<std::pair<const char *, const char *>>{
           {"main", "main"},
           {"Tree::~Tree()", "Tree::~Tree"},
           {"void a::b<std::pair<int, int>>::c<1>(int (*)(int)) const &",
            "a::b::c"},
           {"(anonymous namespace)::name[abi:cxx11](int)", "name"},
           {"json<x>::operator[](unsigned long)", "json::operator[]"},
           {"bool operator< <int>(A, A)", "operator<"},
           {"A::operator<<(int)", "A::operator<<"},
           {"A::operator bool() const", "A::operator bool"},
           {"operator new[](unsigned long)", "operator new[]"},
           {"public: int __cdecl a::b<class c>::d(int) const", "a::b::d"},
           {"`anonymous namespace'::name(void)", "name"},
           {"`int __cdecl f(void)'::`1'::<lambda_1>::operator()(void) const",
            "f::<lambda_1>::operator()"},
           {"A::`scalar deleting dtor'(unsigned int)",
            "A::`scalar deleting dtor'"},
           {"?add@Table@shop@@QEAAXH@Z", "shop::Table::add"},
           {"??0Table@@QEAA@XZ", "??0Table@@QEAA@XZ"},
           {"f(int) const::$_0::operator()(int) const", "f::$_0::operator()"}})
    EXPECT_EQ(__ot::shortFunctionName(Full), Short);
  std::mt19937_64 Random(3);
  for (int I = 0; I < 5000; ++I) {
    std::string Text = "operator" + randomText(Random, "a<>()[]: ");
    EXPECT_LE(__ot::shortFunctionName(Text).size(), Text.size());
  }
}

TEST(Origins, GoByTheKindAndTheKeyAskedFor) {
  using namespace __ot::origin;
  const char *Header = "/usr/include/gtest/gtest.h";
  EXPECT_TRUE(is(Framework, File, Header));
  EXPECT_TRUE(is(Installed, File, Header));
  EXPECT_FALSE(is(System, File, Header));
  EXPECT_TRUE(is(System, Function, "std::sort"));
  EXPECT_FALSE(is(System, Module, "std::sort"));
  EXPECT_TRUE(is(System, Function, "_start"));
  for (const char *Own : {"", "main", "_start_server", "mystd::sort"})
    EXPECT_FALSE(is(~0U, Function, Own)) << Own;
}

TEST(Sites, KeepColonsInFileNames) {
  Frame Site = parseSite("/a:b/c.c:10:15\tf(int)");
  EXPECT_EQ(Site.location(), "/a:b/c.c:10:15");
  EXPECT_EQ(Site.Line, 10U);
  EXPECT_EQ(Site.Function, "f");
}

template <typename Facts>
static std::string record(const Facts &Given, std::string_view Text = "") {
  std::string Bytes(
      (sizeof(protocol::Record) + sizeof Given + Text.size() + 7) & -8, '\0');
  protocol::Record Head{
      static_cast<uint32_t>(Bytes.size()), Facts::Type, 5, sizeof Given, 0,
      static_cast<uint32_t>(Text.size())};
  memcpy(Bytes.data(), &Head, sizeof Head);
  memcpy(&Bytes[sizeof Head], &Given, sizeof Given);
  Text.copy(&Bytes[sizeof Head + sizeof Given], Text.size());
  return Bytes;
}

TEST(Records, SurviveAnyDamage) {
  std::string Whole = record(protocol::ProcessFacts{}, "/bin/x") +
                      std::string(40, '\0') +
                      record(protocol::InjectionFacts{}, "site");
  Log Intact = parseRecords(Whole);
  EXPECT_FALSE(Intact.Damaged);
  ASSERT_TRUE(Intact.injectedProcess());
  EXPECT_EQ(Intact.injectedProcess()->Injections[0].Where.Text, "site");
  EXPECT_TRUE(parseRecords(Whole.substr(0, Whole.size() - 8)).Damaged);

  std::mt19937_64 Random(4);
  for (int I = 0; I < 20000; ++I) {
    std::string Bytes = Whole;
    for (unsigned Changes = 1 + Random() % 4; Changes; --Changes)
      Bytes[Random() % Bytes.size()] = Random() % 2 ? Random() : Random() % 12;
    for (const ProcessLog &Each : parseRecords(Bytes).Processes)
      EXPECT_LT(Each.Executable.size(), Bytes.size());
  }
}

TEST(RunStart, ReadsWhatItWrites) {
  std::mt19937_64 Random(1);
  for (int I = 0; I < 1000; ++I) {
    protocol::RunStart Start{Random() | 1, 1500000000 + Random() % 1000000000};
    std::optional<protocol::RunStart> Read =
        parseStartName(" " + startName(Start));
    ASSERT_TRUE(Read);
    EXPECT_EQ(startName(*Read), startName(Start));
    if (auto Odd = parseStartName("17" + randomText(Random, "0123f- "))) {
      EXPECT_NE(Odd->Seed, 0U);
    }
  }
}
