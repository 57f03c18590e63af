#include "wrapper/Launch.h"
#include "support/Text.h"

#include <stdexcept>

ot::Launch ot::parseLaunch(const Arguments &Given) {
  if (Given.empty() || Given.front() != "--ot-launch")
    return {{}, Given};
  auto Marker = std::find(Given.begin(), Given.end(), "--ot-compiler");
  if (Given.end() - Marker < 2)
    throw std::runtime_error("--ot-launch needs --ot-compiler and a clang");
  auto Launcher =
      std::find_if(Given.begin(), Marker, [](const std::string &Argument) {
        return !startsWith(Argument, "--ot-");
      });
  Launch Parsed = {{Launcher, Marker}, {Given.begin() + 1, Launcher}};
  Parsed.Compiler.push_back(Marker[1]);
  Parsed.Rest.insert(Parsed.Rest.end(), Marker + 2, Given.end());
  return Parsed;
}
