int Py_BytesMain(int, char **);
int main(int Count, char **Words) { return Py_BytesMain(Count, Words); }
