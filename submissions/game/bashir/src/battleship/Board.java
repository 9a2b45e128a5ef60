package battleship;

class Board {
    private final char[][] grid;

    Board(char[][] grid) { this.grid = grid; }

    int rows() { return grid.length; }

    int cols() { return grid[0].length; }

    boolean inside(int r, int c) { return r > 0 && c > 0 && r < rows() - 1 && c < cols() - 1; }

    boolean wasShot(int r, int c) { return grid[r][c] == 'H' || grid[r][c] == '.'; }

    boolean shoot(int r, int c) {
        grid[r][c] = grid[r][c] == 'B' ? 'H' : '.';
        return grid[r][c] == 'H';
    }

    int boats() {
        int n = 0;
        for (char[] row : grid)
            for (char cell : row)
                if (cell == 'B') n++;
        return n;
    }

    void print() {
        System.out.println("Map:");
        for (char[] row : grid) {
            for (char cell : row) System.out.print(cell == 'B' ? '*' : cell);
            System.out.println();
        }
    }
}
