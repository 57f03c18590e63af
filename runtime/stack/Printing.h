#ifndef OT_STACK_PRINTING_H
#define OT_STACK_PRINTING_H

#include "stack/Contexts.h"

namespace __ot {

/// "FUNCTION FILE:LINE:COLUMN", or the nearest caller's name for a call that
/// has no site.
class PlaceName {
public:
  explicit PlaceName(const Context &Origin);
  const char *text() const { return Text; }

private:
  char Text[1024];
};

void printStack(Frame From);

} // namespace __ot

#endif
