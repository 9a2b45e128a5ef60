// Synthetic sample, right: a long banner prompt; one heading, then every reason in reverse order
#include <algorithm>
#include <fstream>
#include <iostream>
#include <regex>
#include <string>
#include <vector>

using Strings = std::vector<std::string>;

Strings reasons(const std::string& path) {
    std::ifstream in{path};
    Strings lines, found;
    for (std::string s; std::getline(in, s);) lines.push_back(s);
    if (!in.is_open() || in.bad()) return {"Board file could not be read."};

    // One character a field, with every row padded to the same width.
    Strings rows;
    size_t width = 0;
    static const std::regex entry{"[abcds]"};
    for (const auto& line : lines) {
        std::string row, field;
        for (char ch : line + ',') {
            if (ch != ',') { field += ch; continue; }
            row += field.empty() ? '~' : field.size() == 1 && std::regex_match(field, entry) ? field[0] : '?';
            field.clear();
        }
        rows.push_back(row);
        width = std::max(width, row.size() + 1);
    }
    std::string flat;
    for (const auto& row : rows) flat += row + std::string(width - row.size(), '~');

    bool entries = flat.find('?') != std::string::npos;
    const std::pair<char, size_t> fleet[] = {{'a', 5}, {'b', 4}, {'c', 3}, {'d', 2}, {'s', 3}};
    for (auto [ship, length] : fleet) {
        size_t first = flat.find(ship);
        if (first == std::string::npos) { entries = true; continue; }
        size_t count = std::count(flat.begin(), flat.end(), ship), across = 0, down = 0;
        while (flat[first + across] == ship) across++;
        while (first + down * width < flat.size() && flat[first + down * width] == ship) down++;
        if (count != length || std::max(across, down) != length)
            found.push_back("Board has incorrect format on row " + std::to_string(first / width + 1) +
                            " at column starting at " + std::to_string(first % width + 1) + ".");
    }
    if (entries) found.push_back("Board has invalid entries.");
    for (size_t r = 0; r < rows.size(); r++)
        if (rows[r].size() != 10)
            found.push_back(std::string{"Board has too "} + (rows[r].size() > 10 ? "many" : "few") +
                            " columns in row " + std::to_string(r + 1) + ".");
    if (rows.size() != 10) found.push_back(rows.size() > 10 ? "Board has too many rows." : "Board has too few rows.");
    return found;
}

int main() {
    std::ios::sync_with_stdio(false);
    for (std::string path;;) {
        std::cout << "+--------------------------+\n"
                     "|  B A T T L E S H I P     |\n"
                     "+--------------------------+\n"
                     "Boards have 10 rows and 10 columns, such as\n"
                     "b,b,b,b,,c,,,a,\n"
                     "Board file to validate (invalid ones are refused)...\n\t";
        if (!(std::cin >> path)) return 0;
        auto found = reasons(path);
        if (found.empty()) break;
        std::cout << "Board is invalid: \n";
        for (const auto& why : found) std::cout << why << '\n';
    }
    std::cout << "Board is valid.\n";
}
