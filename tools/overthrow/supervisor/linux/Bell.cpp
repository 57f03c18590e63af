#include "supervisor/Bell.h"

#include "supervisor/linux/DescriptorPath.h"

namespace ot {

Bell::Bell() {
  Pipe Ends;
  Reader = std::move(Ends.Reader);
  Writer = std::move(Ends.Writer);
  Path = pathOf(Writer.get());
}

Bell::~Bell() = default;

} // namespace ot
