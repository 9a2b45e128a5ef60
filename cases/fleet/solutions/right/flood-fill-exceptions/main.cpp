// Synthetic sample, right: exceptions and flood fill; names the last piece by board coordinate; reason on stderr; bottom row first
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>
using namespace std;

struct Piece {
    int row, col, size;
    bool oneRow, oneCol;
};

string cell[10][10];

void load(const string& name) {
    ifstream in(name);
    vector<string> lines;
    for (string s; getline(in, s);) lines.push_back(s);
    if (!in.is_open() || in.bad()) throw runtime_error("Board file could not be read.");
    if (lines.size() < 10) throw runtime_error("Board has too few rows.");
    if (lines.size() > 10) throw runtime_error("Board has too many rows.");
    for (int r = 9; r >= 0; r--) {
        for (string& s : cell[r]) s.clear();
        int c = 0;
        for (char ch : lines[r]) {
            if (ch != ',') cell[r][c] += ch;
            else if (++c == 10) throw runtime_error("Board has too many columns in row " + to_string(r + 1) + ".");
        }
        if (c < 9) throw runtime_error("Board has too few columns in row " + to_string(r + 1) + ".");
    }
    for (auto& row : cell)
        for (string& s : row)
            if (s.size() > 1 || s.find_first_not_of("abcds") != string::npos)
                throw runtime_error("Board has invalid entries.");
}

void flood(int r, int c, const string& ship, Piece& p) {
    if (r < 0 || r > 9 || c < 0 || c > 9 || cell[r][c] != ship) return;
    cell[r][c].clear();
    p.size++;
    if (r != p.row) p.oneRow = false;
    if (c != p.col) p.oneCol = false;
    for (int dr = -1; dr <= 1; dr++)
        for (int dc = -1; dc <= 1; dc++) flood(r + dr, c + dc, ship, p);
}

void verify(const string& ship, int length) {
    vector<Piece> pieces;
    for (int r = 0; r < 10; r++)
        for (int c = 0; c < 10; c++)
            if (cell[r][c] == ship) {
                pieces.push_back({r, c, 0, true, true});
                flood(r, c, ship, pieces.back());
            }
    if (pieces.empty()) throw runtime_error("Board has invalid entries.");
    Piece p = pieces.back();
    if (pieces.size() == 1 && p.size == length && (p.oneRow || p.oneCol)) return;
    throw runtime_error("Board has incorrect format on row " + to_string(p.row + 1) + " at column " +
                        to_string(p.col + 1) + " starting at " + char('A' + p.row) + to_string(p.col + 1) + ".");
}

int main() {
    string name;
    while (cout << "Board file name (for example board1.txt): " && cin >> name) {
        try {
            load(name);
            verify("a", 5);
            verify("b", 4);
            verify("c", 3);
            verify("s", 3);
            verify("d", 2);
            cout << "Board is valid." << endl;
            return 0;
        } catch (const runtime_error& e) {
            cout << "Board is invalid:" << endl;
            cerr << e.what() << endl;
        }
    }
}
