// Synthetic sample: right; several files, reason on the next line, a prompt that changes on a retry
#include <iostream>
#include <string>

#include "board.h"

int main() {
    std::cout << "=== Battleship ===\nWhich file holds your fleet?\n> ";
    std::string path;
    for (int attempt = 2; std::getline(std::cin, path); attempt++) {
        Board board;
        std::string reason = board.load(path) ? board.problem() : "Board file could not be read.";
        if (reason.empty()) {
            std::cout << "Board is valid.\n";
            break;
        }
        std::cout << "Board is invalid: \n" << reason << "\n";
        std::cout << "\nLet's try again (attempt " << attempt << ").\nName another file:\n> ";
    }
    return 0;
}
