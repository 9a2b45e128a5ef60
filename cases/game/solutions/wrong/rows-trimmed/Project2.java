// Synthetic sample, wrong: trims each row, so a row that is too long by a trailing space passes
import java.io.File;
import java.util.Random;
import java.util.Scanner;

public class Project2 {
    public static int numRows;
    public static int numCols;
    public static int boatCount = 0;

    public static void errorOut(String message) {
        System.out.println(message);
        System.exit(0);
    }

    public static char [][] convertTextToArray(String fileName) throws Exception {
        if (fileName.endsWith(".txt") == false) errorOut("ERROR - FILE DOES NOT END WITH .TXT");
        File myFile = new File(fileName);
        if (myFile.exists() == false) errorOut("ERROR - FILE DOES NOT EXIST");
        Scanner reader = new Scanner(myFile);
        String firstLine = reader.nextLine();
        numRows = Integer.parseInt(firstLine.split(",")[0]);
        numCols = Integer.parseInt(firstLine.split(",")[1].trim());
        char [][] board = new char[numRows][numCols];
        for (int i = 0; i < numRows; i++) {
            String line = reader.nextLine().trim();
            if (line.length() != numCols) errorOut("ERROR - COL MISMATCH");
            for (int j = 0; j < numCols; j++) board[i][j] = line.charAt(j);
        }
        boolean badSymbol = false;
        for (int i = 0; i < numRows; i++) {
            for (int j = 0; j < numCols; j++) {
                if (i == 0 || j == 0 || i == numRows - 1 || j == numCols - 1) {
                    if (board[i][j] != '=') errorOut("ERROR - MISSING BOUNDARY");
                }
                else if (board[i][j] == '=') errorOut("ERROR - BOUNDARY NOT ON EDGE");
                else if (board[i][j] == 'B') boatCount = boatCount + 1;
                else if (board[i][j] != '*') badSymbol = true;
            }
        }
        if (badSymbol == true) errorOut("ERROR - UNKNOWN SYMBOL");
        if (boatCount == 0) errorOut("ERROR - NO BOAT");
        return board;
    }

    public static void printMap(char [][] map) {
        System.out.println("Map:");
        for (int i = 0; i < numRows; i++) {
            for (int j = 0; j < numCols; j++) System.out.print(map[i][j]);
            System.out.println("");
        }
    }

    public static void main(String args[]) throws Exception {
        int seed = Integer.parseInt(args[1]);
        Random rand = new Random(seed);
        char [][] board = convertTextToArray(args[0]);
        // this is the one the player gets to see
        char [][] view = new char[numRows][numCols];
        for (int i = 0; i < numRows; i++) {
            for (int j = 0; j < numCols; j++) view[i][j] = board[i][j] == '=' ? '=' : '*';
        }
        Scanner scnr = new Scanner(System.in);
        int shots = 10;
        while (true) {
            printMap(view);
            System.out.println("You have " + shots + " shots remaining.");
            System.out.println("Please enter a coordinate:");
            String answer = scnr.nextLine();
            String[] pieces = answer.split(" ");
            int row;
            int col;
            if (answer.equals("RAND")) {
                row = rand.nextInt(numRows);
                col = rand.nextInt(numCols);
            }
            else if (pieces.length == 2) {
                row = Integer.parseInt(pieces[0]);
                col = Integer.parseInt(pieces[1]);
            }
            else {
                System.out.println("ERROR - NEED TWO NUMBERS OR RAND");
                continue;
            }
            if (row < 0 || col < 0 || row >= numRows || col >= numCols || board[row][col] == '=') {
                System.out.println("ERROR - OUT OF BOUNDS");
            }
            else if (view[row][col] != '*') {
                System.out.println("ERROR - ALREADY SHOT THERE");
            }
            else if (board[row][col] == 'B') {
                System.out.println(row + ", " + col + " was a HIT!");
                view[row][col] = 'H';
                boatCount = boatCount - 1;
                shots = shots - 1;
            }
            else {
                System.out.println(row + ", " + col + " was a MISS!");
                view[row][col] = '.';
                shots = shots - 1;
            }
            if (boatCount == 0 || shots == 0) break;
        }
        if (boatCount == 0) {
            System.out.println("You have " + shots + " shots remaining.");
            System.out.println("You Win");
        }
        else {
            System.out.println("Sir, there are " + boatCount + " ship points remaining. You Lost!");
            printMap(view);
            System.out.println("You have 0 shots remaining.");
        }
    }
}
