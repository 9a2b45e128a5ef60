// Synthetic sample, wrong: treats seed 0 as no seed given and leaves the generator unseeded
import java.io.*;
import java.util.Random;

class hw7 {
	static final Random DICE = new Random();
	static final String[] FAULTS = {"COL MISMATCH", "MISSING BOUNDARY", "BOUNDARY NOT ON EDGE", "UNKNOWN SYMBOL", "NO BOAT"};
	static int left;

	static void say(String s) { System.err.println(s); }

	static String line(InputStream in) throws IOException {
		int b = in.read();
		return b < 0 || b == '\n' ? "" : (char) b + line(in);
	}

	static char[][] fail(String why) {
		say("ERROR - " + why);
		return null;
	}

	static char[][] open(String name) throws IOException {
		if (!name.endsWith(".txt")) return fail("FILE DOES NOT END WITH .TXT");
		if (!new File(name).isFile()) return fail("FILE DOES NOT EXIST");
		InputStream in = new FileInputStream(name);
		String[] size = line(in).replace(" ", "").split(",");
		int h = Integer.valueOf(size[0]), w = Integer.valueOf(size[1]), worst = 4;
		char[][] m = new char[h][];
		for (int r = 0; r < h; r++) {
			m[r] = line(in).toCharArray();
			if (m[r].length != w) return fail(FAULTS[0]);
			for (int c = 0; c < w; c++) {
				boolean rim = r * c == 0 || r == h - 1 || c == w - 1;
				if (rim != (m[r][c] == '=')) worst = Math.min(worst, rim ? 1 : 2);
				else if (m[r][c] == 'B') left++;
				else if (!rim && m[r][c] != '*') worst = Math.min(worst, 3);
			}
		}
		return worst < 4 || left == 0 ? fail(FAULTS[worst]) : m;
	}

	static void draw(char[][] m, int r) {
		if (r == m.length) return;
		for (char k : m[r]) System.err.print(k == 'B' ? '*' : k);
		say("");
		draw(m, r + 1);
	}

	static int aim(char[][] m, int r, int c, int shots) {
		if (r < 1 || c < 1 || r > m.length - 2 || c > m[0].length - 2) say("ERROR - OUT OF BOUNDS");
		else if (m[r][c] != 'B' && m[r][c] != '*') say("ERROR - ALREADY SHOT THERE");
		else {
			boolean hit = m[r][c] == 'B';
			if (hit) left--;
			m[r][c] = hit ? 'H' : '.';
			say(r + ", " + c + (hit ? " was a HIT!" : " was a MISS!"));
			return shots - 1;
		}
		return shots;
	}

	static int turn(char[][] m, int shots) throws IOException {
		if (left == 0 || shots == 0) return shots;
		say("Map:");
		draw(m, 0);
		say("You have " + shots + " shots remaining.");
		say("Please enter a coordinate:");
		String s = line(System.in);
		int gap = s.indexOf(' ');
		if (s.equals("RAND")) return turn(m, aim(m, DICE.nextInt(m.length), DICE.nextInt(m[0].length), shots));
		if (gap > 0) return turn(m, aim(m, Integer.valueOf(s.substring(0, gap)), Integer.valueOf(s.substring(gap + 1)), shots));
		say("ERROR - NEED TWO NUMBERS OR RAND");
		return turn(m, shots);
	}

	static public void main(java.lang.String[] a) throws IOException {
		int seed = Integer.parseInt(a[1]);
		if (seed != 0) DICE.setSeed(seed);
		char[][] m = open(a[0]);
		if (m == null) return;
		int shots = turn(m, 10);
		say(left == 0 ? "Sir, there are no ships left. You Win!" : "Sir, there are " + left + " ship points remaining. You Lost!");
		say("You have " + shots + " shots remaining.");
	}
}
