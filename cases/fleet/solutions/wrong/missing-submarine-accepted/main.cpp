// Synthetic sample, wrong: the loop that looks for missing ships stops before the submarine
#include <fstream>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

typedef vector<vector<string>> Board;
const string SHIPS[5] = {"a", "b", "c", "d", "s"};
const int LENGTHS[5] = {5, 4, 3, 2, 3};

vector<string> split(const string& line) {
    vector<string> fields(1);
    for (char ch : line) {
        if (ch == ',') fields.push_back("");
        else fields.back() += ch;
    }
    return fields;
}

bool goodEntry(const string& f) {
    return f == "" || f == "a" || f == "b" || f == "c" || f == "d" || f == "s";
}

int countCells(const Board& board, const string& ship) {
    int n = 0;
    for (const auto& row : board)
        for (const string& f : row)
            if (f == ship) n++;
    return n;
}

bool straight(const Board& board, int r, int c, int len) {
    bool across = c + len <= 10, down = r + len <= 10;
    for (int i = 1; i < len; i++) {
        if (across && board[r][c + i] != board[r][c]) across = false;
        if (down && board[r + i][c] != board[r][c]) down = false;
    }
    return across || down;
}

// Returns the reason, or "" for a valid board.
string check(const string& name) {
    ifstream in(name);
    Board board;
    string line;
    while (getline(in, line)) board.push_back(split(line));
    if (!in.is_open() || in.bad()) return "Board file could not be read.";
    if (board.size() > 10) return "Board has too many rows.";
    if (board.size() < 10) return "Board has too few rows.";
    for (int r = 0; r < 10; r++) {
        if (board[r].size() > 10) return "Board has too many columns in row " + to_string(r + 1) + ".";
        if (board[r].size() < 10) return "Board has too few columns in row " + to_string(r + 1) + ".";
    }
    for (int r = 0; r < 10; r++)
        for (int c = 0; c < 10; c++)
            if (!goodEntry(board[r][c])) return "Board has invalid entries.";
    for (int k = 0; k < 4; k++)
        if (countCells(board, SHIPS[k]) == 0) return "Board has invalid entries.";
    bool seen[5] = {};
    for (int r = 0; r < 10; r++)
        for (int c = 0; c < 10; c++)
            for (int k = 0; k < 5; k++) {
                if (board[r][c] != SHIPS[k] || seen[k]) continue;
                seen[k] = true;
                if (countCells(board, SHIPS[k]) != LENGTHS[k] || !straight(board, r, c, LENGTHS[k]))
                    return "Board has incorrect format on row " + to_string(r + 1) +
                           " at column starting at " + to_string(c + 1) + ".";
            }
    return "";
}

int main() {
    string name;
    while (true) {
        cout << "Enter a board file: ";
        if (!(cin >> name)) return 0;
        string reason = check(name);
        if (reason == "") break;
        cout << "Board is invalid: " << reason << endl;
    }
    cout << "Board is valid." << endl;
    return 0;
}
