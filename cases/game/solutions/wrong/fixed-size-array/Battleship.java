// Synthetic sample, wrong: stores the map in a fixed 25 by 25 array
import java.io.*;
import java.util.*;

public class Battleship {
    static int rows, cols, boats;

    static void quit(String why) {
        System.out.println("ERROR - " + why);
        System.exit(0);
    }

    static char readMap(String name)[][] throws IOException {
        if (!name.endsWith(".txt")) quit("FILE DOES NOT END WITH .TXT");
        if (!new File(name).exists()) quit("FILE DOES NOT EXIST");
        Scanner file = new Scanner(new File(name));
        String head[] = file.nextLine().split(",");
        rows = Integer.parseInt(head[0].trim());
        cols = Integer.parseInt(head[1].trim());
        char map[][] = new char[25][25];
        int i, j;
        for (i = 0; i < rows; i++) {
            String line = file.nextLine();
            if (line.length() != cols) quit("COL MISMATCH");
            for (j = 0; j < cols; j++) map[i][j] = line.charAt(j);
        }
        for (j = 0; j < cols; j++)
            if (map[0][j] != '=' || map[rows - 1][j] != '=') quit("MISSING BOUNDARY");
        for (i = 1; i < rows - 1; i++)
            if (map[i][0] != '=' || map[i][cols - 1] != '=') quit("MISSING BOUNDARY");
        for (i = 1; i < rows - 1; i++)
            for (j = 1; j < cols - 1; j++)
                if (map[i][j] == '=') quit("BOUNDARY NOT ON EDGE");
        for (i = 1; i < rows - 1; i++)
            for (j = 1; j < cols - 1; j++)
                if (map[i][j] == 'B') boats++;
                else if (map[i][j] != '*') quit("UNKNOWN SYMBOL");
        if (boats == 0) quit("NO BOAT");
        return map;
    }

    public static void main(String args[]) throws IOException {
        // Call new Random(seed) ONCE, not in a loop!
        Random rand;
        rand = new Random(Integer.parseInt(args[1]));
        char map[][] = readMap(args[0]);
        Scanner in = new Scanner(System.in);
        int shots = 10, r, c;
        while (shots > 0 && boats > 0) {
            System.out.println("Map:");
            for (int i = 0; i < rows; i++) {
                for (int j = 0; j < cols; j++) System.out.print(map[i][j] == 'B' ? '*' : map[i][j]);
                System.out.println();
            }
            System.out.println("You have " + shots + " shots remaining.");
            System.out.println("Please enter a coordinate:");
            String text = in.nextLine();
            if (text.equals("RAND")) {
                r = rand.nextInt(rows);
                c = rand.nextInt(cols);
            } else if (text.split(" ").length == 2) {
                r = Integer.parseInt(text.split(" ")[0]);
                c = Integer.parseInt(text.split(" ")[1]);
            } else {
                System.out.println("ERROR - NEED TWO NUMBERS OR RAND");
                continue;
            }
            if (r < 0 || c < 0 || r >= rows || c >= cols || map[r][c] == '=') {
                System.out.println("ERROR - OUT OF BOUNDS");
                continue;
            }
            if (map[r][c] == 'H' || map[r][c] == '.') {
                System.out.println("ERROR - ALREADY SHOT THERE");
                continue;
            }
            shots--;
            if (map[r][c] == 'B') {
                map[r][c] = 'H';
                boats--;
                System.out.println(r + ", " + c + " was a HIT!");
            } else {
                map[r][c] = '.';
                System.out.println(r + ", " + c + " was a MISS!");
            }
        }
        if (boats == 0) System.out.println("you win");
        else System.out.println("Sir, there are " + boats + " ship points remaining. You Lost!");
    }
}
