#include "report/Formats.h"
#include "report/Wording.h"
#include "support/Shell.h"
#include "support/Text.h"
#include "xml/XmlBuilder.h"

namespace ot {
namespace {

class Suite {
public:
  Suite(const Report &Result, const std::string &Root)
      : Result(Result), Files(Root) {}

  std::string write() {
    std::vector<Listed> All = allFindings(Result);
    openCounted("testsuites", "Overthrow", All.size());
    openCounted("testsuite", "overthrow: " + shellCommand(Result.Command),
                All.size());
    completeness();
    for (const Listed &Each : All)
      finding(Each);
    Xml.open("system-out");
    Xml.content(wellFormed(writeSummary(Result, /*Colour=*/false)));
    Xml.close();
    Xml.close();
    Xml.close();
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + Xml.text();
  }

private:
  template <typename T> void set(const char *Name, const T &Value) {
    Xml.attribute(Name, wellFormed(fmt::format("{}", Value)));
  }

  void openCounted(const char *Element, const std::string &Name, size_t All) {
    Xml.open(Element);
    set("name", Name);
    set("tests", All + 1);
    set("failures", Result.Findings.size());
    set("errors", Result.Unjudged.empty() ? 0 : 1);
    set("skipped", All - Result.Findings.size());
    set("time", fmt::format("{:.3f}", Result.Seconds));
  }

  void problem(const char *Element, std::string_view Type,
               const std::string &Message, const std::string &Details) {
    Xml.open(Element);
    if (!Type.empty())
      set("type", Type);
    set("message", Message);
    Xml.content(wellFormed(Details));
    Xml.close();
  }

  /// Always there, as many readers reject a suite without a test.
  void completeness() {
    Xml.open("testcase");
    set("classname", "overthrow");
    set("name", "the sweep is complete");
    if (!Result.Unjudged.empty())
      problem("error", "incomplete", gapWords(Result)[0],
              incompleteWords(Result));
    Xml.close();
  }

  void finding(const Listed &Each) {
    const Finding &Found = Each.Found;
    const Frame *At = Files.anchor(Found);
    std::string_view Kind = kindName(Found.What);
    Xml.open("testcase");
    set("classname", fmt::format("overthrow.{}", Kind));
    set("name",
        fmt::format("{}{} ({})", Kind,
                    At && !At->Function.empty() ? " in " + At->Function : "",
                    Found.Id));
    if (At)
      set("file", Files.path(At->File));
    if (At && At->Line)
      set("line", At->Line);
    bool Fails = Each.Status == Standing::New;
    problem(Fails ? "failure" : "skipped", Fails ? Kind : "", Each.headline(),
            describeFinding(Found, Files));
    Xml.close();
  }

  const Report &Result;
  SourceTree Files;
  XmlBuilder Xml;
};

} // namespace

std::string writeJUnit(const Report &Result, const std::string &Root) {
  return Suite(Result, Root).write();
}

} // namespace ot
