#include "sandbox/Sandbox.h"

#include "supervisor/posix/Messages.h"
#include "support/Error.h"
#include "support/System.h"
#include "support/Text.h"
#include "support/posix/Calls.h"

#include <sys/mman.h>

namespace ot {

bool sendFrame(int Socket, Sandbox::Message What, const std::string &Text) {
  uint64_t Head[] = {static_cast<uint64_t>(What), Text.size()};
  std::string Frame =
      std::string(reinterpret_cast<char *>(Head), sizeof Head) + Text;
  return sendMessage(Socket, Frame.data(), Frame.size());
}

bool receiveFrame(int Socket, Sandbox::Message &What, std::string &Text) {
  uint64_t Head[2];
  if (!readAll(Socket, Head, sizeof Head))
    return false;
  What = static_cast<Sandbox::Message>(Head[0]);
  Text.resize(Head[1]);
  return readAll(Socket, Text.data(), Text.size());
}

Sandbox::Sandbox(SandboxConfig Config) : Config(std::move(Config)) {
  int Ends[2];
  void *Page = mmap(nullptr, 1, PROT_READ | PROT_WRITE,
                    MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (Page == MAP_FAILED || !openSocketPair(Ends))
    failWithErrno("cannot make a sandbox");
  HasEffects.reset(new (Page) std::atomic<bool>(),
                   [](void *Mapped) { munmap(Mapped, 1); });
  Socket = Descriptor(Ends[0]);
  OtherEnd = Descriptor(Ends[1]);
}

void Sandbox::enclose(int ReaperSocket) {
  serveAsSandbox(Config, OtherEnd.get(), ReaperSocket, *HasEffects);
}

void Sandbox::awaitStart() {
  OtherEnd.reset();
  Message What;
  std::string Greeting = "its process died";
  receiveFrame(Socket.get(), What, Greeting);
  if (!(Pid = parseNumber(Greeting).value_or(0)))
    fail<SandboxRefused>("{}", Greeting);
}

std::string Sandbox::pathOf(int Shared) const {
  return fmt::format("/proc/{}/fd/{}", Pid, Shared);
}

std::string Sandbox::ask(Message What, const std::string &Text) {
  std::lock_guard Guard(Mutex);
  std::string Reply;
  if (!sendFrame(Socket.get(), What, Text) ||
      !receiveFrame(Socket.get(), What, Reply))
    fail("the process that guards the files was killed; any that the command "
         "had changed are kept in a folder overthrow-undo-* in TMPDIR");
  return Reply;
}

Effects Sandbox::collect() {
  return *HasEffects ? decodeEffects(ask(Message::Collect)) : Effects();
}

void Sandbox::finish(Message How) {
  if (std::string Error = *HasEffects ? ask(How) : ""; !Error.empty())
    fail("{}", Error);
}

void Sandbox::writeOnDeath(const std::string &Path,
                           const std::string &Contents) {
  ask(Message::WriteOnDeath, Path + '\0' + Contents);
}

void Sandbox::dismiss() {
  sendFrame(Socket.get(), Message::Dismiss, "");
  Socket.reset();
}

} // namespace ot
