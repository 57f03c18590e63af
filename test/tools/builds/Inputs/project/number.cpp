extern "C" int *make_number() { return new int(7); }
