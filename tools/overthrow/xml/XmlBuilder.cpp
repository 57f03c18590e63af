#include "xml/XmlBuilder.h"

#include "support/Error.h"

namespace ot {

static const xmlChar *toXml(const char *Text) {
  return reinterpret_cast<const xmlChar *>(Text);
}

static void check(int Status) {
  if (Status < 0)
    fail("there is no memory to write XML");
}

XmlBuilder::XmlBuilder()
    : Buffer(xmlBufferCreate(), xmlBufferFree),
      Writer(xmlNewTextWriterMemory(Buffer.get(), 0), xmlFreeTextWriter) {
  xmlBufferSetAllocationScheme(Buffer.get(), XML_BUFFER_ALLOC_DOUBLEIT);
  check(xmlTextWriterSetIndent(Writer.get(), 1));
}

void XmlBuilder::open(const std::string &Name) {
  check(xmlTextWriterStartElement(Writer.get(), toXml(Name.c_str())));
}

void XmlBuilder::attribute(const char *Name, const std::string &Value) {
  check(xmlTextWriterWriteAttribute(Writer.get(), toXml(Name),
                                    toXml(Value.c_str())));
}

void XmlBuilder::close() { check(xmlTextWriterEndElement(Writer.get())); }

void XmlBuilder::content(const std::string &Text) {
  check(xmlTextWriterWriteString(Writer.get(), toXml(Text.c_str())));
}

std::string XmlBuilder::text() {
  check(xmlTextWriterFlush(Writer.get()));
  return reinterpret_cast<const char *>(xmlBufferContent(Buffer.get()));
}

} // namespace ot
