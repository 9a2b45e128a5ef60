package gradeharness;

import java.io.*;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.*;

/**
 * Runs JUnit inside the sandbox. unit_testing/process.py is the other end. Each round loads the
 * tests and the student's classes anew, so no static field outlives it.
 */
public final class UnitTests {
    /** One version of JUnit. */
    interface Version {
        List<Item> find(Class<?> root, Map<String, Integer> counts) throws Throwable;

        void run(Class<?> root, List<Item> items) throws Throwable;
    }

    /** One test, as JUnit found it. */
    static final class Item {
        final String name, id;
        String runner;
        int position;
        boolean hasEnded;

        Item(String name, String id) {
            this.name = name;
            this.id = id;
        }
    }

    private static final String MISSING = "grade.missing"; // as stubs.py sets it
    private static final String TIMED_OUT = "(?s).*(timed out after|exceeded timeout of) \\d+ .*";
    private static final int LONGEST_MESSAGE = 4000, MOST_FRAMES = 200, MOST_CAUSES = 10;
    private static final OutputStream REPORT = new FileOutputStream(FileDescriptor.in);
    private static final Map<String, String> CLASS_PATHS = new HashMap<>();
    private static final Map<String, List<Item>> ITEMS = new HashMap<>();
    private static final Map<String, Version> VERSIONS = new HashMap<>();
    private static final Properties PROPERTIES = (Properties) System.getProperties().clone();
    private static final Locale LOCALE = Locale.getDefault();

    public static void main(String[] unused) throws Exception {
        BufferedReader orders =
                new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        Runtime.getRuntime().addShutdownHook(new Thread(UnitTests::sayWhere));
        say("ready", "");
        List<String[]> files = new ArrayList<>();
        for (String line; !(line = orders.readLine()).isEmpty(); ) files.add(line.split("\t", -1));
        for (String[] file : files) load(file[0], file[1], file[2], file[3]);
        say("loaded", "");
        for (String line; (line = orders.readLine()) != null; ) {
            Set<Thread> before = Thread.getAllStackTraces().keySet();
            runRound(line.split("\t"));
            say("done", ",\"is_spent\":" + hasNewThreads(before));
        }
        Runtime.getRuntime().halt(0);
    }

    /** Of the threads in a test: the one that is ending the program, or else one at work. */
    private static void sayWhere() {
        List<String> chosen = List.of();
        int best = -1;
        for (Map.Entry<Thread, StackTraceElement[]> each : Thread.getAllStackTraces().entrySet()) {
            List<String> frames = framesOf(each.getValue());
            boolean exits = Arrays.toString(each.getValue()).contains("java.lang.Runtime.exit(");
            int rank = exits ? 2 : each.getKey().getState() == Thread.State.RUNNABLE ? 1 : 0;
            if (!frames.isEmpty() && rank > best) {
                chosen = frames;
                best = rank;
            }
        }
        say("stopped", ",\"frames\":" + chosen);
    }

    private static void load(String file, String classPath, String runners, String counted)
            throws Exception {
        String about = ",\"file\":" + quoted(file);
        say("loading", about);
        CLASS_PATHS.put(file, classPath);
        Map<String, Integer> counts = new HashMap<>();
        for (String each : counted.split(",")) {
            if (!each.isEmpty()) counts.put(each.split(" ")[0], Integer.valueOf(each.split(" ")[1]));
        }
        List<Item> items = new ArrayList<>();
        ClassLoader loader = freshState(file);
        try {
            for (String runner : runners.split(",")) {
                for (Item item : versionOf(runner).find(classOf(runner, loader), counts)) {
                    item.runner = runner;
                    item.position = items.size();
                    items.add(item);
                    say("found", about + ",\"name\":" + quoted(item.name));
                }
            }
        } catch (Throwable thrown) {
            String ending = isBadlyWritten(thrown) ? "staff fault" : "failed";
            say("unloadable", about + failure(ending, thrown));
        }
        ITEMS.put(file, items);
    }

    /** JUnit 4 says so with a plain Exception, as for a test method that is not public. */
    private static boolean isBadlyWritten(Throwable thrown) {
        StackTraceElement[] trace = thrown.getStackTrace();
        boolean isPlain = thrown.getClass() == Exception.class
                || thrown.getClass().getSimpleName().equals("InvalidTestClassError");
        return isPlain && trace.length > 0 && trace[0].getClassName().startsWith("org.junit.");
    }

    private static void runRound(String[] order) throws Exception {
        ClassLoader loader = freshState(order[0]);
        Map<String, List<Item>> byRunner = new LinkedHashMap<>();
        for (int i = 1; i < order.length; i++) {
            Item item = ITEMS.get(order[0]).get(Integer.parseInt(order[i]));
            item.hasEnded = false;
            byRunner.computeIfAbsent(item.runner, any -> new ArrayList<>()).add(item);
        }
        for (String runner : byRunner.keySet()) {
            try {
                versionOf(runner).run(classOf(runner, loader), byRunner.get(runner));
            } catch (Throwable thrown) {
                endAll(byRunner.get(runner), "failed", thrown);
            }
        }
    }

    private static ClassLoader freshState(String file) throws IOException {
        List<URL> places = new ArrayList<>();
        for (String path : CLASS_PATHS.get(file).split(File.pathSeparator)) {
            places.add(new File(path).toURI().toURL());
        }
        ClassLoader loader = new URLClassLoader(places.toArray(new URL[0]));
        Thread.currentThread().setContextClassLoader(loader);
        Thread.interrupted();
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        System.setProperties((Properties) PROPERTIES.clone());
        System.setProperty("java.class.path", CLASS_PATHS.get(file));
        Locale.setDefault(LOCALE);
        return loader;
    }

    private static boolean hasNewThreads(Set<Thread> before) throws InterruptedException {
        Thread.interrupted();
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (before.contains(thread)) continue;
            thread.join(20); // one of JUnit's may be just ending
            if (thread.isAlive()) return true;
        }
        return false;
    }

    private static Version versionOf(String runner) throws ReflectiveOperationException {
        String name = "gradeharness.JUnit" + runner.split(" ")[0];
        if (!VERSIONS.containsKey(name)) {
            VERSIONS.put(name, (Version) Class.forName(name).getDeclaredConstructor().newInstance());
        }
        return VERSIONS.get(name);
    }

    private static Class<?> classOf(String runner, ClassLoader loader) throws Exception {
        return Class.forName(runner.split(" ")[1], false, loader);
    }

    /** `Outer.Inner` for `some.place.Outer$Inner`. */
    static String plainName(String binaryName) {
        return binaryName.substring(binaryName.lastIndexOf('.') + 1).replace('$', '.');
    }

    static void begin(Item item) {
        say("begin", ",\"position\":" + item.position);
    }

    /** It may be called again for a test. The first failure counts. */
    static void end(Item item, String ending, Throwable thrown) {
        endWith(List.of(item), ending, thrown);
    }

    /** For a failure around some tests: those that it kept from running, or else the last one. */
    static void endAll(List<Item> items, String ending, Throwable thrown) {
        List<Item> left = new ArrayList<>(items);
        left.removeIf(item -> item.hasEnded);
        if (left.isEmpty() && !items.isEmpty()) left.add(items.get(items.size() - 1));
        endWith(left, ending, thrown);
    }

    private static void endWith(List<Item> items, String ending, Throwable thrown) {
        boolean hasFailed = thrown != null || System.getProperty(MISSING) != null;
        String failure = hasFailed ? failure(ending, thrown) : "";
        for (Item item : items) {
            item.hasEnded = true;
            say("end", ",\"position\":" + item.position + failure);
        }
        if (failure.contains("\"ending\":\"timed out\"")) {
            // Its thread may never stop, and would be charged to the tests after it.
            say("done", ",\"is_spent\":true");
            Runtime.getRuntime().halt(0);
        }
    }

    private static String failure(String ending, Throwable thrown) {
        String missing = System.clearProperty(MISSING);
        if (missing != null) {
            String[] parts = missing.split("\n", 3);
            String message = "The test does not compile with your work: " + parts[2];
            return failure("missing", message, List.of(frame(parts[0], Integer.parseInt(parts[1]))));
        }
        for (int i = 0; i < MOST_CAUSES && isWrapper(thrown); i++) thrown = thrown.getCause();
        String name = plainName(thrown.getClass().getName()), message;
        try {
            message = thrown.getMessage() == null ? "" : thrown.getMessage();
        } catch (Throwable another) { // the student's own getMessage is at fault
            message = "";
        }
        if (name.equals("TestTimedOutException") || message.matches(TIMED_OUT)) {
            ending = "timed out";
        }
        if (name.equals("ParameterResolutionException") && message.startsWith("No Parameter")) {
            ending = "staff fault";
        }
        boolean isNamed = ending.equals("failed");
        String said = isNamed && !message.isEmpty() ? name + ": " + message : isNamed ? name : message;
        return failure(ending, said, framesOf(thrown.getStackTrace()));
    }

    private static List<String> framesOf(StackTraceElement[] trace) {
        List<String> frames = new ArrayList<>();
        for (StackTraceElement each : trace) {
            boolean isOurs = each.getModuleName() != null || "app".equals(each.getClassLoaderName());
            if (!isOurs && each.getFileName() != null && frames.size() < MOST_FRAMES) {
                frames.add(0, frame(each.getFileName(), Math.max(0, each.getLineNumber())));
            }
        }
        return frames;
    }

    private static boolean isWrapper(Throwable thrown) {
        return thrown.getCause() != null
                && (thrown instanceof ExceptionInInitializerError
                        || thrown instanceof java.lang.reflect.InvocationTargetException);
    }

    private static String failure(String ending, String message, List<String> frames) {
        String cut = message.substring(0, Math.min(message.length(), LONGEST_MESSAGE));
        return ",\"failure\":{\"ending\":" + quoted(ending) + ",\"message\":" + quoted(cut)
                + ",\"frames\":" + frames + "}";
    }

    private static String frame(String file, int line) {
        return "[" + quoted(file) + "," + line + "]";
    }

    private static String quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char each : text.toCharArray()) {
            if (each >= ' ' && each != '"' && each != '\\') json.append(each);
            else json.append("\\u").append(Integer.toHexString(0x10000 | each).substring(1));
        }
        return json.append('"').toString();
    }

    private static synchronized void say(String event, String details) {
        try {
            String line = "{\"event\":\"" + event + "\"" + details + "}\n";
            REPORT.write(line.getBytes(StandardCharsets.UTF_8));
        } catch (IOException closed) {
            Runtime.getRuntime().halt(1);
        }
    }
}
