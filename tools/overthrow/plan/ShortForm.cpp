#include "plan/Plan.h"

#include "plan/Functions.h"
#include "plan/XmlWriter.h"
#include "support/Error.h"
#include "support/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <fmt/ranges.h>
#include <set>

namespace ot {

constexpr std::string_view Keys[] = {"call", "process", "percent", "seed",
                                     "in",   "at",      "after",   "min",
                                     "once", "errno",   "retval",  "short"};

namespace {

class RuleReader {
public:
  explicit RuleReader(const std::string &Text)
      : Where("--fail " + printable(Text)) {
    std::vector<std::string_view> Parts = split(Text, ',');
    Rule.Name = plainName(trim(Parts[0]));
    if (Rule.Name.empty() || contains(Rule.Name, "="))
      fail("{}: begin with the function's name, as in read,call=3", Where);
    for (size_t I = 1; I < Parts.size(); ++I)
      if (!trim(Parts[I]).empty())
        readPart(Parts[I]);
    for (auto [Key, Needed] :
         {std::pair{"process", "call"}, {"seed", "percent"}})
      if (Seen.count(Key) && !Seen.count(Needed))
        fail("{0}: {1} has no use without {2}; add {2}=N", Where, Key, Needed);
    checkShort(Rule, Where);
  }

  void addTo(Plan &Into) {
    // Stateful triggers go last, so they see only calls that the others accept.
    addTrigger(Into, "CallNumberTrigger", Calls);
    addTrigger(Into, "SizeTrigger", Sizes);
    addTrigger(Into, "TimerTrigger", Times);
    addTrigger(Into, "CallStackTrigger", Frames);
    addTrigger(Into, "RandomTrigger", RandomArguments);
    if (Seen.count("once")) {
      Rule.Triggers.push_back(Into.Triggers.size());
      Into.Triggers.push_back({"SingleTrigger", {"args", "<args/>"}});
    }
    Into.Functions.push_back(Rule);
  }

private:
  using Elements = std::vector<PlanElement>;

  void addTrigger(Plan &Into, const char *Class, const Elements &Given) {
    if (Given.empty())
      return;
    PlanElement Arguments{"args", "", 0, Given};
    XmlWriter Xml;
    Xml.element(Arguments);
    Arguments.Text = Xml.text();
    Rule.Triggers.push_back(Into.Triggers.size());
    Into.Triggers.push_back({Class, std::move(Arguments)});
  }

  void readPart(std::string_view Part) {
    size_t Equals = Part.find('=');
    bool HasValue = Equals != std::string_view::npos;
    std::string Key = lowercase(trim(Part.substr(0, Equals)));
    std::string Value(HasValue ? trim(Part.substr(Equals + 1)) : "");
    if (std::find(std::begin(Keys), std::end(Keys), Key) == std::end(Keys))
      fail("{}: there is no key '{}'; use one of {}", Where, printable(Key),
           fmt::join(Keys, ", "));
    if (!Seen.insert(Key).second && Key != "call" && Key != "in" && Key != "at")
      fail("{}: {} is given twice; use another --fail for an alternative",
           Where, Key);
    bool IsFlag = Key == "once" || Key == "short";
    if (IsFlag && HasValue)
      fail("{}: {} takes no value; write it alone", Where, Key);
    if (!IsFlag && Value.empty())
      fail("{0}: {1} needs a value; write {1}=...", Where, Key);
    readValue(Key, Value);
  }

  void readValue(const std::string &Key, const std::string &Value) {
    if (Key == "call")
      readCalls(Value);
    else if (Key == "process")
      readProcess(Value);
    else if (Key == "percent")
      RandomArguments.push_back({Key, readDecimal(Key, Value, 100)});
    else if (Key == "seed")
      RandomArguments.push_back(
          {Key, std::to_string(readInteger(Key, Value, 0, UINT32_MAX))});
    else if (Key == "in")
      Frames.push_back({"frame", "", 0, {{"function", Value}}});
    else if (Key == "at")
      readLocation(Value);
    else if (Key == "after")
      Times.push_back({"wait", readDecimal(Key, Value, 1000000000)});
    else if (Key == "min")
      Sizes.push_back(
          {Key, std::to_string(readInteger(Key, Value, 0, INT64_MAX))});
    else if (Key == "errno")
      Rule.Errno = readErrno(Value, Where);
    else if (Key == "retval")
      Rule.Result = readResult(Value, Where);
    else if (Key == "short")
      Rule.Short = true;
  }

  uint64_t readInteger(std::string_view What, std::string_view Text,
                       uint64_t Min, uint64_t Max) const {
    std::optional<uint64_t> Number = parseUnsigned(trim(Text));
    if (!Number || *Number < Min || *Number > Max)
      fail("{}: {} cannot be '{}'; give a whole number from {} to {}", Where,
           What, printable(Text), Min, Max);
    return *Number;
  }

  std::string readDecimal(std::string_view What, const std::string &Text,
                          unsigned Max) const {
    char *End = nullptr;
    double Number = strtod(Text.c_str(), &End);
    if (*End || !(Number >= 0 && Number <= Max))
      fail("{}: {} cannot be '{}'; give a plain number from 0 to {}", Where,
           What, printable(Text), Max);
    return Text;
  }

  void readCalls(std::string_view Text) {
    size_t Dash = Text.find('-', 1);
    uint64_t First = readInteger("call", Text.substr(0, Dash), 1, INT64_MAX);
    uint64_t Last = Dash == std::string_view::npos
                        ? First
                        : readInteger("a range's end", Text.substr(Dash + 1),
                                      First, INT64_MAX);
    if (Last - First >= WidestCallRange)
      fail("{}: a range holds at most {} calls; split it, or use a plan with a "
           "PulseStrategy",
           Where, WidestCallRange);
    for (uint64_t Number = First; Number <= Last; ++Number)
      Calls.push_back({"call", std::to_string(Number)});
  }

  void readProcess(const std::string &Text) {
    std::optional<uint64_t> Key =
        parseUnsigned(startsWith(lowercase(Text), "0x") ? Text : "0x" + Text);
    if (!Key)
      fail("{}: process cannot be '{}'; give the hexadecimal key from a replay "
           "command",
           Where, printable(Text));
    Calls.push_back({"process", fmt::format("{:x}", *Key)});
  }

  void readLocation(std::string_view Text) {
    size_t Colon = Text.rfind(':');
    if (Colon == 0 || Colon == std::string_view::npos)
      fail("{}: at cannot be '{}'; give FILE:LINE", Where, printable(Text));
    Elements Location = {
        {"file", std::string(trim(Text.substr(0, Colon)))},
        {"line", std::to_string(readInteger("a line", Text.substr(Colon + 1), 1,
                                            INT32_MAX))}};
    Frames.push_back({"frame", "", 0, Location});
  }

  std::string Where;
  PlanFunction Rule;
  std::set<std::string> Seen;
  Elements Calls, Sizes, Times, Frames, RandomArguments;
};

} // namespace

void addShortForm(Plan &Into, const std::string &Text) {
  RuleReader(Text).addTo(Into);
}

} // namespace ot
