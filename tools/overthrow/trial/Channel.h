// The tool's end of the channel that protocol.h describes.
#ifndef OT_TRIAL_CHANNEL_H
#define OT_TRIAL_CHANNEL_H

#include "records/Log.h"
#include "supervisor/SharedMemory.h"

namespace ot {

class Channel {
public:
  const MemoryFile &file() const { return Memory.file(); }
  const protocol::ChannelLayout *layout() const { return Shared; }
  /// Wipes what the last run left.
  void prepare(const protocol::RunConfig &Config);
  /// From that position among the records on.
  Log read(uint64_t From = 0) const;
  /// Lets a process of a suite start.
  void release(const protocol::LaunchFacts &Launch);
  void setTestFiles(const std::vector<uint32_t> &Hashes);
  void setKnownContexts(const std::vector<uint64_t> &Keys);
  /// What a trial wrote to the ring.
  std::string traceLog() const;

  /// The command opens it by the header's path.
  void setNotifyPath(const std::string &Path);
  void setPlan(const std::string &Packed);
  void setForkQueue(const std::vector<protocol::ForkPoint> &Points,
                    const std::vector<protocol::FailureSchedule> &Sequels);
  void readForkQueue(std::vector<protocol::ForkPoint> &Points);
  /// Takes a copy's records away, and lets the original go on.
  void answer(protocol::ForkReply Reply, bool NextIsPersistent);
  /// Makes this the channel of a snapshot of the other's original, and lets
  /// that go on. `Path` is the name by which it can open this one.
  void takeOver(Channel &Original, const std::string &Path,
                const std::string &NotifyPath);
  /// To the original or snapshot that waits.
  void reply(protocol::ForkReply Reply);
  protocol::Header &header() const { return *Shared; }

private:
  size_t usedSize() const;
  bool isOverwritten() const;

  SharedMemory Memory{"overthrow-channel", sizeof(protocol::ChannelLayout)};
  protocol::ChannelLayout *Shared =
      static_cast<protocol::ChannelLayout *>(Memory.start());
};

} // namespace ot

#endif
