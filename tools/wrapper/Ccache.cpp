#include "wrapper/Ccache.h"

#include "support/Files.h"
#include "toolchain/Layout.h"
#include "toolchain/Programs.h"
#include "wrapper/Exec.h"

#include <algorithm>
#include <iomanip>
#include <sstream>

static bool parentIsCcache() {
  return ot::fileName(ot::parentsExecutable()) == "ccache";
}

static std::string hashFile(const std::string &Path) {
  return std::to_string(
      std::hash<std::string>()(ot::readFile(Path).value_or("")));
}

static std::string defineString(const char *Macro, const std::string &Value) {
  std::ostringstream Flag;
  Flag << "-D" << Macro << '=' << std::quoted(Value);
  return Flag.str();
}

ot::Arguments ot::flagsForCcache(const Command &Parsed) {
  const Arguments &Args = Parsed.ForClang;
  if (!Parsed.CompilesCode ||
      std::find(Args.begin(), Args.end(), "-E") == Args.end() ||
      !parentIsCcache())
    return {};
  std::string Plugin = pluginPath();
  // The brackets tell ccache that the hash names no file.
  return {defineString("OVERTHROW_PLUGIN_PATH", Plugin),
          defineString("OVERTHROW_PLUGIN_HASH", "<" + hashFile(Plugin) + ">"),
          "-include", ccacheMarksPath()};
}
