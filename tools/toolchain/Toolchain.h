// What the overthrow command uses of this folder.
#ifndef OVERTHROW_TOOLS_TOOLCHAIN_TOOLCHAIN_H
#define OVERTHROW_TOOLS_TOOLCHAIN_TOOLCHAIN_H

#include "toolchain/Flags.h"
#include "toolchain/Layout.h"
#include "toolchain/Programs.h"

#endif
