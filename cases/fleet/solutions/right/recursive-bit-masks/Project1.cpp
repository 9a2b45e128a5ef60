// Synthetic sample, right: several files, bit masks and recursion; prompts only on a retry; all on stderr; names the second piece
#include <iostream>

#include "masks.hpp"

void ask(bool again) {
    if (again) std::clog << "Another file, please: ";
    char name[4096];
    if (!std::cin.getline(name, sizeof name)) return;
    if (auto why = findFault(name)) {
        std::clog << "Board is invalid: " << *why << std::endl;
        ask(true);
        return;
    }
    std::clog << "Board is valid." << std::endl;
}

int main(int, char**) {
    ask(false);
}
