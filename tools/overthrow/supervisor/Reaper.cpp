#include "supervisor/Reaper.h"

#include "support/Error.h"
#include "support/ProcessTree.h"
#include "support/Subprocess.h"
#include "support/System.h"

#include <cstring>

namespace ot {

Reaper::Reaper(const Enclosure &Enclose) {
  int Ends[2];
  if (!openSocketPair(Ends))
    failWithErrno("cannot make a socket");
  Socket = Descriptor(Ends[0]);
  Descriptor Theirs(Ends[1]);
  Child = fork();
  if (Child < 0)
    failWithErrno("cannot start a process");
  if (Child == 0) {
    Enclose ? Enclose(Theirs.get()) : closePrivateDescriptors({Theirs.get()});
    Pid = getpid();
    sendMessage(Theirs.get(), &Pid, sizeof Pid);
    serveAsReaper(Theirs.get());
  }
  Theirs.reset();
  readAll(Socket.get(), &Pid, sizeof Pid);
}

Reaper::~Reaper() {
  Socket.reset();
  awaitChild(Child);
}

void Reaper::start(const Launch &Command) {
  std::string Message(sizeof(Request), '\0');
  for (const auto *List : {&Command.Arguments, &Command.Variables})
    for (const std::string &Each : *List)
      Message.append(Each.c_str(), Each.size() + 1);
  Request Header{Request::Start};
  Header.Foreground = Command.Foreground;
  Header.LingerSeconds = Command.LingerSeconds;
  Header.InheritedMark = Command.InheritedMark;
  Header.FixesAddresses = Command.FixesAddresses;
  Header.ArgumentCount = Command.Arguments.size();
  Header.TextSize = Message.size() - sizeof Header;
  memcpy(Message.data(), &Header, sizeof Header);
  std::vector<int> Passed(Command.Streams.begin(), Command.Streams.end());

  if (!sendMessage(Socket.get(), Message.data(), Message.size(), Passed))
    failWithErrno("cannot reach the process that starts the command");
}

void Reaper::signal(int Number) {
  Request Message{Request::Signal, Number};
  sendMessage(Socket.get(), &Message, sizeof Message);
}

void Reaper::kill() {
  Request Message{Request::Kill};
  sendMessage(Socket.get(), &Message, sizeof Message);
}

Termination Reaper::finish() {
  Termination Ended;
  if (!readAll(Socket.get(), &Ended, sizeof Ended))
    fail("the process that looks after the command was killed");
  return Ended;
}

} // namespace ot
