// A libFuzzer harness, whose input's first byte chooses the parser.
#include "options/Options.h"
#include "records/Log.h"
#include "report/Suppressions.h"
#include "supervisor/MemoryFile.h"
#include "support/Git.h"
#include "trial/PointName.h"

#include <cassert>

static void suppress(const std::string &Text) {
  static ot::MemoryFile File("suppressions");
  if (ftruncate(File.descriptor(), 0) ||
      pwrite(File.descriptor(), Text.data(), Text.size(), 0) < 0)
    abort();
  ot::Report Result;
  Result.Findings.emplace_back().Fault.Frames = {
      {"a::f", "src/a.c", 1, 1, "m"}};
  try {
    ot::Suppressions Excuses;
    Excuses.load(File.path());
    Excuses.apply(Result);
  } catch (const std::runtime_error &) {
  }
  assert(Result.Findings.size() + Result.Suppressed.size() == 1);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  if (!Size)
    return 0;
  std::string Text(Data + 1, Data + Size);
  switch (Data[0] % 5) {
  case 0:
    assert(__ot::parseOptions(Text.c_str(), [](const char *, const char *) {})
                   .StackDepth -
               1 <
           256);
    break;
  case 1:
    suppress(Text);
    break;
  case 2:
    ot::parseRecords(Text);
    break;
  case 3:
    if (auto Point = ot::parsePointName(Text))
      assert(ot::parsePointName(ot::pointName(*Point))->Occurrence ==
             Point->Occurrence);
    break;
  default:
    ot::parseDiff(Text);
  }
  return 0;
}
