#include "plan/XmlFile.h"

#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>

#include <cstring>

namespace ot {

constexpr size_t MaxMegabytes = 4;
constexpr size_t MaxExpandedMegabytes = 1;
constexpr int MaxDepth = 32;
constexpr unsigned MaxAttributes = 256;

namespace {

/// Keeps the first error, since libxml2's callbacks cannot throw through C.
struct ParseState {
  /// The file's own parser. libxml2 makes others for the text of entities.
  xmlParserCtxt *Parser = nullptr;
  std::string Error = {};
  size_t ExpandedBytes = 0, DeclaredAttributes = 0;

  void addError(const std::string &Message) {
    int Line = Parser->inputNr ? Parser->inputTab[0]->line : 1;
    if (Error.empty())
      Error = fmt::format("{}: {}", Line, printable(Message));
  }
};

} // namespace

static thread_local ParseState State;

/// Records the line on which the tag starts. libxml2's own line is that of the
/// tag's end, and stops at 65535.
template <typename... Values>
static void startElement(void *Context, Values... All) {
  xmlSAX2StartElementNs(Context, All...);
  xmlParserCtxt *Parser = State.Parser;
  if (Context != Parser || !Parser->node)
    return;
  uintptr_t Line = Parser->input->line;
  for (const xmlChar *At = Parser->input->cur;
       At > Parser->input->base && *At != '<'; --At)
    Line -= *At == '\n';
  Parser->node->_private = reinterpret_cast<void *>(Line);
}

static xmlParserInput *refuseExternalEntity(const char *Name, const char *,
                                            xmlParserCtxt *) {
  State.addError(fmt::format("'{}' is an external entity, and those are never "
                             "loaded; put its text in the plan",
                             Name ? Name : ""));
  return nullptr;
}

/// libxml2 stops entities that nest, but not one large entity that thousands of
/// attributes repeat.
static xmlEntity *countExpansion(void *Context, const xmlChar *Name) {
  xmlEntity *Entity = xmlSAX2GetEntity(Context, Name);
  State.ExpandedBytes += Entity ? Entity->length : 0;
  if (State.ExpandedBytes <= MaxExpandedMegabytes << 20)
    return Entity;
  State.addError(
      fmt::format("entities expand to more than {} MB; write their text out",
                  MaxExpandedMegabytes));
  xmlStopParser(static_cast<xmlParserCtxt *>(Context));
  return nullptr;
}

template <typename... Values>
static void countDeclaration(void *Context, Values... All) {
  xmlSAX2AttributeDecl(Context, All...);
  if (++State.DeclaredAttributes <= MaxAttributes)
    return;
  State.addError(
      fmt::format("more than {} attributes are declared", MaxAttributes));
  xmlStopParser(static_cast<xmlParserCtxt *>(Context));
}

static void checkDepth(const xmlNode *Element, int Depth,
                       const std::string &Path) {
  if (Depth > MaxDepth)
    fail("{}:{}: elements are nested more than {} deep; is a closing tag "
         "missing?",
         Path, lineOf(Element), MaxDepth);
  for (const xmlNode *Each = Element->children; Each; Each = Each->next)
    if (Each->type == XML_ELEMENT_NODE)
      checkDepth(Each, Depth + 1, Path);
}

/// libxml2 compares each attribute with all before it, and calls nothing until
/// it has done so. No tag holds a '<', and each attribute has an '=' and a
/// quote.
static void checkAttributes(std::string_view Bytes, const std::string &Path) {
  // The zeros are those of UTF-16.
  constexpr std::string_view Spaces(" \t\r\n\0", 5);
  if (startsWith(Bytes, "\x4c\x6f\xa7\x94"))
    fail("{}:1: the plan is in EBCDIC; save it as UTF-8", Path);
  unsigned Line = 1, TagLine = 1, Count = 0;
  bool IsElement = false;
  for (size_t At = 0; At < Bytes.size(); ++At) {
    Line += Bytes[At] == '\n';
    if (Bytes[At] == '<') {
      TagLine = Line;
      Count = 0;
      IsElement = Bytes.substr(At + 1, 2).find_first_of("!?") == Bytes.npos;
    } else if (IsElement && Bytes[At] == '=' &&
               Bytes.substr(std::min(Bytes.find_first_not_of(Spaces, At + 1),
                                     Bytes.size()),
                            1)
                       .find_first_of("\"'") == 0 &&
               ++Count > MaxAttributes) {
      fail("{}:{}: an element has more than {} attributes", Path, TagLine,
           MaxAttributes);
    }
  }
}

static XmlDocument parse(const std::string &Bytes, const std::string &Path) {
  std::unique_ptr<xmlParserCtxt, decltype(&xmlFreeParserCtxt)> Parser(
      xmlNewParserCtxt(), xmlFreeParserCtxt);
  if (!Parser)
    fail("{}: there is no memory to read the plan", Path);
  State = {Parser.get()};
  Parser->sax->startElementNs = startElement;
  Parser->sax->getEntity = countExpansion;
  Parser->sax->attributeDecl = countDeclaration;
  Parser->sax->externalSubset = nullptr;
  xmlSetExternalEntityLoader(refuseExternalEntity);
  // Errors of encoding reach only the thread's handler, not the parser's.
  xmlSetStructuredErrorFunc(nullptr, [](void *, auto *Error) {
    if (Error->level >= XML_ERR_ERROR && Error->message)
      State.addError(fmt::format(
          "bad XML: {}; check the tags, quotes and encoding up to here",
          split(Error->message, '\n')[0]));
  });
  XmlDocument Document(xmlCtxtReadMemory(Parser.get(), Bytes.data(),
                                         Bytes.size(), nullptr, nullptr,
                                         XML_PARSE_NOENT | XML_PARSE_DTDATTR),
                       xmlFreeDoc);
  xmlSetStructuredErrorFunc(nullptr, nullptr);
  if (!State.Error.empty())
    fail("{}:{}", Path, State.Error);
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
  checkAttributes(*Bytes, Shown);
  XmlDocument Document = parse(*Bytes, Shown);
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
