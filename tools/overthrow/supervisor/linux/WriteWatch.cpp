// A seccomp filter holds each call that writes until a thread has noted it.
#include "supervisor/WriteWatch.h"

#include "supervisor/Messages.h"
#include "supervisor/linux/HeldCall.h"
#include "support/Error.h"
#include "support/System.h"

#include <poll.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <thread>

namespace ot {

constexpr size_t MaxEntries = 10000;

class WriteWatch::Observer {
public:
  Observer() {
    int Ends[2];
    if (!openSocketPair(Ends))
      failWithErrno("cannot make a socket");
    Ours = Descriptor(Ends[0]);
    Theirs = Descriptor(Ends[1]);
    Thread = std::thread([this] { observe(); });
  }
  ~Observer() { stop(); }

  void stop() {
    shutdown(Theirs.get(), SHUT_WR);
    if (Thread.joinable())
      Thread.join();
  }

  Descriptor Theirs;
  Writes Seen;

private:
  void observe() {
    char Byte;
    std::vector<Descriptor> Listener;
    if (!receiveMessage(Ours.get(), &Byte, 1, Listener) || Listener.empty())
      return;
    Seen.Known = true;
    for (;;) {
      pollfd Events[] = {{Listener[0].get(), POLLIN, 0},
                         {Ours.get(), POLLIN, 0}};
      if (poll(Events, 2, -1) < 0)
        continue;
      if (Events[1].revents || (Events[0].revents & POLLHUP))
        return;
      if (Events[0].revents & POLLIN)
        passOneCall(Listener[0].get());
    }
  }

  void passOneCall(int Listener) {
    seccomp_notif Held{};
    if (ioctl(Listener, SECCOMP_IOCTL_NOTIF_RECV, &Held) != 0)
      return;
    Writes Found = writesOf(Held);
    seccomp_notif_resp Answer{Held.id, 0, 0, SECCOMP_USER_NOTIF_FLAG_CONTINUE};
    while (ioctl(Listener, SECCOMP_IOCTL_NOTIF_SEND, &Answer) != 0)
      // The call was abandoned, so what was read may be stale.
      if (errno != EINTR)
        return;
    Seen.Known &= Found.Known;
    for (auto Set : {&Writes::Paths, &Writes::Addresses})
      for (const std::string &Each : Found.*Set)
        if ((Seen.*Set).size() < MaxEntries)
          (Seen.*Set).insert(Each);
    for (const std::string &Each : Found.Appended)
      if (Seen.Paths.count(Each))
        Seen.Appended.insert(Each);
  }

  Descriptor Ours;
  std::thread Thread;
};

WriteWatch::WriteWatch() : Watching(std::make_unique<Observer>()) {}
WriteWatch::~WriteWatch() = default;

int WriteWatch::descriptor() const { return Watching->Theirs.get(); }

Writes WriteWatch::finish() {
  Watching->stop();
  return Watching->Seen;
}

} // namespace ot
