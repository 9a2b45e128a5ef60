// Synthetic sample, wrong: the board coordinate takes its letter from the column and its number from the row
#include <stdio.h>
#include <string.h>

#define BAD "Board is invalid: "

const char LETTERS[] = "abcds";
const int SIZES[] = {5, 4, 3, 2, 3};
char grid[10][10];

int check_ship(char letter, int size) {
    int count = 0, r0 = -1, c0 = -1, across = 0, down = 0;
    for (int r = 0; r < 10; r++)
        for (int c = 0; c < 10; c++)
            if (grid[r][c] == letter) {
                if (r0 < 0) { r0 = r; c0 = c; }
                count++;
            }
    if (count == 0) {
        printf(BAD "Board has invalid entries.\n");
        return 0;
    }
    while (c0 + across < 10 && grid[r0][c0 + across] == letter) across++;
    while (r0 + down < 10 && grid[r0 + down][c0] == letter) down++;
    if (count == size && (across == size || down == size)) return 1;
    printf(BAD "Board has incorrect format on row %d at column %d starting at %c%d.\n",
           r0 + 1, c0 + 1, 'A' + c0, r0 + 1);
    return 0;
}

int check_file(const char *name) {
    static char line[65536];
    int rows = 0, junk = 0, commas[10] = {0};
    FILE *f = fopen(name, "r");
    if (f == NULL) {
        printf(BAD "Board file could not be read.\n");
        return 0;
    }
    memset(grid, 0, sizeof grid);
    while (fgets(line, sizeof line, f)) {
        int col = 0;
        for (char *p = line; rows < 10 && *p && *p != '\n'; p++) {
            if (*p == ',') col++;
            else if (col >= 10) continue;
            else if (!strchr(LETTERS, *p) || grid[rows][col]) junk = 1;
            else grid[rows][col] = *p;
        }
        if (rows < 10) commas[rows] = col;
        rows++;
    }
    int failed = ferror(f);
    fclose(f);
    if (failed) {
        printf(BAD "Board file could not be read.\n");
        return 0;
    }
    if (rows != 10) {
        printf(BAD "Board has too %s rows.\n", rows > 10 ? "many" : "few");
        return 0;
    }
    for (int r = 0; r < 10; r++)
        if (commas[r] != 9) {
            printf(BAD "Board has too %s columns in row %d.\n", commas[r] > 9 ? "many" : "few", r + 1);
            return 0;
        }
    if (junk) {
        printf(BAD "Board has invalid entries.\n");
        return 0;
    }
    for (int k = 0; k < 5; k++)
        if (!check_ship(LETTERS[k], SIZES[k])) return 0;
    return 1;
}

int main(void) {
    char name[4096];
    do {
        printf("File name? ");
        if (scanf("%4095s", name) != 1) return 0;
    } while (!check_file(name));
    printf("Board is valid.\n");
    return 0;
}
