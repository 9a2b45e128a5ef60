#include "board.h"

#include <fstream>
#include <sstream>

#include "ship.h"

bool Board::load(const std::string& path) {
    std::ifstream in(path);
    if (!in) return false;
    cells.clear();
    std::string line, field;
    while (std::getline(in, line)) {
        std::istringstream fields(line + ",");
        cells.emplace_back();
        while (std::getline(fields, field, ',')) cells.back().push_back(field);
    }
    return !in.bad();
}

std::string Board::problem() const {
    if (cells.size() > 10) return "Board has too many rows.";
    if (cells.size() < 10) return "Board has too few rows.";
    for (int r = 0; r < 10; r++) {
        std::string where = " columns in row " + std::to_string(r + 1) + ".";
        if (cells[r].size() > 10) return "Board has too many" + where;
        if (cells[r].size() < 10) return "Board has too few" + where;
    }
    Ship fleet[] = {{'a', 5, {}}, {'b', 4, {}}, {'c', 3, {}}, {'d', 2, {}}, {'s', 3, {}}};
    for (int r = 0; r < 10; r++)
        for (int c = 0; c < 10; c++) {
            bool known = cells[r][c].empty();
            for (Ship& ship : fleet)
                if (cells[r][c] == std::string(1, ship.letter)) {
                    ship.cells.push_back({r + 1, c + 1});
                    known = true;
                }
            if (!known) return "Board has invalid entries.";
        }
    for (const Ship& ship : fleet)
        if (ship.cells.empty()) return "Board has invalid entries.";
    for (const Ship& ship : fleet)
        if (!ship.wellFormed())
            return "Board has incorrect format on row " + std::to_string(ship.cells[0].row) +
                   " at column starting at " + std::to_string(ship.cells[0].col) + ".";
    return "";
}
