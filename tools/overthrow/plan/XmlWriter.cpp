#include "plan/XmlWriter.h"

#include "plan/XmlFile.h"
#include "support/Error.h"

namespace ot {

static const xmlChar *toXml(const char *Text) {
  return reinterpret_cast<const xmlChar *>(Text);
}

static void check(int Status) {
  if (Status < 0)
    fail("there is no memory to write a plan");
}

XmlWriter::XmlWriter()
    : Buffer(xmlBufferCreate(), xmlBufferFree),
      Writer(xmlNewTextWriterMemory(Buffer.get(), 0), xmlFreeTextWriter) {
  xmlBufferSetAllocationScheme(Buffer.get(), XML_BUFFER_ALLOC_DOUBLEIT);
  check(xmlTextWriterSetIndent(Writer.get(), 1));
}

void XmlWriter::open(const std::string &Name) {
  check(xmlTextWriterStartElement(Writer.get(), toXml(Name.c_str())));
}

void XmlWriter::attribute(const char *Name, const std::string &Value) {
  check(xmlTextWriterWriteAttribute(Writer.get(), toXml(Name),
                                    toXml(Value.c_str())));
}

void XmlWriter::close() { check(xmlTextWriterEndElement(Writer.get())); }

void XmlWriter::element(const PlanElement &Whole) {
  open(Whole.Name);
  for (const PlanElement &Child : Whole.Children)
    element(Child);
  if (Whole.Children.empty() && !Whole.Text.empty())
    check(xmlTextWriterWriteString(Writer.get(), toXml(Whole.Text.c_str())));
  close();
}

std::string XmlWriter::text() {
  check(xmlTextWriterFlush(Writer.get()));
  return fromXml(xmlBufferContent(Buffer.get()));
}

} // namespace ot
