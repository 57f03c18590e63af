#include "plan/XmlWriter.h"

namespace ot {

void XmlWriter::element(const PlanElement &Whole) {
  open(Whole.Name);
  for (const PlanElement &Child : Whole.Children)
    element(Child);
  if (Whole.Children.empty() && !Whole.Text.empty())
    content(Whole.Text);
  close();
}

} // namespace ot
