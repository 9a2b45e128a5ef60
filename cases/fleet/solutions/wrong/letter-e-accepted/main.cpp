// Synthetic sample, wrong: five ships are taken to mean the letters a to e, so a stray e passes
#include <fstream>
#include <iostream>
#include <map>
#include <set>
#include <string>
using namespace std;

int faults;

void report(string why) {
    cout << "Board is invalid: " << why << endl;
    faults++;
}

void inspect(string name) {
    ifstream file(name.c_str());
    map<char, int> length = {{'a', 5}, {'b', 4}, {'c', 3}, {'s', 3}, {'d', 2}};
    map<char, set<pair<int, int>>> where;
    bool badEntry = false;
    int row = 0;
    string line;
    while (getline(file, line)) {
        row++;
        int col = 0;
        size_t start = 0, end;
        do {
            end = line.find(',', start);
            string field = line.substr(start, end == string::npos ? end : end - start);
            col++;
            if (field.size() == 1 && length.count(field[0])) where[field[0]].insert({row, col});
            else if (!field.empty() && !(field.size() == 1 && field >= "a" && field <= "e")) badEntry = true;
            start = end + 1;
        } while (end != string::npos);
        if (col > 10) report("Board has too many columns in row " + to_string(row) + ".");
        if (col < 10) report("Board has too few columns in row " + to_string(row) + ".");
    }
    if (!file.is_open() || file.bad()) return report("Board file could not be read.");
    if (row > 10) report("Board has too many rows.");
    if (row < 10) report("Board has too few rows.");
    if (badEntry || where.size() < 5) report("Board has invalid entries.");
    for (auto& [ship, cells] : where) {
        auto [r, c] = *cells.begin();
        set<pair<int, int>> across, down;
        for (int i = 0; i < length[ship]; i++) {
            across.insert({r, c + i});
            down.insert({r + i, c});
        }
        if (cells != across && cells != down)
            report("Board has incorrect format on row " + to_string(r) + " at column starting at " + to_string(c) + ".");
    }
}

int main() {
    do {
        string name;
        cout << "Please enter the name of a file containing a valid board." << endl;
        cin >> name;
        faults = 0;
        inspect(name);
    } while (faults > 0);
    cout << "Board is valid." << endl;
}
