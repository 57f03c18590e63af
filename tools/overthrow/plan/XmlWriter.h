#ifndef OT_PLAN_XMLWRITER_H
#define OT_PLAN_XMLWRITER_H

#include "plan/Plan.h"
#include "xml/XmlBuilder.h"

namespace ot {

/// Writes a plan as XML.
class XmlWriter : public XmlBuilder {
public:
  /// With its children, or else its text.
  void element(const PlanElement &Whole);
};

} // namespace ot

#endif
