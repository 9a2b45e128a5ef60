package battleship;

import java.io.BufferedReader;
import java.io.FileReader;
import java.io.IOException;

class MapReader {
    static char[][] read(String name) throws MapException {
        if (!name.endsWith(".txt")) throw new MapException("FILE DOES NOT END WITH .TXT");
        char[][] grid;
        try (BufferedReader in = new BufferedReader(new FileReader(name))) {
            String[] header = in.readLine().split(",");
            grid = new char[Integer.parseInt(header[0].trim())][];
            for (int r = 0; r < grid.length; r++) {
                grid[r] = in.readLine().toCharArray();
                if (grid[r].length != Integer.parseInt(header[1].trim())) throw new MapException("COL MISMATCH");
            }
        } catch (IOException e) {
            throw new MapException("FILE DOES NOT EXIST");
        }
        Board board = new Board(grid);
        for (int r = 0; r < board.rows(); r++)
            for (int c = 0; c < board.cols(); c++)
                if (board.inside(r, c) == (grid[r][c] == '='))
                    throw new MapException(board.inside(r, c) ? "BOUNDARY NOT ON EDGE" : "MISSING BOUNDARY");
        for (char[] row : grid)
            for (char cell : row)
                if ("=*B".indexOf(cell) < 0) throw new MapException("UNKNOWN SYMBOL");
        if (board.boats() == 0) throw new MapException("NO BOAT");
        return grid;
    }
}
