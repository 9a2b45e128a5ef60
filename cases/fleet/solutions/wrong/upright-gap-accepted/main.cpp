// Synthetic sample, wrong: a ship in one column is not checked for gaps
#include <bits/stdc++.h>
using namespace std;

string check(string name) {
    ifstream in(name);
    vector<string> lines;
    for (string s; getline(in, s);) lines.push_back(s);
    if (!in.is_open() || in.bad()) return "file could not be read";
    if (lines.size() != 10) return lines.size() > 10 ? "has too many rows" : "has too few rows";
    map<string, vector<pair<int, int>>> at;
    for (int r = 1; r <= 10; r++) {
        stringstream ss(lines[r - 1] + ",");
        int c = 0;
        for (string f; getline(ss, f, ',');) at[f].push_back({r, ++c});
        if (c > 10) return "has too many columns in row " + to_string(r);
        if (c < 10) return "has too few columns in row " + to_string(r);
    }
    at.erase("");
    map<string, int> len = {{"a", 5}, {"b", 4}, {"c", 3}, {"d", 2}, {"s", 3}};
    for (auto& e : at)
        if (!len.count(e.first)) return "has invalid entries";
    if (at.size() != 5) return "has invalid entries";
    for (auto& [ship, v] : at) {
        int top = 99, left = 99, bottom = 0, right = 0, n = len[ship];
        for (auto [r, c] : v) {
            top = min(top, r), bottom = max(bottom, r);
            left = min(left, c), right = max(right, c);
        }
        int h = bottom - top + 1, w = right - left + 1;
        bool line = (h == 1 && w == n) || (w == 1 && h >= n);
        if (!line || (int)v.size() != n)
            return "has incorrect format on row " + to_string(v[0].first) + " at column starting at " + to_string(v[0].second);
    }
    return "";
}

int main() {
    for (string name; cout << "File: " && cin >> name;) {
        string why = check(name);
        if (why.empty()) {
            cout << "Board is valid.\n";
            break;
        }
        cout << "Board is invalid: Board " << why << ".\n";
    }
}
