#include "plan/Plan.h"
#include "ScratchFolder.h"
#include "plan/InjectionLog.h"
#include "support/Text.h"

#include <random>
#include <set>

using namespace ot;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

static const std::string Sample = R"(<plan>
<function name="x" alias=" open64 " retval="0xffffffffffffffff" errno="eBadF"
  argc="3" calloriginal="0"><triggerx ref="b"/><trigger ref="a"/></function>
<trigger id="a" class="A"/><!-- a remark -->
<trigger id="b" class="B"><args>
<n> 1<!-- and --><![CDATA[<2]]> </n></args></trigger>
<function name="__read_chk" short="true" retval="NULL"/>
</plan>)";

static std::string repeated(const std::string &Text, size_t Times) {
  std::string All;
  while (Times--)
    All += Text;
  return All;
}

static std::string withArguments(const std::string &Text) {
  return "<plan><function name='f'/><trigger id='a' class='A'><args>" + Text +
         "</args></trigger></plan>";
}

static Plan planOf(const std::string &Rule) {
  Plan Made;
  addShortForm(Made, Rule);
  return Made;
}

namespace {
struct Plans : InScratchFolder {
  static Plan read(const std::string &Xml) { return readPlan(put("p", Xml)); }
  static std::string problem(const std::string &Xml) {
    return errorOf([&] { read(Xml); });
  }
};
} // namespace

TEST_F(Plans, AreReadInAnyEncoding) {
  std::string Windows = "\xef\xbb\xbf", Wide = "\xff\xfe";
  for (char Letter : Sample) {
    Windows += Letter == '\n' ? "\r\n" : std::string(1, Letter);
    Wide += {Letter, '\0'};
  }
  for (const std::string &Xml : {Sample, Windows, Wide}) {
    Plan Made = read(Xml);
    const PlanFunction &First = Made.Functions.at(0);
    EXPECT_EQ(First.Name, "open");
    EXPECT_EQ(First.Result, -1);
    EXPECT_EQ(First.Errno, EBADF);
    EXPECT_EQ(First.Argc, 3U);
    EXPECT_EQ(First.Line, 2U);
    EXPECT_THAT(First.Triggers, ElementsAre(1, 0));
    EXPECT_TRUE(Made.Functions.at(1).Short);
    EXPECT_EQ(Made.Triggers.at(0).Arguments.Text, "<args/>");
    const PlanElement &Given = Made.Triggers.at(1).Arguments;
    EXPECT_THAT(Given.Text, StartsWith("<args>\n<n> 1"));
    EXPECT_EQ(Given.Children.at(0).Text, "1<2");
    EXPECT_EQ(Given.Children.at(0).Line, 6U);
  }
}

TEST_F(Plans, MistakesHaveTheirLines) {
  for (auto [Xml, Message] :
       {std::pair{"<function/>", "has no name"},
        {"<function name='f' retaddr='1'/>", "no attribute 'retaddr'"},
        {"<function name='f' retval='-9223372036854775809'/>", "retval cannot"},
        {"<function name='f' errno='EWHAT'/>", "errno cannot"},
        {"<function name='f' argc='13'/>", "from 0 to 12"},
        {"<function name='f' calloriginal='1'/>", "remove calloriginal"},
        {"<function name='open' short='true'/>", "cannot come up short"},
        {"<function name='f'><triggerx ref='a'/></function>", "no trigger has"},
        {"<function name='f'>a</function>", "stray text"},
        {"<trigger id='a' class='A'/><trigger id='a'/>", "already used"},
        {"<rule/>", "has no place"},
        {"<function name=f/>", "bad XML"}})
    EXPECT_THAT(problem(std::string("<plan>\n") + Xml + "</plan>"),
                AllOf(StartsWith("p:2: "), HasSubstr(Message)));
  EXPECT_THAT(problem("<plan/>"), HasSubstr("names no function"));
  EXPECT_THAT(problem(""), StartsWith("p:1: "));
  EXPECT_THAT(errorOf([] { readPlan("none"); }), HasSubstr("cannot read"));
  EXPECT_THAT(problem("<plan>" + repeated("\n", 70000) + "<rule/></plan>"),
              StartsWith("p:70001: "));
}

TEST_F(Plans, LoadNoOtherFile) {
  put("text", "3");
  put("dtd", "<!ENTITY e '3'>");
  std::string Body = withArguments("<n>&e;</n>");
  EXPECT_THAT(problem("<!DOCTYPE plan [<!ENTITY e SYSTEM 'text'>]>" + Body),
              HasSubstr("external entity"));
  EXPECT_THAT(
      problem("<!DOCTYPE plan [<!ENTITY x SYSTEM 'text'><!ENTITY e '&x;'>]>" +
              Body),
      HasSubstr("external entity"));
  EXPECT_THAT(problem("<!DOCTYPE plan [<!ENTITY % d SYSTEM 'dtd'>%d;]>" + Body),
              HasSubstr("never loaded"));
  EXPECT_THAT(problem("<!DOCTYPE plan SYSTEM 'dtd'>" + Body),
              HasSubstr("not defined"));
  EXPECT_EQ(problem("<!DOCTYPE plan SYSTEM 'missing'>" + Sample), "");
  EXPECT_EQ(read("<!DOCTYPE plan [<!ENTITY e 'é&amp;'>]>" + Body)
                .Triggers.at(0)
                .Arguments.Text,
            "<args><n>é&amp;</n></args>");
  EXPECT_EQ(read("<!DOCTYPE plan [<!ATTLIST function errno CDATA 'EIO'>]>" +
                 withArguments(""))
                .Functions.at(0)
                .Errno,
            EIO);
}

TEST_F(Plans, HaveLimits) {
  auto Nested = [](size_t Depth) {
    return withArguments(repeated("<a>", Depth) + repeated("</a>", Depth));
  };
  EXPECT_EQ(problem(Nested(29)), "");
  EXPECT_THAT(problem(Nested(30)), HasSubstr("32 deep"));
  EXPECT_THAT(problem(Sample + std::string(4 << 20, ' ')), HasSubstr("4 MB"));
  EXPECT_THAT(problem("<!DOCTYPE plan [<!ENTITY e '" + repeated("x", 10000) +
                      "'>]>" + withArguments(repeated("<n a='&e;'/>", 200))),
              HasSubstr("entities expand"));
  std::string Entities = "<!DOCTYPE plan [<!ENTITY e0 'text'>";
  for (int I = 0; I < 9; ++I)
    Entities += "<!ENTITY e" + std::to_string(I + 1) + " '" +
                repeated("&e" + std::to_string(I) + ";", 10) + "'>";
  EXPECT_THAT(problem(Entities + "]>" + withArguments("&e9;")),
              HasSubstr("entity reference loop"));
  EXPECT_THAT(
      problem("<!DOCTYPE plan [<!ENTITY e '&e;'>]>" + withArguments("&e;")),
      HasSubstr("entity reference loop"));
}

TEST_F(Plans, DamagedOnesAreReadOrRefusedWithALine) {
  std::mt19937 Random(1);
  for (int Round = 0; Round < 500; ++Round) {
    std::string Xml = Sample;
    Xml.replace(Random() % Xml.size(), Random() % 3, Random() % 3,
                static_cast<char>(Random()));
    if (std::string Message = problem(Xml); !Message.empty()) {
      EXPECT_THAT(Message, testing::ContainsRegex("^p:[1-9][0-9]*: .*; "));
    }
  }
}

TEST_F(Plans, ShortFormMakesTriggers) {
  Plan Made = planOf(
      " read , ONCE, percent = "
      "2.5,seed=7,in=a::f,at=a.c:3,after=1,min=8,call=2-4,errno=EWOULDBLOCK");
  std::vector<std::string> Classes;
  for (size_t Each : Made.Functions.at(0).Triggers)
    Classes.push_back(Made.Triggers.at(Each).Class);
  EXPECT_THAT(Classes, ElementsAre("CallNumberTrigger", "SizeTrigger",
                                   "TimerTrigger", "CallStackTrigger",
                                   "RandomTrigger", "SingleTrigger"));
  EXPECT_EQ(Made.Triggers[0].Arguments.Children.size(), 3U);
  EXPECT_EQ(Made.Functions[0].Errno, EAGAIN);
  EXPECT_TRUE(planOf("read").Triggers.empty());
  for (std::string Bad :
       {"", "call=1", "f,x", "f,call=0", "f,call=3-2", "f,call=1-10001",
        "f,seed=1", "f,percent=nan", "f,at=a.c", "f,once=1", "f,min=1,min=2",
        "f,short", "read,short,errno=EIO"})
    EXPECT_THAT(errorOf([&] { planOf(Bad); }),
                StartsWith("--fail " + Bad + ": "));
}

TEST_F(Plans, AnyShortFormAddsOneFunctionOrNothing) {
  const char *Pieces[] = {
      ",call=", ",at=", ",in=", ",once", ",retval=", ",percent=", "1",
      "9",      "-",    ":",    " ",     "<",        ","};
  std::mt19937 Random(2);
  for (int Round = 0; Round < 2000; ++Round) {
    std::string Text = "read";
    while (Random() % 6)
      Text += Pieces[Random() % std::size(Pieces)];
    Plan Made;
    std::string Message = errorOf([&] { addShortForm(Made, Text); });
    EXPECT_EQ(Made.Functions.size(), Message.empty() ? 1U : 0U);
    EXPECT_TRUE(Message.empty() ||
                startsWith(Message, "--fail " + Text + ": "));
  }
}

using Injection = std::tuple<std::string, uint64_t, uint64_t,
                             std::optional<int64_t>, std::optional<int>>;

static std::set<Injection> injectionsOf(const Plan &Made) {
  std::set<Injection> All;
  for (const PlanFunction &Rule : Made.Functions) {
    const auto &Given = Made.Triggers.at(Rule.Triggers.at(0)).Arguments;
    uint64_t Process = 0;
    for (const PlanElement &Each : Given.Children)
      if (Each.Name == "process")
        Process = *parseNumber(Each.Text, 16);
    for (const PlanElement &Each : Given.Children)
      if (Each.Name == "call")
        All.emplace(Rule.Name, Process, *parseNumber(Each.Text), Rule.Result,
                    Rule.Errno);
  }
  return All;
}

TEST_F(Plans, TheLogRepeatsItsInjections) {
  std::mt19937_64 Random(3);
  for (int Round = 0; Round < 100; ++Round) {
    Log Facts;
    Facts.Processes.resize(1 + Random() % 2);
    std::set<Injection> Wanted;
    for (ProcessLog &Process : Facts.Processes) {
      Process.Key = Random();
      for (uint64_t Number = 1; Random() % 5; Number += 1 + Random() % 2) {
        bool Full = Random() % 2;
        std::string Name = Random() % 4 ? "read" : "a<&\"b";
        Process.Logged.push_back(
            {{Number, 0, Full, INT64_MIN, Full, EIO}, {{}, Name}});
        Wanted.emplace(Name, Facts.Processes.size() > 1 ? Process.Key : 0,
                       Number, Full ? std::optional(INT64_MIN) : std::nullopt,
                       Full ? std::optional(EIO) : std::nullopt);
      }
    }
    EXPECT_EQ(injectionsOf(read(injectionsAsPlan(Facts))), Wanted);
    Plan Again;
    std::string Options = injectionsAsOptions(Facts).value_or("");
    for (std::string_view Word : split(Options, ' '))
      if (!Word.empty() && Word != "--fail")
        addShortForm(
            Again, std::string(Word[0] == '\'' ? split(Word, '\'')[1] : Word));
    EXPECT_EQ(injectionsOf(Again), Wanted);
  }
}

TEST_F(Plans, ALongLogIsCutShort) {
  Log Facts;
  Facts.Processes.resize(1);
  EXPECT_EQ(describeInjections(Facts),
            "overthrow: the plan injected nothing\n");
  EXPECT_FALSE(injectionsAsOptions(Facts));
  for (uint64_t Number = 3; Number < 2003; Number += 2)
    Facts.Processes[0].Logged.push_back(
        {{Number, 0, 1, -1, 1, EBADF}, {{}, "recv"}});
  EXPECT_THAT(
      describeInjections(Facts),
      AllOf(StartsWith(
                "overthrow: injected: recv, call 3, returns -1, errno EBADF\n"),
            HasSubstr("980 more")));
  EXPECT_FALSE(injectionsAsOptions(Facts));
}
