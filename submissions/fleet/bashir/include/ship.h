#ifndef SHIP_H
#define SHIP_H

#include <vector>

struct Cell {
    int row, col;
};

struct Ship {
    char letter;
    int length;
    std::vector<Cell> cells;  // in reading order
    bool wellFormed() const;
};

#endif
