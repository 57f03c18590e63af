// Symbols, where object formats differ.
#ifndef OT_PLATFORM_ALIASES_H
#define OT_PLATFORM_ALIASES_H

#ifdef __MACH__
#define OT_LINKER_NAME(Symbol) "_" Symbol
#define OT_WEAK_ALIAS(Declaration, Symbol, Target)                             \
  __asm__(".globl _" Symbol "\n.weak_definition _" Symbol "\n"                 \
          ".set _" Symbol ", _" #Target);
#else
#define OT_LINKER_NAME(Symbol) Symbol
#define OT_WEAK_ALIAS(Declaration, Symbol, Target)                             \
  extern "C" Declaration __attribute__((weak, alias(#Target)));
#endif

/// Chooses a C++ symbol's spelling.
#ifdef OT_MICROSOFT_ABI
#define OT_MANGLED(Itanium, Microsoft) Microsoft
#else
#define OT_MANGLED(Itanium, Microsoft) Itanium
#endif

/// How size_t is mangled.
#ifdef _WIN32
#define OT_SIZE "y"
#else
#define OT_SIZE "m"
#endif

#endif
