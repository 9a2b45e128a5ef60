// Synthetic sample, right: a state machine, buffered output with blank lines and trailing spaces, a bare map before the verdict and the shots line after
import java.io.*;
import java.util.*;

public class Machine {
    enum State { SHOW, ASK, FIRE, OVER }

    static final PrintWriter OUT = new PrintWriter(new BufferedOutputStream(System.out));

    static void emit(String text) { OUT.print("\n" + text + "  \n"); }

    static void stopIf(boolean bad, String why) {
        if (!bad) return;
        OUT.print("ERROR - " + why);
        OUT.close();
        System.exit(-1);
    }

    static class Loader {
        int boats;

        protected final synchronized char /* row */ [] /* column */ []
        load(final String path) throws IOException {
            stopIf(!path.endsWith(".txt"), "FILE DOES NOT END WITH .TXT");
            stopIf(!new File(path).exists(), "FILE DOES NOT EXIST");
            String[] lines = java.nio.file.Files.readString(new File(path).toPath()).split("\n");
            int rows = Integer.parseInt(lines[0].split(",")[0]);
            int cols = Integer.parseInt(lines[0].split(",")[1].trim());
            char[][] grid = new char[rows][];
            int gaps = 0, strays = 0, unknown = 0;
            for (int r = 0; r < rows; r++) {
                grid[r] = lines[r + 1].toCharArray();
                stopIf(grid[r].length != cols, "COL MISMATCH");
                for (int c = 0; c < cols; c++) {
                    if (r == 0 || c == 0 || r == rows - 1 || c == cols - 1) gaps += grid[r][c] == '=' ? 0 : 1;
                    else if (grid[r][c] == '=') strays++;
                    else if (grid[r][c] == 'B') boats++;
                    else if (grid[r][c] != '*') unknown++;
                }
            }
            stopIf(strays > 0, "BOUNDARY NOT ON EDGE");
            stopIf(gaps > 0, "MISSING BOUNDARY");
            stopIf(unknown > 0, "UNKNOWN SYMBOL");
            stopIf(boats < 1, "NO BOAT");
            return grid;
        }
    }

    static void draw(char[][] grid) {
        for (char[] row : grid) emit(new String(row).replace('B', '*'));
    }

    public static void main(String[] args) throws IOException {
        Random rng = new Random(Integer.parseInt(args[1]));
        Loader loader = new Loader();
        char[][] grid = loader.load(args[0]);
        Scanner in = new Scanner(System.in);
        int shots = 10, boats = loader.boats, r = 0, c = 0;
        State state = State.SHOW;
        while (state != State.OVER) {
            switch (state) {
                case SHOW:
                    emit("Map:");
                    draw(grid);
                    emit("You have " + shots + " shots remaining.");
                    state = State.ASK;
                    break;
                case ASK:
                    emit("Please enter a coordinate:");
                    OUT.flush();
                    StringTokenizer words = new StringTokenizer(in.nextLine());
                    state = State.FIRE;
                    if (words.countTokens() == 2) {
                        r = Integer.parseInt(words.nextToken());
                        c = Integer.parseInt(words.nextToken());
                    } else if (words.hasMoreTokens() && words.nextToken().equals("RAND")) {
                        r = rng.nextInt(grid.length);
                        c = rng.nextInt(grid[0].length);
                    } else {
                        emit("ERROR - NEED TWO NUMBERS OR RAND");
                        state = State.ASK;
                    }
                    break;
                default:
                    state = State.SHOW;
                    if (r < 0 || c < 0 || r >= grid.length || c >= grid[0].length || grid[r][c] == '=') {
                        emit("ERROR - OUT OF BOUNDS");
                    } else if (grid[r][c] == 'H' || grid[r][c] == '.') {
                        emit("ERROR - ALREADY SHOT THERE");
                        state = State.ASK;
                    } else {
                        boolean hit = grid[r][c] == 'B';
                        grid[r][c] = hit ? 'H' : '.';
                        emit(r + ", " + c + " was a " + (hit ? "HIT!" : "MISS!"));
                        if (hit) boats--;
                        shots--;
                        if (shots == 0 || boats == 0) state = State.OVER;
                    }
            }
        }
        draw(grid);
        emit(boats == 0 ? "Game over: you Won." : "Sir, there are " + boats + " ship points remaining. You Lost!");
        OUT.print("You have " + shots + " shots remaining.");
        OUT.close();
    }
}
