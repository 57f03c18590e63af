// The wrappers' own flags, which start with --ot-.
#ifndef OVERTHROW_TOOLS_WRAPPER_OVERTHROWFLAGS_H
#define OVERTHROW_TOOLS_WRAPPER_OVERTHROWFLAGS_H

#include "overthrow/choices.h"
#include "toolchain/Flags.h"

namespace ot {

class OverthrowFlags {
public:
  /// Throws std::runtime_error if the flag is unknown or malformed.
  void parse(const std::string &Flag);

  __ot::FeatureSet features() const { return Chosen.features(); }
  bool needsClassNames() const;
  bool wantsAfl() const { return WantsAfl; }

  /// The clang arguments that pass these flags on to the plugin.
  Arguments forClang(const Arguments &SystemFolders) const;

private:
  __ot::Choices Chosen;
  Arguments ForPlugin;
  bool WantsAfl = false;
};

} // namespace ot

#endif
