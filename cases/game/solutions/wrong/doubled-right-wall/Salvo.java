// Synthetic sample, wrong: allows more than one = at the right end of a row
import java.nio.CharBuffer;
import java.nio.file.*;
import java.util.Arrays;
import java.util.stream.IntStream;

import static java.lang.Integer.parseInt;
import static java.lang.System.out;

public final class Salvo {
    record Shot(int row, int col) { }

    static void check(boolean ok, String error) {
        if (!ok) {
            out.println("ERROR - " + error);
            System.exit(2);
        }
    }

    static char[] parse(String name)[] throws java.io.IOException {
        check(name.endsWith(".txt"), "FILE DOES NOT END WITH .TXT");
        check(Files.exists(Path.of(name)), "FILE DOES NOT EXIST");
        var lines = Files.readAllLines(Path.of(name));
        var size = lines.get(0).split(", ?");
        int rows = parseInt(size[0]), cols = parseInt(size[1]);
        var body = lines.subList(1, rows + 1);
        check(body.stream().allMatch(s -> s.length() == cols), "COL MISMATCH");
        check(IntStream.range(0, rows).allMatch(i -> body.get(i).matches(i == 0 || i == rows - 1 ? "=+" : "=.*=")), "MISSING BOUNDARY");
        var middle = body.subList(1, rows - 1);
        check(middle.stream().allMatch(s -> s.matches("=[^=]*=+")), "BOUNDARY NOT ON EDGE");
        check(middle.stream().allMatch(s -> s.matches("[=*B]+")), "UNKNOWN SYMBOL");
        check(middle.stream().anyMatch(s -> s.contains("B")), "NO BOAT");
        return body.stream().map(String::toCharArray).toArray(char[][]::new);
    }

    static long afloat(char[][] sea) {
        return Arrays.stream(sea).flatMapToInt(row -> CharBuffer.wrap(row).chars()).filter(k -> k == 'B').count();
    }

    static int fire(char[][] sea, Shot s) {
        boolean onMap = s.row() >= 0 && s.col() >= 0 && s.row() < sea.length && s.col() < sea[0].length;
        char cell = onMap ? sea[s.row()][s.col()] : '=';
        out.println(switch (cell) {
            case 'B' -> "%d, %d was a HIT!".formatted(s.row(), s.col());
            case '*' -> "%d, %d was a MISS!".formatted(s.row(), s.col());
            case '=' -> "ERROR - OUT OF BOUNDS";
            default -> "ERROR - ALREADY SHOT THERE";
        });
        if (cell != 'B' && cell != '*') return 0;
        sea[s.row()][s.col()] = cell == 'B' ? 'H' : '.';
        return 1;
    }

    public static void main(final String... args) throws Exception {
        final var random = new java.util.Random(Long.parseLong(args[1]));
        var sea = Salvo.parse(args[0]);
        var in = new java.util.Scanner(System.in);
        var shots = 10;
        while (shots > 0 && afloat(sea) > 0) {
            out.println("Map:");
            Arrays.stream(sea).map(row -> String.valueOf(row).replace('B', '*')).forEach(out::println);
            out.printf("""

                You have %d shots remaining.
                Please enter a coordinate:
                """, shots);
            var line = in.nextLine();
            if (line.equals("RAND")) shots -= fire(sea, new Shot(random.nextInt(sea.length), random.nextInt(sea[0].length)));
            else if (line.matches("-?\\d+ -?\\d+")) shots -= fire(sea, new Shot(parseInt(line.split(" ")[0]), parseInt(line.split(" ")[1])));
            else out.println("ERROR - NEED TWO NUMBERS OR RAND");
        }
        out.println(afloat(sea) == 0 ? "*** YOU WIN ***" : "Sir, there are " + afloat(sea) + " ship points remaining. You Lost!");
        for (char[] row : sea) out.println(row);
    }
}
