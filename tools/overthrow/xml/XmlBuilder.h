// Writes indented XML, with its text escaped.
#ifndef OT_XML_XMLBUILDER_H
#define OT_XML_XMLBUILDER_H

#include <libxml/xmlwriter.h>

#include <memory>
#include <string>

namespace ot {

class XmlBuilder {
public:
  XmlBuilder();

  void open(const std::string &Name);
  void attribute(const char *Name, const std::string &Value);
  void content(const std::string &Text);
  void close();
  std::string text();

private:
  std::unique_ptr<xmlBuffer, decltype(&xmlBufferFree)> Buffer;
  std::unique_ptr<xmlTextWriter, decltype(&xmlFreeTextWriter)> Writer;
};

} // namespace ot

#endif
