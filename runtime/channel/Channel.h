// The runtime's end of the channel to `overthrow`. Appending takes no lock and
// makes no system call, so any thread or signal handler may do it.
#ifndef OT_CHANNEL_CHANNEL_H
#define OT_CHANNEL_CHANNEL_H

#include "overthrow/protocol.h"
#include "platform/Machine.h"

#include <type_traits>

namespace __ot {

struct Module;

/// Returns whether there is a supervisor. The rest needs one.
bool openChannel();
bool hasChannel();
protocol::ChannelLayout &channel();
inline const protocol::RunConfig &runConfig() { return channel().Config; }

/// Names this process, the same in every run of the command.
uint64_t processKey();
/// False in a child of vfork or clone, which the runtime knows nothing of.
bool isAnnouncedProcess();
void announceProcess();
void nameNextChild();
void announceChild();
/// Modules in recorded stacks are announced by themselves.
void announceModule(Module &Loaded);

/// A stack in the protocol's form, and the site of its innermost call.
struct Place {
  const uintptr_t *Frames = nullptr;
  unsigned Depth = 0;
  const char *Text = nullptr;
  /// Zero for text that ends in a null.
  size_t TextSize = 0;
};

/// Returns the facts' place in the channel, or null if it is full.
void *appendBytes(protocol::RecordType Type, const void *Facts, size_t Size,
                  const Place &Where);

template <typename Facts>
Facts *appendRecord(const Facts &Fixed, const Place &Where = {}) {
  return static_cast<Facts *>(appendBytes(
      Facts::Type, &Fixed, std::is_empty_v<Facts> ? 0 : sizeof Fixed, Where));
}

} // namespace __ot

#endif
