#include "support/Subprocess.h"

#include "support/Descriptor.h"
#include "support/Text.h"

#include <future>

namespace ot {

Printed runHelper(const std::vector<std::string> &Command) {
  Pipe Out, Err;
  ProcessId Child =
      startHelper({Command, {NoStream, Out.Writer.get(), Err.Writer.get()}});
  Out.Writer.reset();
  Err.Writer.reset();
  auto Errors =
      std::async(std::launch::async, readUpTo, Err.Reader.get(), SIZE_MAX);
  std::string Output = readUpTo(Out.Reader.get(), SIZE_MAX).value_or("");
  std::string ErrorOutput = Errors.get().value_or("");
  return {awaitChild(Child) == 0, std::move(Output),
          printable(split(trim(ErrorOutput), '\n')[0])};
}

} // namespace ot
