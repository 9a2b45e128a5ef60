#include "masks.hpp"

#include <bitset>
#include <fstream>
#include <vector>

using Mask = std::bitset<100>;
using std::string;
using std::to_string;

static bool isPlacement(const Mask& ship, int length) {
    for (int lane = 0; lane < 10; lane++)
        for (int start = 0; start + length <= 10; start++) {
            Mask across, down;
            for (int i = start; i < start + length; i++) {
                across.set(lane * 10 + i);
                down.set(i * 10 + lane);
            }
            if (ship == across || ship == down) return true;
        }
    return false;
}

// The first cell of the ship's second piece, or of its only one.
static int culprit(const Mask& ship) {
    int first = 0;
    while (!ship[first]) first++;
    Mask rest = ship;
    std::vector<int> todo{first};
    while (!todo.empty()) {
        int at = todo.back();
        todo.pop_back();
        for (int r = at / 10 - 1; r <= at / 10 + 1; r++)
            for (int c = at % 10 - 1; c <= at % 10 + 1; c++)
                if (r >= 0 && r < 10 && c >= 0 && c < 10 && rest[r * 10 + c]) {
                    rest.reset(r * 10 + c);
                    todo.push_back(r * 10 + c);
                }
    }
    for (int i = 0; i < 100; i++)
        if (rest[i]) return i;
    return first;
}

std::optional<string> findFault(const char* name) {
    std::ifstream in(name);
    std::vector<string> lines;
    for (string s; getline(in, s);) lines.push_back(s);
    if (!in.is_open() || in.bad()) return "Board file could not be read.";
    if (lines.size() != 10) return lines.size() > 10 ? "Board has too many rows." : "Board has too few rows.";
    const string letters = "abcds";
    const int lengths[] = {5, 4, 3, 2, 3};
    Mask ships[5];
    bool junk = false;
    for (int r = 0; r < 10; r++) {
        int c = 0, width = 0;
        for (char ch : lines[r]) {
            if (ch == ',') c++, width = 0;
            else if (++width > 1 || letters.find(ch) == string::npos) junk = true;
            else if (c < 10) ships[letters.find(ch)].set(r * 10 + c);
        }
        if (c != 9) return string("Board has too ") + (c > 9 ? "many" : "few") + " columns in row " + to_string(r + 1) + ".";
    }
    for (const Mask& ship : ships)
        if (junk || ship.none()) return "Board has invalid entries.";
    for (int k = 0; k < 5; k++)
        if (!isPlacement(ships[k], lengths[k])) {
            int at = culprit(ships[k]);
            return "Board has incorrect format on row " + to_string(at / 10 + 1) + " at column starting at " +
                   to_string(at % 10 + 1) + ".";
        }
    return std::nullopt;
}
