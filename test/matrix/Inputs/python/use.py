import ctypes
import sys

if ctypes.CDLL(sys.argv[1]).work():
    raise MemoryError
