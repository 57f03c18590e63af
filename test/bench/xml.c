// A tour of libxml2's parsers, XPath and schemas. It checks every result and
// frees all that it gets. It prints nothing, as the library often goes on after
// a failure, so only faults of memory and hangs are on trial.
#include <libxml/HTMLparser.h>
#include <libxml/parser.h>
#include <libxml/valid.h>
#include <libxml/xmlreader.h>
#include <libxml/xmlschemas.h>
#include <libxml/xpath.h>
#include <libxml/xpathInternals.h>
#include <string.h>

static const char Shelf[] =
    "<?xml version='1.0' encoding='ISO-8859-1'?><!DOCTYPE shelf [<!ELEMENT "
    "shelf (book+,(note|x:tag)*)>"
    "<!ELEMENT book (#PCDATA|b)*><!ELEMENT b ANY><!ELEMENT note "
    "EMPTY><!ELEMENT x:tag EMPTY>"
    "<!ATTLIST shelf xmlns:x CDATA #IMPLIED><!ATTLIST book id ID #REQUIRED "
    "next IDREF #IMPLIED size (s|m) 's'>"
    "<!NOTATION png SYSTEM 'png'><!ENTITY % p '<!ENTITY who "
    "\"Ann\">'>%p;<!ENTITY bold '<b>&who;</b>'>]>"
    "<shelf xmlns:x='urn:x'><!--c--><?pi d?><book id='a' next='z'>One "
    "&bold;</book>"
    "<book id='z' size='m'><![CDATA[Two]]> "
    "&bold;&#233;</book><note/><x:tag/></shelf>";
static const char Page[] =
    "<!DOCTYPE html PUBLIC '-//W3C//DTD HTML 4.01//EN'><title>t</title><!--c-->"
    "<p class=a id='b'>x &amp; <a "
    "href='y?z=1'>y</a><ul><li>1<li>2</ul><script>a<b</script>";
static const char Schema[] =
    "<s:schema xmlns:s='http://www.w3.org/2001/XMLSchema'><s:element "
    "name='r'><s:complexType><s:sequence>"
    "<s:element name='i' maxOccurs='3'><s:simpleType><s:restriction "
    "base='s:string'><s:pattern value='[a-c]+|x{2}'/>"
    "</s:restriction></s:simpleType></s:element></s:sequence><s:attribute "
    "name='n' type='s:int'/></s:complexType>"
    "<s:unique name='u'><s:selector xpath='i'/><s:field "
    "xpath='.'/></s:unique></s:element></s:schema>";
static const char *const Queries[] = {
    "//book[@id='a']/b | //x:tag",
    "count(//*) + sum(//@size)",
    "concat(name(/*), substring(//book[2], 1, 2))",
    "id('a z')[last()]/preceding::node()",
    "//book = //b or translate(normalize-space(/), 'O', 'o') != ''",
    "//namespace::*",
    "(//book)[position() < 2]/ancestor-or-self::*"};

static void quiet(void *Data, const char *Format, ...) {
  (void)Data;
  (void)Format;
}

static xmlDocPtr parse(const char *Text, int Options) {
  return xmlReadMemory(Text, strlen(Text), "a.xml", NULL, Options);
}

static void save(xmlDocPtr Doc) {
  xmlChar *Text = NULL;
  int Size;
  xmlDocDumpFormatMemoryEnc(Doc, &Text, &Size, "UTF-16", 1);
  xmlFree(Text);
}

static void query(xmlDocPtr Doc) {
  xmlXPathContextPtr Context = xmlXPathNewContext(Doc);
  if (Context &&
      xmlXPathRegisterNs(Context, BAD_CAST "x", BAD_CAST "urn:x") == 0)
    for (size_t I = 0; I < sizeof Queries / sizeof *Queries; I++)
      xmlXPathFreeObject(xmlXPathEval(BAD_CAST Queries[I], Context));
  xmlXPathFreeContext(Context);
}

static void tree(void) {
  xmlDocPtr Doc =
      parse(Shelf, XML_PARSE_NOENT | XML_PARSE_DTDVALID | XML_PARSE_DTDATTR);
  if (!Doc)
    return;
  query(Doc);
  save(Doc);
  xmlFreeDoc(xmlCopyDoc(Doc, 1));
  xmlFreeDoc(Doc);
}

static void push(void) {
  xmlParserCtxtPtr Parser =
      xmlCreatePushParserCtxt(NULL, NULL, Shelf, 4, "a.xml");
  if (!Parser)
    return;
  xmlParseChunk(Parser, Shelf + 4, 200, 0);
  xmlParseChunk(Parser, Shelf + 204, strlen(Shelf) - 204, 1);
  xmlFreeDoc(Parser->myDoc);
  xmlFreeParserCtxt(Parser);
}

static void stream(void) {
  xmlTextReaderPtr Reader =
      xmlReaderForMemory(Shelf, strlen(Shelf), "a.xml", NULL, 0);
  while (Reader && xmlTextReaderRead(Reader) == 1)
    while (xmlTextReaderMoveToNextAttribute(Reader) == 1)
      xmlTextReaderConstValue(Reader);
  xmlFreeTextReader(Reader);
}

static void html(void) {
  xmlFreeDoc(htmlReadMemory(Page, strlen(Page), "a.html", NULL, 0));
}

static void validate(void) {
  xmlSchemaParserCtxtPtr Parser =
      xmlSchemaNewMemParserCtxt(Schema, strlen(Schema));
  xmlSchemaPtr Rules = Parser ? xmlSchemaParse(Parser) : NULL;
  xmlSchemaFreeParserCtxt(Parser);
  xmlSchemaValidCtxtPtr Validator = Rules ? xmlSchemaNewValidCtxt(Rules) : NULL;
  xmlDocPtr Doc =
      Validator ? parse("<r n='1'><i>ab</i><i>xx</i></r>", 0) : NULL;
  if (Doc)
    xmlSchemaValidateDoc(Validator, Doc);
  xmlFreeDoc(Doc);
  xmlSchemaFreeValidCtxt(Validator);
  xmlSchemaFree(Rules);
}

int main(void) {
  xmlSetGenericErrorFunc(NULL, quiet);
  xmlInitParser();
  tree();
  push();
  stream();
  html();
  validate();
  xmlCleanupParser();
  return 0;
}
