#include "console.h"

int main(int argc, char* argv[]) {
    return dltl::console::runConsole(argc, argv);
}
