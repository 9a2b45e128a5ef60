#ifndef BOARD_H
#define BOARD_H

#include <string>
#include <vector>

class Board {
public:
    bool load(const std::string& path);
    // The first thing wrong with the board, or "" if there is none.
    std::string problem() const;

private:
    std::vector<std::vector<std::string>> cells;
};

#endif
