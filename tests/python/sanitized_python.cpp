// Python, with the runtime of the sanitizers that a sanitized module needs.
#include <Python.h>

/// Python does not free all that it has before it ends.
extern "C" int __lsan_is_turned_off() { // NOLINT(bugprone-reserved-identifier)
    return 1;
}

int main(int argc, char** argv) {
    return Py_BytesMain(argc, argv);
}
