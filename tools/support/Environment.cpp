#include "support/Environment.h"

#include "support/System.h"
#include "support/Text.h"

#include <algorithm>

namespace ot {

Environment::Environment() {
  for (char **Entry = ownVariables(); *Entry; ++Entry)
    Entries.emplace_back(*Entry);
}

const char *Environment::get(const std::string &Name) const {
  for (const std::string &Entry : Entries)
    if (startsWith(Entry, Name + "="))
      return Entry.c_str() + Name.size() + 1;
  return nullptr;
}

void Environment::set(const std::string &Name, const std::string &Value) {
  unset(Name);
  Entries.push_back(Name + "=" + Value);
}

void Environment::unset(const std::string &Name) {
  Entries.erase(std::remove_if(Entries.begin(), Entries.end(),
                               [&](const std::string &Entry) {
                                 return startsWith(Entry, Name + "=");
                               }),
                Entries.end());
}

std::vector<char *> nullTerminated(const std::vector<std::string> &Strings) {
  std::vector<char *> Pointers;
  Pointers.reserve(Strings.size() + 1);
  for (const std::string &Each : Strings)
    Pointers.push_back(const_cast<char *>(Each.c_str()));
  Pointers.push_back(nullptr);
  return Pointers;
}

} // namespace ot
