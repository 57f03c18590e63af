// overthrow-fuzz --target=NAME [LIBFUZZER'S OPTIONS] [CORPUS or INPUT...]
#include "Targets.h"

#include "report/Report.h"
#include "supervisor/MemoryFile.h"
#include "support/Error.h"

#include <cstdlib>
#include <filesystem>
#include <unistd.h>
#include <utility>

using namespace ot;

using Target = void (*)(const std::string &);

constexpr std::pair<const char *, Target> Targets[] = {
    {"options", fuzzOptions},
    {"fail", fuzzShortForm},
    {"plan", fuzzPlan},
    {"response-file", fuzzResponseFile},
    {"diff", fuzzDiff},
    {"replay", fuzzReplay},
    {"records", fuzzRecords},
    {"report", fuzzReport},
    {"suppressions", fuzzSuppressions}};

static Target Chosen;

void ot::require(bool Holds, const char *Promise) {
  if (Holds)
    return;
  fmt::print(stderr, "broken promise: {}\n", Promise);
  abort();
}

const std::string &ot::asFile(const std::string &Contents) {
  static MemoryFile File("input");
  require(ftruncate(File.descriptor(), 0) == 0 &&
              pwrite(File.descriptor(), Contents.data(), Contents.size(), 0) ==
                  static_cast<ssize_t>(Contents.size()),
          "the input can be stored");
  return File.path();
}

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" int LLVMFuzzerInitialize(const int *Count, char ***Arguments) {
  std::string Names;
  for (auto [Name, Run] : Targets) {
    if (*Count > 1 && (*Arguments)[1] == fmt::format("--target={}", Name))
      Chosen = Run;
    Names += fmt::format(" {}", Name);
  }
  if (Chosen)
    return 0;
  fmt::print(stderr, "begin with --target=NAME, one of:{}\n", Names);
  exit(ExitBadSetup);
}

extern "C" size_t LLVMFuzzerMutate(char *Bytes, size_t Size, size_t Room);

extern "C" size_t LLVMFuzzerCustomMutator(char *Bytes, size_t Size, size_t Room,
                                          unsigned Seed) {
  if (Chosen != fuzzRecords || Seed % 4 == 0)
    return LLVMFuzzerMutate(Bytes, Size, Room);
  return mutateRecords({Bytes, Size}, Seed).copy(Bytes, Room);
}

extern "C" int LLVMFuzzerTestOneInput(const char *Bytes, size_t Size) {
  try {
    Chosen({Bytes, Size});
  } catch (const std::filesystem::filesystem_error &Error) {
    require(false, Error.what());
  } catch (const std::runtime_error &Error) {
    require(*Error.what(), "an error names its cause");
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming)
