// Synthetic sample: right; a new Scanner per read, printf, errors on stderr, colour codes, own win sentence
import java.nio.file.*;
import java.util.*;

public class BattleShips
{
  static final String RED = "\u001B[31m", BLUE = "\u001B[1;34m", OFF = "\u001B[0m";
  static int h, w, afloat;

  static void warn(String why) { System.err.printf("%sERROR - %s%s%n", RED, why, OFF); }

  static void need(boolean fine, String why)
  {
    if (fine) return;
    warn(why);
    System.exit(1);
  }

  static char[][] load(String name) throws Exception
  {
    need(name.endsWith(".txt"), "FILE DOES NOT END WITH .TXT");
    need(Files.exists(Path.of(name)), "FILE DOES NOT EXIST");
    List<String> text = Files.readAllLines(Path.of(name));
    h = Integer.parseInt(text.get(0).split(",")[0].trim());
    w = Integer.parseInt(text.get(0).split(",")[1].trim());
    char[][] sea = new char[h][];
    boolean gap = false, stray = false, odd = false;
    for (int y = 0; y < h; y++)
    {
      sea[y] = text.get(y + 1).toCharArray();
      need(sea[y].length == w, "COL MISMATCH");
      for (int x = 0; x < w; x++)
        if (y % (h - 1) == 0 || x % (w - 1) == 0) gap |= sea[y][x] != '=';
        else if (sea[y][x] == '=') stray = true;
        else if (sea[y][x] == 'B') afloat++;
        else odd |= sea[y][x] != '*';
    }
    need(!gap, "MISSING BOUNDARY");
    need(!stray, "BOUNDARY NOT ON EDGE");
    need(!odd, "UNKNOWN SYMBOL");
    need(afloat > 0, "NO BOAT");
    return sea;
  }

  public static void main(String[] argv) throws Exception
  {
    Random dice = new Random(Integer.parseInt(argv[1]));
    char[][] sea = load(argv[0]);
    for (int ammo = 10; ammo > 0; )
    {
      System.out.printf("%nMap:%n%n");
      for (char[] line : sea)
      {
        for (char k : line) System.out.printf("%s%c%s", k == 'H' ? RED : BLUE, k == 'B' ? '*' : k, OFF);
        System.out.printf("%n");
      }
      System.out.printf("You have %d shots remaining.%nPlease enter a coordinate: ", ammo);
      String[] said = new Scanner(System.in).nextLine().split(" ");
      boolean lazy = said[0].equals("RAND");
      if (!lazy && said.length != 2) { warn("NEED TWO NUMBERS OR RAND"); continue; }
      int y = lazy ? dice.nextInt(h) : Integer.parseInt(said[0]);
      int x = lazy ? dice.nextInt(w) : Integer.parseInt(said[1]);
      switch (y < 0 || x < 0 || y >= h || x >= w ? '=' : sea[y][x])
      {
        case '=' -> warn("OUT OF BOUNDS");
        case '*' -> { sea[y][x] = '.'; ammo--; System.out.printf("%d, %d was a MISS!%n", y, x); }
        case 'B' -> { sea[y][x] = 'H'; ammo--; afloat--; System.out.printf("%d, %d was a %sHIT!%s%n", y, x, RED, OFF); }
        default -> warn("ALREADY SHOT THERE");
      }
      if (afloat == 0)
      {
        System.out.printf("%sThe whole fleet is sunk, Admiral. YOU WON!%s", BLUE, OFF);
        return;
      }
    }
    System.out.printf("Sir, there are %d ship points remaining. You Lost!", afloat);
  }
}
