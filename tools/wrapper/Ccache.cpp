#include "wrapper/Ccache.h"
#include "toolchain/Layout.h"
#include "toolchain/Toolchain.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <sstream>
#include <unistd.h>

static bool parentIsCcache() {
  std::error_code Ignored;
  std::string Link = "/proc/" + std::to_string(getppid()) + "/exe";
  return std::filesystem::read_symlink(Link, Ignored).filename() == "ccache";
}

static std::string hashFile(const std::string &Path) {
  std::ostringstream Contents;
  Contents << std::ifstream(Path, std::ios::binary).rdbuf();
  return std::to_string(std::hash<std::string>()(Contents.str()));
}

static std::string defineString(const char *Macro, const std::string &Value) {
  std::ostringstream Flag;
  Flag << "-D" << Macro << '=' << std::quoted(Value);
  return Flag.str();
}

ot::Arguments ot::flagsForCcache(const Command &Parsed) {
  const Arguments &Given = Parsed.ForClang;
  if (!Parsed.CompilesCode ||
      std::find(Given.begin(), Given.end(), "-E") == Given.end() ||
      !parentIsCcache())
    return {};
  std::string Plugin = pluginPath();
  // The brackets tell ccache that the hash names no file.
  return {defineString("OVERTHROW_PLUGIN_PATH", Plugin),
          defineString("OVERTHROW_PLUGIN_HASH", "<" + hashFile(Plugin) + ">"),
          "-include", ccacheMarksPath()};
}
