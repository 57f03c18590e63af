#include "wrapper/Target.h"
#include "toolchain/Flags.h"
#include "wrapper/Text.h"

#include <sstream>
#include <stdexcept>

#ifdef __aarch64__
static constexpr std::string_view HostProcessor = "aarch64";
#else
static constexpr std::string_view HostProcessor = "x86_64";
#endif

static constexpr std::string_view HostLibc = ot::HostHasMusl ? "musl" : "gnu";

std::string ot::runtimeTarget(const std::string &Triple) {
  if (Triple.empty())
    return {};
  std::istringstream Parts(Triple);
  std::string Processor;
  std::getline(Parts, Processor, '-');
  if (isOneOf(Processor, {"amd64", "x86_64h"}))
    Processor = "x86_64";
  else if (Processor == "arm64")
    Processor = "aarch64";

  // The vendor may be anything, or missing. Without a libc clang takes glibc.
  bool IsLinux = false;
  std::string Libc = "gnu";
  for (std::string Part; std::getline(Parts, Part, '-');) {
    if (IsLinux && !isOneOf(Part, {"unknown", "elf"}))
      Libc = Part;
    IsLinux |= Part == "linux";
  }
  if (!IsLinux || !isOneOf(Processor, {"x86_64", "aarch64"}) ||
      !isOneOf(Libc, {"gnu", "musl"}))
    throw std::runtime_error("there is no runtime for the target '" + Triple +
                             "'; Overthrow links for x86_64 and aarch64, each "
                             "with -linux-gnu or -linux-musl");
  if (Processor == HostProcessor && Libc == HostLibc)
    return {};
  return Processor + "-linux-" + Libc;
}
