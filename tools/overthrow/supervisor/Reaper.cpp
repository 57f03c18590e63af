#include "supervisor/Reaper.h"

#include "support/Error.h"
#include "support/Subprocess.h"
#include "support/System.h"

#include <cstring>

namespace ot {

Reaper::Reaper() {
  int Ends[2];
  if (!openSocketPair(Ends))
    failWithErrno("cannot make a socket");
  Socket = Descriptor(Ends[0]);
  Descriptor Theirs(Ends[1]);
  Pid = fork();
  if (Pid < 0)
    failWithErrno("cannot start a process");
  if (Pid == 0)
    serveAsReaper(Theirs.get());
}

Reaper::~Reaper() {
  Socket.reset();
  awaitChild(Pid);
}

void Reaper::start(const Launch &Command) {
  std::string Message(sizeof(Request), '\0');
  for (const auto *List : {&Command.Arguments, &Command.Variables})
    for (const std::string &Each : *List)
      Message.append(Each.c_str(), Each.size() + 1);
  Request Header{Request::Start};
  Header.Foreground = Command.Foreground;
  Header.LingerSeconds = Command.LingerSeconds;
  Header.ArgumentCount = Command.Arguments.size();
  Header.TextSize = Message.size() - sizeof Header;
  memcpy(Message.data(), &Header, sizeof Header);
  std::vector<int> Passed(Command.Streams.begin(), Command.Streams.end());
  if (Command.Watcher >= 0)
    Passed.push_back(Command.Watcher);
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
