// An XML file, read within limits and without loading any other.
#ifndef OT_PLAN_XMLFILE_H
#define OT_PLAN_XMLFILE_H

#include <libxml/tree.h>

#include <memory>
#include <string>

namespace ot {

using XmlDocument = std::unique_ptr<xmlDoc, decltype(&xmlFreeDoc)>;

/// Expands entities and applies default attributes. Fails with "FILE:LINE:
/// ...".
XmlDocument readXml(const std::string &Path);

/// The line on which an element starts. Other nodes get their parent's.
unsigned lineOf(const xmlNode *Node);

/// The element as XML, in UTF-8.
std::string serialize(xmlNode *Element);

inline std::string fromXml(const xmlChar *Text) {
  return Text ? reinterpret_cast<const char *>(Text) : "";
}

} // namespace ot

#endif
