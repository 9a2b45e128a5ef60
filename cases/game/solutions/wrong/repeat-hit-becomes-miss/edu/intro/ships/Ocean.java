package edu.intro.ships;

import java.io.File;
import java.io.FileNotFoundException;
import java.util.Scanner;

class Ocean {
    enum Result { HIT, MISS, OUT_OF_BOUNDS, ALREADY_SHOT_THERE }

    int height, width;
    private final char[][] cells;

    Ocean(String file) { cells = this.parse(file); }

    private static void require(boolean ok, String problem) {
        if (!ok) throw new IllegalArgumentException(problem);
    }

    private char [] [] parse(String file) {
        require(file.endsWith(".txt"), "FILE DOES NOT END WITH .TXT");
        try (Scanner in = new Scanner(new File(file))) {
            String[] size = in.nextLine().split(",");
            height = Integer.parseInt(size[0]);
            width = Integer.parseInt(size[1].trim());
            char[][] grid = new char[height][];
            for (int r = 0; r < height; r++) {
                grid[r] = in.nextLine().toCharArray();
                require(grid[r].length == width, "COL MISMATCH");
            }
            boolean known = true, boat = false;
            for (int r = 0; r < height; r++) {
                for (int c = 0; c < width; c++) {
                    char cell = grid[r][c];
                    if (playable(r, c)) require(cell != '=', "BOUNDARY NOT ON EDGE");
                    else require(cell == '=', "MISSING BOUNDARY");
                    known &= "=*B".indexOf(cell) >= 0;
                    boat |= cell == 'B';
                }
            }
            require(known, "UNKNOWN SYMBOL");
            require(boat, "NO BOAT");
            return grid;
        } catch (FileNotFoundException e) {
            throw new IllegalArgumentException("FILE DOES NOT EXIST");
        }
    }

    private boolean playable(int r, int c) { return r > 0 && c > 0 && r < height - 1 && c < width - 1; }

    Result fire(int r, int c) {
        if (!playable(r, c)) return Result.OUT_OF_BOUNDS;
        boolean repeat = cells[r][c] == 'H' || cells[r][c] == '.';
        cells[r][c] = cells[r][c] == 'B' ? 'H' : '.';
        if (repeat) return Result.ALREADY_SHOT_THERE;
        return cells[r][c] == 'H' ? Result.HIT : Result.MISS;
    }

    int afloat() {
        int n = 0;
        for (char[] row : cells)
            for (char cell : row)
                if (cell == 'B') n++;
        return n;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (char[] row : cells) text.append(row).append('\n');
        return text.toString().replace('B', '*');
    }
}
