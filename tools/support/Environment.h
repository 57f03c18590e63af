#ifndef OT_SUPPORT_ENVIRONMENT_H
#define OT_SUPPORT_ENVIRONMENT_H

#include <string>
#include <vector>

namespace ot {

/// The environment for a child process. It starts as a copy of our own.
class Environment {
public:
  Environment();
  explicit Environment(std::vector<std::string> Entries)
      : Entries(std::move(Entries)) {}

  /// Null if unset.
  const char *get(const std::string &Name) const;
  void set(const std::string &Name, const std::string &Value);
  void unset(const std::string &Name);
  const std::vector<std::string> &entries() const { return Entries; }

private:
  std::vector<std::string> Entries;
};

/// The form that exec takes. It points into the strings.
std::vector<char *> nullTerminated(const std::vector<std::string> &Strings);

} // namespace ot

#endif
