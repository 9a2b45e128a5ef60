// Synthetic sample, wrong: accepts the miss mark . in the file
package edu.intro.ships;

import java.util.Random;
import java.util.Scanner;

public class App {
    private static int seed;
    private final Random random = new Random(seed);
    private final Scanner keyboard = new Scanner(System.in);
    private final Ocean ocean;
    private int shots = 10;

    App(String file) { ocean = new Ocean(file); }

    private void status() {
        System.out.print("Map:\n" + ocean);
        System.out.println("You have " + shots + " shots remaining.");
    }

    private void fire(int row, int col) {
        Ocean.Result result = ocean.fire(row, col);
        if (result == Ocean.Result.HIT || result == Ocean.Result.MISS) {
            shots--;
            System.out.println(row + ", " + col + " was a " + result + "!");
        } else {
            System.out.println("ERROR - " + result.name().replace('_', ' '));
        }
        status();
    }

    private void play() {
        status();
        while (shots > 0 && ocean.afloat() > 0) {
            System.out.println("Please enter a coordinate:");
            String[] words = keyboard.nextLine().split(" ");
            if (words[0].equals("RAND")) fire(random.nextInt(ocean.height), random.nextInt(ocean.width));
            else if (words.length == 2) fire(Integer.parseInt(words[0]), Integer.parseInt(words[1]));
            else System.out.println("ERROR - NEED TWO NUMBERS OR RAND");
        }
        if (ocean.afloat() == 0) System.out.println("Congratulations, you won with " + shots + " to spare!");
        else System.out.println("Sir, there are " + ocean.afloat() + " ship points remaining. You Lost!");
    }

    public static void main(String[] args) {
        seed = Integer.parseInt(args[1]);
        try {
            new App(args[0]).play();
        } catch (IllegalArgumentException e) {
            System.err.println("ERROR - " + e.getMessage());
            System.exit(255);
        }
    }
}
