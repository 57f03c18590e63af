#include "supervisor/NotifyPipe.h"

#include "supervisor/linux/DescriptorPath.h"

namespace ot {

NotifyPipe::NotifyPipe() {
  Pipe Ends;
  Reader = std::move(Ends.Reader);
  Writer = std::move(Ends.Writer);
  Path = pathOf(Writer.get());
}

NotifyPipe::~NotifyPipe() = default;

} // namespace ot
