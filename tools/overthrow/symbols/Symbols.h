// Turns the runtime's addresses into stacks. For one thread at a time.
#ifndef OT_SYMBOLS_SYMBOLS_H
#define OT_SYMBOLS_SYMBOLS_H

#include "records/Log.h"
#include "supervisor/MemoryFile.h"
#include "symbols/LlvmSymbolizer.h"
#include "symbols/TestCode.h"

#include <set>
#include <unordered_map>

namespace ot {

class Symbols {
public:
  virtual ~Symbols() = default;
  /// Lets the symbolizer load while other work goes on.
  void prepare() { Lines.prepare(); }
  void addModules(const ModuleMap &More);
  bool knowsModuleOf(uint64_t Frame) const {
    return Modules.count(protocol::moduleOf(Frame));
  }

  /// Leaves out Overthrow's own frames. `Site` fills in for missing lines.
  Stack resolve(const std::vector<uint64_t> &Frames,
                std::string_view Site = {});
  /// Tests override it to give made-up stacks.
  virtual Stack resolve(const RawPlace &Where) {
    return resolve(Where.Frames, Where.Text);
  }

  /// The calls at one address, with those that were inlined there.
  const Stack &callsAt(uint64_t Address);

  /// With all the frames that lie outside the user's code, too.
  Stack resolveWhole(const std::vector<uint64_t> &Addresses);

  const TestCode &testCode() const { return Tests; }
  void setTestCode(TestCode Decided) {
    if (!(Decided == Tests))
      Cache.clear();
    Tests = std::move(Decided);
  }

  const ObjectFile &fileOf(const std::string &Path);
  /// Where the file, or the copy of it, can be read.
  const std::string &sourceOf(const std::string &Path) const;
  /// Keeps a copy of a program that is about to be removed.
  void preserve(const std::string &Path);

private:
  void readFlows(const std::string &Path);
  uint16_t flowsOf(const Frame &Call) const;

  TestCode Tests;
  ModuleMap Modules;
  std::map<std::string, MemoryFile> Copies;
  std::map<std::string, ObjectFile> Files;
  std::unordered_map<uint64_t, Stack> Cache;
  std::set<std::string> FlowsRead;
  std::unordered_map<uint64_t, uint16_t> Flows;
  LlvmSymbolizer Lines;
};

} // namespace ot

#endif
