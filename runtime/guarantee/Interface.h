// The public interface of guarantees, as the runtime defines it.
#ifndef OT_GUARANTEE_INTERFACE_H
#define OT_GUARANTEE_INTERFACE_H

#define OT_GUARANTEE_API __attribute__((visibility("default")))

#include "overthrow/guarantee/abi.h"

#endif
