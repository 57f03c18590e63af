#include "plan/Plan.h"

#include "overthrow/runtime_abi.h"
#include "plan/Functions.h"
#include "plan/XmlFile.h"
#include "supervisor/ReadingInput.h"
#include "support/Error.h"
#include "support/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <fmt/ranges.h>
#include <map>

namespace ot {

constexpr unsigned MaxArgc = OT_MOST_ARGUMENTS;

using Names = std::vector<std::string_view>;
using Attributes = std::map<std::string, std::string>;

static std::string joinNames(const Names &Known) {
  return Known.empty() ? "none" : fmt::format("{}", fmt::join(Known, ", "));
}

/// The text of `First` and its later siblings, skipping child elements.
static std::string textOf(const xmlNode *First) {
  std::string Text;
  for (const xmlNode *Each = First; Each; Each = Each->next)
    if (Each->type == XML_TEXT_NODE || Each->type == XML_CDATA_SECTION_NODE)
      Text += fromXml(Each->content);
  return std::string(trim(Text));
}

static std::vector<xmlNode *> elementsIn(xmlNode *Parent) {
  std::vector<xmlNode *> All;
  for (xmlNode *Each = xmlFirstElementChild(Parent); Each;
       Each = xmlNextElementSibling(Each))
    All.push_back(Each);
  return All;
}

static PlanElement treeOf(xmlNode *Element) {
  PlanElement Tree{fromXml(Element->name), textOf(Element->children),
                   lineOf(Element)};
  for (xmlNode *Each : elementsIn(Element))
    Tree.Children.push_back(treeOf(Each));
  return Tree;
}

namespace {

class PlanReader {
public:
  explicit PlanReader(const std::string &Path) { Result.Path = Path; }

  Plan read(xmlNode *Root) {
    if (fromXml(Root->name) != "plan")
      fail("{}: the root element is <{}>; put the triggers and functions "
           "inside <plan>",
           where(Root), fromXml(Root->name));
    attributesOf(Root, {});
    std::vector<xmlNode *> All = childrenOf(Root, {"trigger", "function"});
    for (xmlNode *Each : All)
      if (fromXml(Each->name) == "trigger")
        readTrigger(Each);
    for (xmlNode *Each : All)
      if (fromXml(Each->name) == "function")
        readFunction(Each);
    if (Result.Functions.empty())
      fail("{}: the plan names no function; add one, as in <function "
           "name=\"read\" errno=\"EIO\"/>",
           where(Root));
    return std::move(Result);
  }

private:
  std::string where(const xmlNode *Node) const {
    return fmt::format("{}:{}", printable(Result.Path), lineOf(Node));
  }

  std::vector<xmlNode *> childrenOf(xmlNode *Parent, const Names &Known) const {
    std::vector<xmlNode *> All = elementsIn(Parent);
    for (const xmlNode *Each : All)
      if (!isOneOf(fromXml(Each->name), Known))
        fail("{}: <{}> has no place in <{}>; the elements it takes: {}",
             where(Each), fromXml(Each->name), fromXml(Parent->name),
             joinNames(Known));
    if (std::string Text = textOf(Parent->children); !Text.empty())
      fail("{}: <{}> holds the stray text '{:.40}'; remove it, or make it a "
           "comment",
           where(Parent), fromXml(Parent->name),
           printable(split(Text, '\n')[0]));
    return All;
  }

  Attributes attributesOf(const xmlNode *Element, const Names &Known) const {
    Attributes All;
    for (const xmlAttr *Each = Element->properties; Each; Each = Each->next) {
      std::string Name = (Each->ns ? fromXml(Each->ns->prefix) + ":" : "") +
                         fromXml(Each->name);
      if (!isOneOf(Name, Known))
        fail("{}: <{}> has no attribute '{}'; the attributes it takes: {}",
             where(Element), fromXml(Element->name), Name, joinNames(Known));
      All[Name] = textOf(Each->children);
    }
    return All;
  }

  std::string required(const xmlNode *Element, Attributes &Given,
                       const char *Name) const {
    if (Given[Name].empty())
      fail("{0}: <{1}> has no {2}; add {2}=\"...\"", where(Element),
           fromXml(Element->name), Name);
    return Given[Name];
  }

  bool flag(const xmlNode *Element, Attributes &Given, const char *Name) const {
    std::string Value = Given.count(Name) ? lowercase(Given[Name]) : "false";
    if (!isOneOf(Value, {"true", "yes", "1", "false", "no", "0"}))
      fail("{}: {} cannot be '{:.80}'; give true or false", where(Element),
           Name, printable(Given[Name]));
    return isOneOf(Value, {"true", "yes", "1"});
  }

  void readTrigger(xmlNode *Element) {
    Attributes Given = attributesOf(Element, {"id", "class"});
    std::string Id = required(Element, Given, "id");
    if (auto [Known, IsNew] =
            TriggerIndexes.emplace(Id, Result.Triggers.size());
        !IsNew)
      fail("{}: the id '{:.80}' is already used on line {}; rename one of them",
           where(Element), printable(Id), Result.Triggers[Known->second].Line);
    PlanTrigger Trigger{required(Element, Given, "class"),
                        {"args", "<args/>", lineOf(Element)},
                        lineOf(Element)};
    std::vector<xmlNode *> Arguments = childrenOf(Element, {"args"});
    if (Arguments.size() > 1)
      fail("{}: a trigger has one <args>; merge them", where(Arguments[1]));
    if (!Arguments.empty()) {
      Trigger.Arguments = treeOf(Arguments[0]);
      Trigger.Arguments.Text = serialize(Arguments[0]);
    }
    Result.Triggers.push_back(std::move(Trigger));
  }

  size_t readReference(xmlNode *Element) const {
    Attributes Given = attributesOf(Element, {"ref"});
    childrenOf(Element, {});
    std::string Id = required(Element, Given, "ref");
    auto Found = TriggerIndexes.find(Id);
    if (Found == TriggerIndexes.end())
      fail("{0}: no trigger has the id '{1:.80}'; check the spelling, or add "
           "<trigger id=\"{1:.80}\" class=\"...\"/>",
           where(Element), printable(Id));
    return Found->second;
  }

  void readFunction(xmlNode *Element) {
    // Calls are found by name, so the library that defines one does not matter.
    Attributes Given =
        attributesOf(Element, {"name", "alias", "retval", "errno", "argc",
                               "short", "calloriginal", "module", "lib"});
    std::string Where = where(Element);
    std::string Name = required(Element, Given, "name");
    PlanFunction Rule{plainName(
        Given.count("alias") ? required(Element, Given, "alias") : Name)};
    Rule.Line = lineOf(Element);
    if (flag(Element, Given, "calloriginal"))
      fail("{}: a failed call is never made as well; remove calloriginal, or "
           "use short=\"true\" for a partial read or write",
           Where);
    auto Has = [&](const char *Key) {
      return Given.count(Key) && lowercase(Given[Key]) != "unused";
    };
    if (Has("retval"))
      Rule.Result = readResult(Given["retval"], Where);
    if (Has("errno"))
      Rule.Errno = readErrno(Given["errno"], Where);
    if (Given.count("argc")) {
      std::optional<uint64_t> Count = parseUnsigned(Given["argc"]);
      if (!Count || *Count > MaxArgc)
        fail("{}: argc cannot be '{:.80}'; give a number from 0 to {}", Where,
             printable(Given["argc"]), MaxArgc);
      Rule.Argc = *Count;
    }
    Rule.Short = flag(Element, Given, "short");
    checkShort(Rule, Where);
    for (xmlNode *Each : childrenOf(Element, {"triggerx", "trigger"}))
      Rule.Triggers.push_back(readReference(Each));
    Result.Functions.push_back(std::move(Rule));
  }

  Plan Result;
  std::map<std::string, size_t> TriggerIndexes;
};

} // namespace

Plan readPlan(const std::string &Path) {
  ReadingInput Interruptible(Path);
  XmlDocument Document = readXml(Path);
  return PlanReader(Path).read(xmlDocGetRootElement(Document.get()));
}

} // namespace ot
