// Synthetic sample, wrong: the width of a last row with no final newline is never checked
#include <cstdio>
#include <cstdlib>
#include <cstring>

struct Tally { int count, row, col, across, down; };
const char *NAMES = "abcds";
const int SIZES[] = {5, 4, 3, 2, 3};

// Writes the reason into why; returns true if there is one.
bool scan(const char *name, char *why) {
    FILE *f = fopen(name, "rb");
    if (!f) return sprintf(why, "file could not be read");
    Tally t[5] = {};
    int row = 1, col = 1, width = 0, oddRow = 0, oddCols = 0, last = '\n';
    bool junk = false;
    for (;;) {
        int ch = fgetc(f);
        if (ch == EOF && last == '\n') break;
        if (ch == EOF) { row++; break; }
        last = ch;
        if (ch == '\n') {
            if (col != 10 && !oddRow) { oddRow = row; oddCols = col; }
            row++, col = 1, width = 0;
        } else if (ch == ',') {
            col++, width = 0;
        } else if (++width > 1 || !ch || !strchr(NAMES, ch)) {
            junk = true;
        } else {
            Tally &s = t[strchr(NAMES, ch) - NAMES];
            if (s.count == 0) { s.row = row; s.col = col; }
            s.across += row == s.row && col == s.col + s.count;
            s.down += col == s.col && row == s.row + s.count;
            s.count++;
        }
    }
    bool failed = ferror(f);
    fclose(f);
    if (failed) return sprintf(why, "file could not be read");
    for (Tally &s : t) junk |= s.count == 0;
    if (junk) return sprintf(why, "has invalid entries");
    if (oddRow) return sprintf(why, "has too %s columns in row %d", oddCols > 10 ? "many" : "few", oddRow);
    if (row != 11) return sprintf(why, "has too %s rows", row > 11 ? "many" : "few");
    for (int k = 4; k >= 0; k--)
        if (t[k].count != SIZES[k] || (t[k].across != SIZES[k] && t[k].down != SIZES[k]))
            return sprintf(why, "has incorrect format on row %d at column starting at %d", t[k].row, t[k].col);
    return false;
}

int main() {
    char name[4096], why[100];
    for (int attempt = 1;; attempt++) {
        printf("[%d] ?", attempt);
        int n = 0, ch;
        while ((ch = getchar()) != '\n') {
            if (ch == EOF) exit(1);
            if (n < 4095) name[n++] = ch;
        }
        name[n] = 0;
        if (!scan(name, why)) break;
        printf("Board is invalid: Board %s.\n", why);
    }
    printf("Board is valid.");
    exit(1);
}
