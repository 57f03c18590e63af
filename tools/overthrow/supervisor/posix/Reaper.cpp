#include "supervisor/Reaper.h"

#include "supervisor/posix/Messages.h"
#include "support/Error.h"
#include "support/ProcessTree.h"
#include "support/Subprocess.h"
#include "support/posix/Calls.h"

#include <cstring>

namespace ot {

struct Reaper::State {
  Descriptor Socket;
  /// The child is the reaper or, with an enclosure, its parent.
  pid_t Child = 0, Pid = 0;
};

Reaper::Reaper(const Enclosure &Around) : Own(std::make_unique<State>()) {
  int Ends[2];
  if (!openSocketPair(Ends))
    failWithErrno("cannot make a socket");
  Own->Socket = Descriptor(Ends[0]);
  Descriptor Theirs(Ends[1]);
  Own->Child = fork();
  if (Own->Child < 0)
    failWithErrno("cannot start a process");
  if (Own->Child == 0) {
    Around.Enclose ? Around.Enclose(Theirs.get())
                   : closePrivateDescriptors({Theirs.get()});
    if (Around.Prepare)
      Around.Prepare();
    Own->Pid = getpid();
    sendMessage(Theirs.get(), &Own->Pid, sizeof Own->Pid);
    serveAsReaper(Theirs.get());
  }
  Theirs.reset();
  readAll(Own->Socket.get(), &Own->Pid, sizeof Own->Pid);
}

Reaper::~Reaper() {
  Own->Socket.reset();
  awaitChild(Own->Child);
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

  if (!sendMessage(Own->Socket.get(), Message.data(), Message.size(), Passed))
    failWithErrno("cannot reach the process that starts the command");
}

void Reaper::signal(int Number) {
  Request Message{Request::Signal, Number};
  sendMessage(Own->Socket.get(), &Message, sizeof Message);
}

void Reaper::kill() {
  Request Message{Request::Kill};
  sendMessage(Own->Socket.get(), &Message, sizeof Message);
}

Termination Reaper::finish() {
  Termination Ended;
  if (!readAll(Own->Socket.get(), &Ended, sizeof Ended))
    fail("the process that looks after the command was killed");
  return Ended;
}

int Reaper::descriptor() const { return Own->Socket.get(); }
ProcessId Reaper::pid() const { return Own->Pid; }
std::vector<ProcessId> Reaper::processes() const {
  return descendantsOf(pid());
}

TreeSample Reaper::sample(ProcessId Top) {
  std::vector<pid_t> Family = descendantsOf(Top ? Top : pid());
  if (Top)
    Family.push_back(Top);
  return sampleProcesses(Family);
}

bool Reaper::control(Action What, ProcessId Only) {
  constexpr int Signals[] = {SIGKILL, SIGSTOP, SIGCONT};
  return signalDescendants(pid(), Signals[What], Only);
}

} // namespace ot
