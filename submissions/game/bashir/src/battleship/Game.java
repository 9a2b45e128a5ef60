// Synthetic sample: right; several classes in a package, BufferedReader, short re-prompts, a last map
package battleship;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Random;

public class Game {
    public static void main(String[] args) throws IOException {
        Random random = new Random(Long.parseLong(args[1]));
        Board board;
        try {
            board = new Board(MapReader.read(args[0]));
        } catch (MapException e) {
            System.out.println(e.getMessage());
            return;
        }
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int shots = 10;
        boolean showMap = true;
        while (shots > 0 && board.boats() > 0) {
            if (showMap) {
                board.print();
                System.out.println("You have " + shots + " shots remaining.");
            }
            showMap = true;
            System.out.println("Please enter a coordinate:");
            String line = in.readLine();
            int row, col;
            if (line.equals("RAND")) {
                row = random.nextInt(board.rows());
                col = random.nextInt(board.cols());
            } else if (line.matches("-?\\d+ -?\\d+")) {
                row = Integer.parseInt(line.split(" ")[0]);
                col = Integer.parseInt(line.split(" ")[1]);
            } else {
                System.out.println("ERROR - NEED TWO NUMBERS OR RAND");
                showMap = false;
                continue;
            }
            if (!board.inside(row, col)) {
                System.out.println("ERROR - OUT OF BOUNDS");
            } else if (board.wasShot(row, col)) {
                System.out.println("ERROR - ALREADY SHOT THERE");
                showMap = false;
            } else {
                System.out.println(row + ", " + col + " was a " + (board.shoot(row, col) ? "HIT!" : "MISS!"));
                shots--;
            }
        }
        board.print();
        if (board.boats() == 0) System.out.println("You Win!");
        else System.out.println("Sir, there are " + board.boats() + " ship points remaining. You Lost!");
    }
}
