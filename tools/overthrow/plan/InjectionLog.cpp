#include "plan/InjectionLog.h"

#include "plan/Functions.h"
#include "plan/Plan.h"
#include "plan/XmlWriter.h"
#include "support/Shell.h"
#include "support/Text.h"

#include <fmt/format.h>

#include <set>
#include <tuple>

namespace ot {

constexpr size_t MaxLines = 20;
constexpr size_t MaxOptionsLength = 2000;

namespace {

/// Injections that agree in all of this can be repeated by one rule.
struct Group {
  std::string Function;
  /// Empty if the run had only one process.
  std::string Process;
  bool Short;
  std::optional<int64_t> Result, Errno;

  auto members() const {
    return std::tie(Function, Process, Short, Result, Errno);
  }
  bool operator<(const Group &Other) const {
    return members() < Other.members();
  }
};

} // namespace

static Group groupOf(const Log &Facts, const ProcessLog &Process,
                     const Recorded<protocol::LoggedFacts> &Each) {
  return {printable(Each.Where.Text),
          Facts.Processes.size() > 1 ? fmt::format("{:x}", Process.Key) : "",
          Each.IsShort != 0,
          Each.HasResult ? std::optional(Each.Result) : std::nullopt,
          Each.HasErrno ? std::optional(Each.Errno) : std::nullopt};
}

static std::map<Group, std::set<uint64_t>> callsByGroup(const Log &Facts) {
  std::map<Group, std::set<uint64_t>> Calls;
  for (const ProcessLog &Process : Facts.Processes)
    for (const auto &Each : Process.Logged)
      Calls[groupOf(Facts, Process, Each)].insert(Each.Number);
  return Calls;
}

static std::string describe(const Group &Kind, uint64_t Number) {
  std::string Line =
      fmt::format("overthrow: injected: {}, call {}", Kind.Function, Number);
  if (!Kind.Process.empty())
    Line += " of process " + Kind.Process;
  if (Kind.Short)
    Line += ", short";
  if (Kind.Result)
    Line += Kind.Short ? ", at most " + counted(*Kind.Result, "byte")
                       : fmt::format(", returns {}", *Kind.Result);
  if (Kind.Errno)
    Line += ", errno " + errnoName(*Kind.Errno);
  return Line + "\n";
}

std::string describeInjections(const Log &Facts) {
  std::string Lines;
  size_t Count = 0;
  for (const ProcessLog &Process : Facts.Processes)
    for (const auto &Each : Process.Logged)
      if (++Count <= MaxLines)
        Lines += describe(groupOf(Facts, Process, Each), Each.Number);
  if (Count > MaxLines)
    Lines += fmt::format("overthrow: injected: {} more (--log has all)\n",
                         Count - MaxLines);
  return Count ? Lines : "overthrow: the plan injected nothing\n";
}

static void writeRule(XmlWriter &Xml, const std::string &Id, const Group &Kind,
                      const char *Class, const PlanElement &Arguments) {
  Xml.open("trigger");
  Xml.attribute("id", Id);
  Xml.attribute("class", Class);
  Xml.element(Arguments);
  Xml.close();
  Xml.open("function");
  Xml.attribute("name", Kind.Function);
  if (Kind.Short)
    Xml.attribute("short", "true");
  if (Kind.Result)
    Xml.attribute("retval", std::to_string(*Kind.Result));
  if (Kind.Errno)
    Xml.attribute("errno", errnoName(*Kind.Errno));
  Xml.open("triggerx");
  Xml.attribute("ref", Id);
  Xml.close();
  Xml.close();
}

std::string injectionsAsPlan(const Log &Facts) {
  XmlWriter Xml;
  Xml.open("plan");
  size_t Rules = 0;
  for (const auto &[Kind, Numbers] : callsByGroup(Facts)) {
    PlanElement Arguments{"args"};
    if (!Kind.Process.empty())
      Arguments.Children.push_back({"process", Kind.Process});
    for (uint64_t Number : Numbers)
      Arguments.Children.push_back({"call", std::to_string(Number)});
    writeRule(Xml, fmt::format("calls{}", ++Rules), Kind, "CallNumberTrigger",
              Arguments);
  }
  // A plan needs a function, and every program intercepts this one.
  if (!Rules)
    writeRule(Xml, "never", {"malloc", "", false, {}, {}}, "NoneStrategy",
              {"args"});
  Xml.close();
  return Xml.text();
}

static std::string asRanges(const std::set<uint64_t> &Numbers) {
  std::string Keys;
  for (auto Next = Numbers.begin(); Next != Numbers.end();) {
    uint64_t First = *Next, Last = First;
    for (++Next; Next != Numbers.end() && *Next == Last + 1 &&
                 *Next - First < WidestCallRange;
         ++Next)
      ++Last;
    Keys += fmt::format(",call={}", First);
    if (Last != First)
      Keys += fmt::format("-{}", Last);
  }
  return Keys;
}

std::optional<std::string> injectionsAsOptions(const Log &Facts) {
  std::string Options;
  for (const auto &[Kind, Numbers] : callsByGroup(Facts)) {
    std::string Rule = Kind.Function + asRanges(Numbers);
    if (!Kind.Process.empty())
      Rule += ",process=" + Kind.Process;
    if (Kind.Short)
      Rule += ",short";
    if (Kind.Result)
      Rule += fmt::format(",retval={}", *Kind.Result);
    if (Kind.Errno)
      Rule += ",errno=" + errnoName(*Kind.Errno);
    Options += " --fail " + shellWord(Rule);
  }
  if (Options.empty() || Options.size() > MaxOptionsLength)
    return std::nullopt;
  return Options;
}

} // namespace ot
