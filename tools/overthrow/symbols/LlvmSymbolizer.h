#ifndef OT_SYMBOLS_LLVMSYMBOLIZER_H
#define OT_SYMBOLS_LLVMSYMBOLIZER_H

#include "support/Descriptor.h"
#include "support/ProcessTree.h"
#include "symbols/Frame.h"

#include <map>
#include <memory>

namespace ot {

/// An llvm-symbolizer process, which starts by the first look-up.
class LlvmSymbolizer {
public:
  /// With `Only`, it serves that one file.
  explicit LlvmSymbolizer(std::string Only = {}) : Only(std::move(Only)) {}
  LlvmSymbolizer(const LlvmSymbolizer &) = delete;
  LlvmSymbolizer &operator=(const LlvmSymbolizer &) = delete;
  ~LlvmSymbolizer();

  /// Starts it now, since it takes a while to load.
  void prepare();
  /// The calls at an address, with their functions and lines.
  Stack lookUp(const std::string &Module, uint64_t Offset);

private:
  void start(const char *Style);
  std::string readLine();
  void restorePaths(const std::string &Request, Stack &Calls);

  std::string Only;
  std::unique_ptr<LlvmSymbolizer> PlainText;
  /// For the files whose paths cannot be quoted.
  std::map<std::string, std::unique_ptr<LlvmSymbolizer>> Dedicated;
  ProcessId Pid = 0;
  Descriptor Requests, Replies;
  std::string Unread;
};

} // namespace ot

#endif
