// Synthetic sample, wrong: never checks the bottom right corner
import java.io.*;
import java.util.*;

interface Levels {
    static void die(String why) {
        System.err.printf("\033[1;31mERROR - %s\033[m", why);
        System.exit(1);
    }

    static char[][] $level(String file) {
        if (!file.matches(".*\\.txt")) die("FILE DOES NOT END WITH .TXT");
        List<String> lines = new ArrayList<>();
        try (Scanner in = new Scanner(new File(file))) {
            while (in.hasNextLine()) lines.add(in.nextLine());
        } catch (IOException e) {
            die("FILE DOES NOT EXIST");
        }
        String[] size = lines.remove(0).split("\\s*,\\s*");
        int h = Integer.parseInt(size[0]), w = Integer.parseInt(size[1]);
        for (String s : lines) if (s.length() != w) die("COL MISMATCH");
        String rim = lines.get(0) + lines.get(h - 1).substring(0, w - 1), core = "";
        for (String s : lines.subList(1, h - 1)) {
            rim += s.substring(0, 1) + s.substring(w - 1);
            core += s.substring(1, w - 1);
        }
        if (!rim.replace("=", "").isEmpty()) die("MISSING BOUNDARY");
        if (core.contains("=")) die("BOUNDARY NOT ON EDGE");
        if (!core.replace("*", "").replace("B", "").isEmpty()) die("UNKNOWN SYMBOL");
        if (!core.contains("B")) die("NO BOAT");
        char[][] level = new char[h][];
        Arrays.setAll(level, i -> lines.get(i).toCharArray());
        return level;
    }
}

public class Arcade {
    static void paint(char[][] level, char boat) {
        System.out.printf("\033[4mMap:\033[0m%n");
        for (char[] row : level) {
            for (char k : row) {
                char shown = k == 'B' ? boat : k;
                System.out.printf("\033[38;5;%dm%c", (int) shown, shown);
            }
            System.out.printf(" \033[0m%n");
        }
    }

    public static void main(String[] args) throws IOException {
        Random luck;
        try {
            luck = new Random(Integer.parseInt(args[1]));
        } catch (NumberFormatException e) {
            return;
        }
        char[][] level = Levels.$level(args[0]);
        int ammo = 10, targets = 0;
        for (char[] row : level) for (char k : row) if (k == 'B') targets++;
        boolean redraw = true;
        do {
            if (redraw) {
                paint(level, '*');
                System.out.printf("You have \033[33m%d\033[0m shots remaining.%n", ammo);
            }
            redraw = true;
            System.out.printf("\033[1mPlease enter a coordinate:\033[0m");
            String[] p = new BufferedReader(new InputStreamReader(System.in)).readLine().split(" ");
            try {
                int y = p[0].equals("RAND") ? luck.nextInt(level.length) : Integer.parseInt(p[0]);
                int x = p[0].equals("RAND") ? luck.nextInt(level[0].length) : Integer.parseInt(p[1]);
                if (y <= 0 || x <= 0 || y >= level.length - 1 || x >= level[0].length - 1) {
                    System.err.printf("\033[31mERROR - OUT OF BOUNDS%n\033[0m");
                } else if ("H.".indexOf(level[y][x]) >= 0) {
                    System.err.printf("\033[31mERROR - ALREADY SHOT THERE%n\033[0m");
                    redraw = false;
                } else {
                    boolean hit = level[y][x] == 'B';
                    level[y][x] = hit ? 'H' : '.';
                    targets -= hit ? 1 : 0;
                    ammo--;
                    System.out.printf("%d, %d was a \033[7m%s\033[27m!%n", y, x, hit ? "HIT" : "MISS");
                }
            } catch (NumberFormatException | ArrayIndexOutOfBoundsException e) {
                System.err.printf("\033[31mERROR - NEED TWO NUMBERS OR RAND%n\033[0m");
            }
        } while (ammo > 0 && targets > 0);
        if (targets == 0) {
            System.out.printf("You \033[32mWIN\033[0m!%n");
            paint(level, 'B');
        } else {
            paint(level, 'B');
            System.out.printf("Sir, there are %d ship points remaining. \033[31mYou Lost!\033[0m", targets);
        }
        System.exit(targets == 0 ? 0 : 1);
    }
}
