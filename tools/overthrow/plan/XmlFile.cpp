#include "plan/XmlFile.h"

#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>

#include <cstring>
#include <set>

namespace ot {

constexpr size_t MaxMegabytes = 4;
constexpr size_t MaxExpandedMegabytes = 1;
constexpr int MaxDepth = 32;

namespace {

/// What the parser's callbacks share. They cannot throw through C.
struct Reading {
  xmlParserCtxt *Outermost;
  std::set<std::string> ExternalEntities = {};
  size_t Expanded = 0;
  std::string Problem = {};
  int ProblemLine = 0;

  int line() const {
    return Outermost->inputNr ? Outermost->inputTab[0]->line : 1;
  }
  void note(std::string Found) {
    if (!Problem.empty())
      return;
    Problem = std::move(Found);
    ProblemLine = line();
  }
};

} // namespace

static xmlParserCtxt *parserOf(void *Context) {
  return static_cast<xmlParserCtxt *>(Context);
}

static Reading &stateOf(void *Context) {
  return *static_cast<Reading *>(parserOf(Context)->_private);
}

static void refuse(void *Context, std::string Problem) {
  stateOf(Context).note(std::move(Problem));
  parserOf(Context)->wellFormed = 0;
  xmlStopParser(parserOf(Context));
}

static std::string tooDeep() {
  return fmt::format(
      "elements are nested more than {} deep; is a closing tag missing?",
      MaxDepth);
}

/// libxml2's own line is that of the tag's end, and stops at 65535.
static void recordLine(void *Context) {
  xmlParserCtxt *Parser = parserOf(Context);
  if (Parser != stateOf(Context).Outermost || !Parser->node)
    return;
  uintptr_t Line = Parser->input->line;
  for (const xmlChar *At = Parser->input->cur;
       At > Parser->input->base && *At != '<'; --At)
    Line -= *At == '\n';
  Parser->node->_private = reinterpret_cast<void *>(Line);
}

template <typename... Values>
static void startElement(void *Context, Values... All) {
  if (parserOf(Context)->nodeNr >= MaxDepth)
    return refuse(Context, tooDeep());
  xmlSAX2StartElementNs(Context, All...);
  recordLine(Context);
}

/// The parser never learns of an external entity, so it cannot load one.
static void declareEntity(void *Context, const xmlChar *Name, int Type,
                          const xmlChar *, const xmlChar *, xmlChar *Content) {
  if (Type == XML_INTERNAL_GENERAL_ENTITY)
    xmlSAX2EntityDecl(Context, Name, Type, nullptr, nullptr, Content);
  else if (Type != XML_INTERNAL_PARAMETER_ENTITY)
    stateOf(Context).ExternalEntities.insert(fromXml(Name));
}

/// Counts an entity's text, and that of the entities in it, against the limit.
static bool canExpand(Reading &State, const xmlEntity *Entity, int Depth = 0) {
  if (!Entity)
    return true;
  std::string Text = fromXml(Entity->content);
  State.Expanded += Text.size();
  if (State.Expanded > MaxExpandedMegabytes << 20 || Depth == MaxDepth)
    return false;
  std::vector<std::string_view> Parts = split(Text, '&');
  for (size_t I = 1; I < Parts.size(); ++I) {
    std::string Name(Parts[I].substr(0, Parts[I].find(';')));
    if (!canExpand(
            State,
            xmlGetDocEntity(Entity->doc,
                            reinterpret_cast<const xmlChar *>(Name.c_str())),
            Depth + 1))
      return false;
  }
  return true;
}

static xmlEntity *findEntity(void *Context, const xmlChar *Name) {
  Reading &State = stateOf(Context);
  xmlEntity *Found = xmlGetDocEntity(State.Outermost->myDoc, Name);
  if (!Found && State.ExternalEntities.count(fromXml(Name)))
    refuse(Context, fmt::format("&{}; is an external entity, and those are "
                                "never loaded; put its text in the plan",
                                fromXml(Name)));
  else if (!Found)
    refuse(Context,
           fmt::format(
               "&{}; is not defined in this file; write &amp; for an ampersand",
               fromXml(Name)));
  else if (!canExpand(State, Found))
    refuse(Context, fmt::format("entities expand to more than {} MB or {} "
                                "deep; write their text out",
                                MaxExpandedMegabytes, MaxDepth));
  return State.Problem.empty() ? Found : nullptr;
}

static xmlEntity *refuseParameterEntity(void *Context, const xmlChar *Name) {
  refuse(Context, fmt::format("%{}; is a parameter entity, and those are never "
                              "loaded; put its text in the plan",
                              fromXml(Name)));
  return nullptr;
}

static void declareAttribute(void *Context, const xmlChar *,
                             const xmlChar *Name, int, int,
                             const xmlChar *Default, xmlEnumeration *Choices) {
  xmlFreeEnumeration(Choices);
  if (Default)
    refuse(Context,
           fmt::format(
               "a DTD's defaults are not applied; write '{}' on each element",
               fromXml(Name)));
}

static void checkDepth(const xmlNode *Element, int Depth,
                       const std::string &Path) {
  if (Depth > MaxDepth)
    fail("{}:{}: {}", Path, lineOf(Element), tooDeep());
  for (const xmlNode *Each = Element->children; Each; Each = Each->next)
    if (Each->type == XML_ELEMENT_NODE)
      checkDepth(Each, Depth + 1, Path);
}

static XmlDocument parse(const std::string &Bytes, const std::string &Path) {
  std::unique_ptr<xmlParserCtxt, decltype(&xmlFreeParserCtxt)> Parser(
      xmlNewParserCtxt(), xmlFreeParserCtxt);
  if (!Parser)
    fail("{}: there is no memory to read the plan", Path);
  Reading State{Parser.get()};
  Parser->_private = &State;
  xmlSAXHandler &On = *Parser->sax;
  On.startElementNs = startElement;
  On.entityDecl = declareEntity;
  On.getEntity = findEntity;
  On.getParameterEntity = refuseParameterEntity;
  On.attributeDecl = declareAttribute;
  On.externalSubset = nullptr;
  On.resolveEntity = nullptr;
  On.unparsedEntityDecl = nullptr;
  // The thread's handler, since errors of encoding name no parser.
  xmlSetStructuredErrorFunc(&State, [](void *Shared, auto *Error) {
    if (Error->level >= XML_ERR_ERROR && Error->message)
      static_cast<Reading *>(Shared)->note(fmt::format(
          "bad XML: {}; check the tags, quotes and encoding up to here",
          split(Error->message, '\n')[0]));
  });
  XmlDocument Document(xmlCtxtReadMemory(Parser.get(), Bytes.data(),
                                         Bytes.size(), nullptr, nullptr,
                                         XML_PARSE_NONET | XML_PARSE_NOENT),
                       xmlFreeDoc);
  xmlSetStructuredErrorFunc(nullptr, nullptr);
  if (!State.Problem.empty())
    fail("{}:{}: {}", Path, State.ProblemLine, printable(State.Problem));
  if (!Document || !xmlDocGetRootElement(Document.get()))
    fail("{}:1: this is not XML; a plan begins with <plan>", Path);
  return Document;
}

XmlDocument readXml(const std::string &Path) {
  std::optional<std::string> Bytes = readFile(Path, MaxMegabytes << 20);
  int Error = errno;
  std::string Shown = printable(Path);
  if (!Bytes && Error == EFBIG)
    fail("{}:1: the plan is larger than {} MB; make it smaller", Shown,
         MaxMegabytes);
  if (!Bytes)
    fail("{}:1: cannot read the plan: {}; check the path", Shown,
         strerror(Error));
  if (trim(*Bytes).empty())
    fail("{}:1: the file is empty; a plan begins with <plan>", Shown);
  XmlDocument Document = parse(*Bytes, Shown);
  // Entities can nest elements more deeply than the parser saw.
  checkDepth(xmlDocGetRootElement(Document.get()), 1, Shown);
  return Document;
}

unsigned lineOf(const xmlNode *Node) {
  for (; Node; Node = Node->parent)
    if (Node->_private)
      return reinterpret_cast<uintptr_t>(Node->_private);
  return 1;
}

std::string serialize(xmlNode *Element) {
  // A copy declares the namespaces that the original inherits.
  std::unique_ptr<xmlNode, decltype(&xmlFreeNode)> Copy(
      xmlDocCopyNode(Element, Element->doc, 1), xmlFreeNode);
  std::unique_ptr<xmlBuffer, decltype(&xmlBufferFree)> Buffer(xmlBufferCreate(),
                                                              xmlBufferFree);
  if (xmlNodeDump(Buffer.get(), Element->doc, Copy.get(), 0, 0) < 0)
    fail("there is no memory to read the plan");
  return fromXml(xmlBufferContent(Buffer.get()));
}

} // namespace ot
