#include "toolchain/Target.h"

#include "support/Error.h"
#include "support/Text.h"

using namespace ot;

#ifdef __aarch64__
static constexpr std::string_view HostProcessor = "aarch64";
#else
static constexpr std::string_view HostProcessor = "x86_64";
#endif

#if defined(__APPLE__)
static constexpr const char *HostSystem = "macos";
#elif defined(__GLIBC__)
static constexpr const char *HostSystem = "linux-gnu";
#else
static constexpr const char *HostSystem = "linux-musl";
#endif

/// The vendor may be anything, or missing. Without a libc clang takes glibc.
static std::string parseSystem(const std::vector<std::string_view> &Parts) {
  std::string System;
  for (std::string_view Part : Parts)
    if (startsWith(Part, "msvc") || (Part == "windows" && System.empty()))
      System = "windows-msvc";
    else if (!System.empty() && System != "macos" &&
             !isOneOf(Part, {"unknown", "elf"}))
      System = fmt::format("{}-{}", split(System, '-')[0], Part);
    else if (Part == "mingw32")
      System = "windows-gnu";
    else if (Part == "linux")
      System = "linux-gnu";
    else if (startsWith(Part, "macos") || startsWith(Part, "darwin"))
      System = "macos";
  return System;
}

std::string ot::runtimeTarget(const std::string &Triple) {
  if (Triple.empty())
    return {};
  std::vector<std::string_view> Parts = split(Triple, '-');
  std::string_view Processor = isOneOf(Parts[0], {"amd64", "x86_64h"})
                                   ? "x86_64"
                               : Parts[0] == "arm64" ? "aarch64"
                                                     : Parts[0];
  std::string System = parseSystem(Parts);
  std::string Name = fmt::format("{}-{}", Processor, System);
  if (!isOneOf(Name,
               {"x86_64-linux-gnu", "x86_64-linux-musl", "aarch64-linux-gnu",
                "aarch64-linux-musl", "aarch64-macos", "x86_64-windows-gnu",
                "x86_64-windows-msvc"}))
    fail("there is no runtime for the target '{}'; Overthrow links for x86_64 "
         "and aarch64, each with -linux-gnu or -linux-musl, and for "
         "aarch64-macos, x86_64-w64-windows-gnu and x86_64-pc-windows-msvc",
         Triple);
  return Processor == HostProcessor && System == HostSystem ? "" : Name;
}

bool ot::hasMicrosoftAbi(const std::string &Triple) {
  return parseSystem(split(Triple, '-')) == "windows-msvc";
}

std::string ot::systemOf(const std::string &Target) {
  return Target.empty() ? HostSystem : Target.substr(Target.find('-') + 1);
}
