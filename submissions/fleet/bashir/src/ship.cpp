#include "ship.h"

bool Ship::wellFormed() const {
    if (static_cast<int>(cells.size()) != length) return false;
    bool across = true, down = true;
    for (int i = 1; i < length; i++) {
        if (cells[i].row != cells[0].row || cells[i].col != cells[0].col + i) across = false;
        if (cells[i].col != cells[0].col || cells[i].row != cells[0].row + i) down = false;
    }
    return across || down;
}
