// Holding another process's calls takes privileges on macOS and a driver on
// Windows. So no sandbox is made, and none of its other members is ever called.
#include "sandbox/Sandbox.h"

#include <cstdlib>

namespace ot {

Sandbox::Sandbox(SandboxConfig) {
  throw SandboxRefused("only Linux can hold a program's system calls");
}

void Sandbox::enclose(int) { abort(); }
void Sandbox::awaitStart() { abort(); }
std::string Sandbox::pathOf(int) const { abort(); }
Effects Sandbox::collect() { abort(); }
void Sandbox::writeOnDeath(const std::string &, const std::string &) {
  abort();
}
void Sandbox::dismiss() { abort(); }
std::string Sandbox::ask(Message, const std::string &) { abort(); }
void Sandbox::finish(Message) { abort(); }

} // namespace ot
