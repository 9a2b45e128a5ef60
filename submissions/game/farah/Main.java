// Synthetic sample: ALREADY SHOT THERE deducts a shot
import java.io.File;
import java.io.FileNotFoundException;
import java.util.Random;
import java.util.Scanner;

public class Main {
    public static void error(String message) {
        System.out.println("ERROR - " + message);
        System.exit(0);
    }

    public static char[][] convertTextToArray(String fileName) {
        if (!fileName.endsWith(".txt")) error("FILE DOES NOT END WITH .TXT");
        Scanner file = null;
        try {
            file = new Scanner(new File(fileName));
        } catch (FileNotFoundException e) {
            error("FILE DOES NOT EXIST");
        }
        String[] size = file.nextLine().split(",");
        int rows = Integer.parseInt(size[0].trim());
        int cols = Integer.parseInt(size[1].trim());
        char[][] board = new char[rows][];
        for (int r = 0; r < rows; r++) {
            board[r] = file.nextLine().toCharArray();
            if (board[r].length != cols) error("COL MISMATCH");
        }
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < cols; c++) {
                boolean edge = r == 0 || c == 0 || r == rows - 1 || c == cols - 1;
                if (edge && board[r][c] != '=') error("MISSING BOUNDARY");
                if (!edge && board[r][c] == '=') error("BOUNDARY NOT ON EDGE");
            }
        }
        if (count(board, '=') + count(board, '*') + count(board, 'B') != rows * cols) error("UNKNOWN SYMBOL");
        if (count(board, 'B') == 0) error("NO BOAT");
        return board;
    }

    public static int count(char[][] board, char symbol) {
        int total = 0;
        for (char[] row : board) {
            for (char cell : row) {
                if (cell == symbol) total++;
            }
        }
        return total;
    }

    public static void printBoard(char[][] board) {
        System.out.println("Map:");
        for (char[] row : board) {
            for (char cell : row) System.out.print(cell == 'B' ? '*' : cell);
            System.out.println();
        }
        System.out.println();
    }

    public static void main(String[] args) {
        Random rand = new Random(Integer.parseInt(args[1]));
        char[][] board = convertTextToArray(args[0]);
        Scanner keyboard = new Scanner(System.in);
        int shots = 10;
        while (shots > 0 && count(board, 'B') > 0) {
            printBoard(board);
            System.out.println("You have " + shots + " shots remaining.");
            System.out.println("Please enter a coordinate:");
            String line = keyboard.nextLine();
            String[] parts = line.split(" ");
            int row, col;
            if (line.equals("RAND")) {
                row = rand.nextInt(board.length);
                col = rand.nextInt(board[0].length);
            } else if (parts.length != 2) {
                System.out.println("ERROR - NEED TWO NUMBERS OR RAND");
                continue;
            } else {
                row = Integer.parseInt(parts[0]);
                col = Integer.parseInt(parts[1]);
            }
            if (row < 1 || col < 1 || row >= board.length - 1 || col >= board[0].length - 1) {
                System.out.println("ERROR - OUT OF BOUNDS");
            } else if (board[row][col] == 'H' || board[row][col] == '.') {
                System.out.println("ERROR - ALREADY SHOT THERE");
                shots--;
            } else if (board[row][col] == 'B') {
                board[row][col] = 'H';
                shots--;
                System.out.println(row + ", " + col + " was a HIT!");
            } else {
                board[row][col] = '.';
                shots--;
                System.out.println(row + ", " + col + " was a MISS!");
            }
        }
        int boatCount = count(board, 'B');
        if (boatCount == 0) {
            System.out.println("You win!");
        } else {
            System.out.println("Sir, there are " + boatCount + " ship points remaining. You Lost!");
        }
    }
}
