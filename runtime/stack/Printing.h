#ifndef OT_STACK_PRINTING_H
#define OT_STACK_PRINTING_H

#include "stack/Contexts.h"

namespace __ot {

/// "FUNCTION FILE:LINE:COLUMN", or the nearest caller's name for a call that
/// has no site.
class PlaceName {
public:
  explicit PlaceName(const Context &Origin);
  explicit PlaceName(ot_site Site) { describe(Site); }
  const char *text() const { return Text; }

private:
  void describe(ot_site Site);
  char Text[1024];
};

/// "FUNCTION (MODULE+OFFSET)", for a frame in the protocol's form.
void describeFrame(uint64_t Encoded, char *Text, size_t Room);

void printStack(Frame From);
void printStack(const Context &Origin);

} // namespace __ot

#endif
