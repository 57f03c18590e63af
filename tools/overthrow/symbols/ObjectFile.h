// An executable or a library, in the format of this system or, on Linux, in
// that of Windows.
#ifndef OT_SYMBOLS_OBJECTFILE_H
#define OT_SYMBOLS_OBJECTFILE_H

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace ot {

/// A file that cannot be read looks empty.
class ObjectFile {
public:
  explicit ObjectFile(const std::string &Path);
  ObjectFile(const ObjectFile &) = delete;
  ObjectFile &operator=(const ObjectFile &) = delete;
  ~ObjectFile();

  std::string_view section(std::string_view Name) const;
  /// The symbol of the function that holds the address; empty if it has none.
  std::string functionAt(uint64_t Address) const;

  /// What its debug information adds to the offsets in stacks.
  uint64_t base() const;

  bool hasAddressSanitizer() const;
  bool usesMusl() const;
  /// Whether it can load libraries, but they cannot reach its runtime.
  bool hidesHooks() const;
  /// Whether it is a stripped library with a private C++ library inside.
  bool hidesOperatorNew() const;

private:
  struct Contents;
  std::unique_ptr<Contents> Read;
};

} // namespace ot

#endif
