#include "wrapper/Launch.h"

#include "support/Text.h"

#include <stdexcept>

ot::Launch ot::parseLaunch(const Arguments &Args) {
  if (Args.empty() || Args.front() != "--ot-launch")
    return {{}, Args};
  auto Marker = std::find(Args.begin(), Args.end(), "--ot-compiler");
  if (Args.end() - Marker < 2)
    throw std::runtime_error("--ot-launch needs --ot-compiler and a clang");
  auto Launcher =
      std::find_if(Args.begin(), Marker, [](const std::string &Argument) {
        return !startsWith(Argument, "--ot-");
      });
  Launch Parsed = {{Launcher, Marker}, {Args.begin() + 1, Launcher}};
  Parsed.Compiler.push_back(Marker[1]);
  Parsed.Rest.insert(Parsed.Rest.end(), Marker + 2, Args.end());
  return Parsed;
}
