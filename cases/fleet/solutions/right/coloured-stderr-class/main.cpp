// Synthetic sample, right: a class with colours, padding and errors on stderr; checks row by row; non-zero exit status
#include <array>
#include <fstream>
#include <iostream>
#include <string>

const std::string RED = "\033[1;31m", GREEN = "\033[32m", CYAN = "\033[38;5;45m", PLAIN = "\033[0m";

class Validator {
public:
    bool run(const std::string& path) { return read(path) && ships(); }

private:
    std::array<char, 100> sea{};

    bool fail(const std::string& why) {
        std::cerr << "\n" << RED << "Board is invalid: " << PLAIN << why << "  \n\n";
        return false;
    }

    bool read(const std::string& path) {
        std::ifstream in(path);
        if (!in) return fail("Board file could not be read.");
        sea.fill(0);
        int row = 0;
        for (std::string line; std::getline(in, line); row++) {
            if (row == 10) return fail("Board has too many rows.");
            int commas = 0;
            for (char ch : line) commas += ch == ',';
            if (commas > 9) return fail("Board has too many columns in row " + std::to_string(row + 1) + ".");
            if (commas < 9) return fail("Board has too few columns in row " + std::to_string(row + 1) + ".");
            int at = row * 10;
            for (char ch : line) {
                if (ch == ',') at++;
                else if (lengthOf(ch) == 0 || sea[at]) return fail("Board has invalid entries.");
                else sea[at] = ch;
            }
        }
        if (in.bad()) return fail("Board file could not be read.");
        if (row < 10) return fail("Board has too few rows.");
        return true;
    }

    static int lengthOf(char ship) {
        switch (ship) {
            case 'a': return 5;
            case 'b': return 4;
            case 'c': case 's': return 3;
            case 'd': return 2;
            default: return 0;
        }
    }

    bool lies(char ship, int first, int step) const {
        for (int i = 0; i < lengthOf(ship); i++) {
            int at = first + i * step;
            if (at >= 100 || sea[at] != ship) return false;
            if (step == 1 && at / 10 != first / 10) return false;
        }
        return true;
    }

    bool ships() {
        for (char ship : {'d', 's', 'c', 'b', 'a'}) {
            int first = -1, count = 0;
            for (int i = 0; i < 100; i++)
                if (sea[i] == ship) {
                    if (first == -1) first = i;
                    count++;
                }
            if (count == 0) return fail("Board has invalid entries.");
            if (count != lengthOf(ship) || !(lies(ship, first, 1) || lies(ship, first, 10)))
                return fail("Board has incorrect format on row " + std::to_string(first / 10 + 1) +
                            " at column starting at " + std::to_string(first % 10 + 1) + ".");
        }
        return true;
    }
};

int main() {
    Validator validator;
    std::string path;
    int failures = 0;
    while (true) {
        std::cerr << CYAN << "fleet> " << PLAIN;
        if (!std::getline(std::cin, path)) return 2;
        if (validator.run(path)) break;
        failures++;
    }
    std::cout << "\n" << GREEN << "Board is valid." << PLAIN << " \n\n";
    return failures > 0;
}
