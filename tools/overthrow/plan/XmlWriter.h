// Writes indented XML, with its text escaped.
#ifndef OT_PLAN_XMLWRITER_H
#define OT_PLAN_XMLWRITER_H

#include "plan/Plan.h"

#include <libxml/xmlwriter.h>

#include <memory>

namespace ot {

class XmlWriter {
public:
  XmlWriter();

  void open(const std::string &Name);
  void attribute(const char *Name, const std::string &Value);
  void close();
  /// With its children, or else its text.
  void element(const PlanElement &Whole);
  std::string text();

private:
  std::unique_ptr<xmlBuffer, decltype(&xmlBufferFree)> Buffer;
  std::unique_ptr<xmlTextWriter, decltype(&xmlFreeTextWriter)> Writer;
};

} // namespace ot

#endif
