#include "ScratchFolder.h"
#include "report/Formats.h"

#include <random>

using namespace ot;
using testing::HasSubstr;
using ReadingJson = InScratchFolder;

static Report randomReport(std::mt19937_64 &Random) {
  auto Text = [&] {
    const char *Pieces[] = {"a", "\"", "\\", "[[[[", "\n", "\x01", "é", " "};
    std::string Made;
    while (Random() % 4)
      Made += Pieces[Random() % std::size(Pieces)];
    return Made;
  };
  auto Flag = [&] { return Random() % 2 == 0; };
  auto Frames = [&] {
    Stack Made(Random() % 3);
    for (Frame &Each : Made)
      Each = {Text(),   Text(), static_cast<unsigned>(Random()), 7, Text(),
              Random(), Flag()};
    return Made;
  };
  Report Made;
  for (auto *List :
       {&Made.Findings, &Made.Known, &Made.Suppressed, &Made.Reachable})
    while (Flag()) {
      Finding &Each = List->emplace_back();
      for (auto *Member : {&Each.Id, &Each.Fingerprint, &Each.Summary,
                           &Each.Message, &Each.Replay})
        *Member = Text();
      Each.What = Flag() ? Kind::Leak : Kind::Hang;
      Each.Trials = Random();
      Each.Persistent = Flag();
      Each.Flaky = Flag();
      Each.Injected = {{Text(), Random(), Frames()}, {Text(), {}, Frames()}};
      Each.Fault = {Text(), Frames(), Text()};
      Each.Related = {{Text(), Frames(), Text()}};
      Each.Order = Random();
      for (const Frame &Step : Frames())
        Each.ErrorPath.push_back(
            {StepKind(Random() % 4), Step, Text(), Random(), Flag()});
    }
  for (auto *Count :
       {&Made.Seen, &Made.Chosen, &Made.Tried, &Made.Filtered, &Made.Trials,
        &Made.Sites, &Made.Outcomes[Random() % Made.Outcomes.size()]})
    *Count = Random();
  if (Flag())
    Made.Unjudged[{IncompleteReason(Random() % 14), Text()}] = Random() % 3;
  Made.Command = {Text(), Text()};
  Made.Notes = {Text()};
  Made.Unreached = Frames();
  for (const Frame &Site : Frames())
    Made.Reached.push_back({Site, SiteState(Random() % 5), Flag()});
  if (Flag())
    Made.Shards = {3, {1, 3}, Random(), Text()};
  Made.Folder = Text();
  Made.Seconds = Random() / 1e15;
  return Made;
}

TEST_F(ReadingJson, RoundTripsAndSurvivesDamage) {
  std::mt19937_64 Random(1);
  for (int Round = 0; Round < 60; ++Round) {
    std::string Text = writeJson(randomReport(Random));
    ASSERT_EQ(writeJson(readJson(put("r.json", Text))), Text);
    Text[Random() % Text.size()] = Random();
    EXPECT_THAT(errorOf([&] { readJson(put("r.json", Text)); }),
                testing::AnyOf("", HasSubstr("'r.json'")));
  }
}

static std::string smallest(const std::string &Kind) {
  return R"({"format": 1, "verdict": "findings", "later": [{}],
    "points": {"seen": 4, "tried": 2, "incomplete": 1}, "findings": [{
    "id": "a", "trials": 7, "replay": "", "injected": [], "kind": )" +
         Kind +
         R"(, "stack": [{"function": "f", "file": "f.c", "line": 3}]}]})";
}

TEST_F(ReadingJson, NeedsOnlyThePromisedMembers) {
  Report Read =
      readJson(put("r.json", "\xEF\xBB\xBF" + smallest("\r\n\"leak\"")));
  EXPECT_EQ(Read.incomplete(), 1U);
  EXPECT_EQ(Read.Findings.at(0).What, Kind::Leak);
  EXPECT_EQ(Read.Findings.at(0).Fault.Frames.at(0).Line, 3U);
}

TEST_F(ReadingJson, NamesTheCause) {
  const std::pair<std::string, const char *> Cases[] = {
      {"", "is empty"},
      {"{", "not valid JSON"},
      {"[]", "must be an object"},
      {"{}", "format is missing"},
      {R"({"format": 2})", "upgrade"},
      {std::string("\xFF\xFE{\0", 4), "UTF-16"},
      {std::string(65, '['), "more than 64 deep"},
      {smallest("\"odd\""), "unknown kind 'odd'"},
      {smallest("3"), "findings[0].kind must be a string"}};
  auto Read = [] { readJson("r.json"); };
  EXPECT_THAT(errorOf(Read), HasSubstr("No such file"));
  for (const auto &[Text, Cause] : Cases) {
    put("r.json", Text);
    EXPECT_THAT(errorOf(Read), HasSubstr(Cause));
  }
  std::filesystem::resize_file("r.json", (1 << 30) + 1);
  EXPECT_THAT(errorOf(Read), HasSubstr("larger than 1 GB"));
}
