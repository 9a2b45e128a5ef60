package gradeharness;

import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.*;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs one student's program once per case, each time with new classes and new standard streams.
 *
 * <p>Standard input and output are the terminal. Standard error is a socket to the harness, which
 * sends the folder of classes, the main class and a case's arguments. It hears 'R' before each read
 * and 'E' with a status at the end, or 'L' if the case needs a JVM of its own. To stop a case that
 * is reading, the harness sends end-of-file, which the program never sees.
 *
 * <p>A case with piped input uses no terminal. Its input comes with its arguments, and its output
 * and its errors go back after the 'E'.
 */
public final class Host {
    // Far less than a fresh JVM has, so that a deep program overflows here first and is redone there.
    private static final long STACK_BYTES = 512 * 1024;
    // Within any limit on processes. Past it, only a fresh JVM can tell.
    private static final int MOST_THREADS = 4;
    // Half of a sandbox's limit. What a case leaves open stays open here.
    private static final int MOST_OPEN_FILES = 512;
    private static final int MOST_ERRORS = 1 << 16;
    private static final InputStream KEYBOARD = new FileInputStream(FileDescriptor.in);
    private static final OutputStream SCREEN =
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 14);
    private static final OutputStream HARNESS = new FileOutputStream(FileDescriptor.err);
    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    private static final Set<String> FIXED_PROPERTIES = Set.of(
            "os.name", "os.arch", "line.separator", "file.separator", "path.separator",
            "user.dir", "user.home", "user.name", "java.version");
    private static long mainThreadId;
    private static long mostMillisAsleep;
    private static long millisAsleep; // since the last read
    private static StandIns.Console console;
    private static boolean aStreamIsClosed;
    private static Pipe output; // null in a dialogue
    private static Pipe errors;

    public static void main(String[] setup) throws IOException {
        mostMillisAsleep = Long.parseLong(setup[0]);
        DataInputStream orders = new DataInputStream(
                new BufferedInputStream(new FileInputStream(FileDescriptor.err)));
        while (true) {
            String[] words = new String[orders.readInt()];
            for (int i = 0; i < words.length; i++) {
                words[i] = new String(orders.readNBytes(orders.readInt()), "UTF-8");
            }
            int mostOutput = orders.readInt(); // or 0, in a dialogue
            boolean errorsApart = orders.readBoolean();
            byte[] input = orders.readNBytes(orders.readInt());
            millisAsleep = 0;
            aStreamIsClosed = false;
            output = mostOutput > 0 ? new Pipe(mostOutput) : null;
            errors = new Pipe(Math.min(mostOutput, MOST_ERRORS));
            if (output == null) {
                console = new StandIns.Console(new Keyboard(), new Screen());
                useStreams(new Keyboard(), new Screen(), new Screen());
            } else {
                useStreams(new PipedInput(input), output, errorsApart ? errors : output);
            }
            Runnable program = () -> play(words[0], words[1], Arrays.copyOfRange(words, 2, words.length));
            Thread main = new Thread(new CaseThreads(), program, "main", STACK_BYTES);
            mainThreadId = main.getId();
            main.start();
        }
    }

    private static void useStreams(InputStream in, OutputStream out, OutputStream err) throws IOException {
        System.setIn(new BufferedInputStream(in));
        System.setOut(new PrintStream(out, true, "UTF-8"));
        System.setErr(new PrintStream(err, true, "UTF-8"));
    }

    private static void play(String folder, String mainClass, String[] arguments) {
        String[] openFiles = new File("/dev/fd").list();
        if (openFiles != null && openFiles.length > MOST_OPEN_FILES) {
            leave();
        }
        int status = 0;
        try {
            Method main = new Loader(folder).loadClass(mainClass).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
        } catch (Throwable caught) {
            Throwable thrown = caught instanceof InvocationTargetException ? caught.getCause() : caught;
            leaveIfOutOfRoom(thrown);
            System.err.print("Exception in thread \"main\" ");
            withoutOurFrames(thrown).printStackTrace();
            status = 1;
        }
        tell('E', status);
    }

    /** A fresh JVM has more stack, and no earlier case in its heap, so it may not run out. */
    private static void leaveIfOutOfRoom(Throwable thrown) {
        if (thrown instanceof VirtualMachineError || thrown.getCause() instanceof VirtualMachineError) {
            leave();
        }
    }

    /** In a JVM of its own, the stack would end at the program's main. */
    private static Throwable withoutOurFrames(Throwable thrown) {
        StackTraceElement[] frames = thrown.getStackTrace();
        int end = frames.length;
        while (end > 0 && frames[end - 1].getClassName().matches("(java|jdk|gradeharness)\\..*")) {
            end--;
        }
        thrown.setStackTrace(end > 0 ? Arrays.copyOf(frames, end) : frames);
        return thrown;
    }

    /** Stands in for System.exit. It never returns or throws, so no catch or finally runs. */
    public static void exit(int status) {
        stop('E', status);
    }

    /** Gives the case up, as it does something that cannot be reset. */
    static void leave() {
        stop('L', 0);
    }

    /** The real console shares its descriptors with the standard streams. */
    static void leaveIfAStreamIsClosed() {
        if (aStreamIsClosed) {
            leave();
        }
    }

    public static StandIns.Console console() {
        if (output != null) {
            leave(); // whether there is one on a pipe differs between JDKs
        }
        leaveIfAStreamIsClosed();
        return console;
    }

    public static String getProperty(String name) {
        if (name == null || !FIXED_PROPERTIES.contains(name)) {
            leave();
        }
        return System.getProperty(name);
    }

    /** Stands in for Thread.sleep in a program that has no clock: a pause is counted, not taken. */
    public static void sleep(long millis) {
        if (millis < 0 || millis > mostMillisAsleep - millisAsleep || Thread.currentThread().isInterrupted()) {
            leave();
        }
        millisAsleep += millis;
    }

    private static void stop(char event, int status) {
        tell(event, status);
        while (true) {
            Thread.interrupted();
            LockSupport.park();
        }
    }

    private static void tell(char event, int status) {
        // With another of its threads alive, a case is neither surely waiting nor surely over.
        boolean isAlone = Thread.currentThread().getThreadGroup().activeCount() == 1;
        if (!isAlone || (event == 'E' && threadsMade() > MOST_THREADS)) {
            event = 'L';
        }
        try {
            SCREEN.flush();
            HARNESS.write(new byte[] {(byte) event, (byte) status});
            if (event == 'E' && output != null) {
                output.send();
                errors.send();
            }
        } catch (IOException harnessIsGone) {
            Runtime.getRuntime().halt(1);
        }
    }

    /** In this case. Threads are numbered as they are made. */
    private static long threadsMade() {
        return new Thread("counter").getId() - mainThreadId - 1;
    }

    private static final class CaseThreads extends ThreadGroup {
        CaseThreads() {
            super("main");
        }

        @Override
        public void uncaughtException(Thread thread, Throwable thrown) {
            leaveIfOutOfRoom(thrown);
            super.uncaughtException(thread, thrown);
        }
    }

    private static final class Keyboard extends InputStream {
        @Override
        public void close() {
            aStreamIsClosed = true;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            read(one, 0, 1);
            return one[0] & 0xff;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            millisAsleep = 0;
            tell('R', 0);
            int count = KEYBOARD.read(buffer, offset, length);
            if (count < 0) {
                exit(0);
            }
            return count;
        }
    }

    /** Closing it leaves the terminal open for the next case. */
    private static final class Screen extends OutputStream {
        @Override
        public void close() {
            aStreamIsClosed = true;
        }

        @Override
        public void write(int value) throws IOException {
            SCREEN.write(value);
        }

        @Override
        public void write(byte[] buffer, int offset, int length) throws IOException {
            SCREEN.write(buffer, offset, length);
        }
    }

    /** It has just the methods of the real one, so that it behaves alike. */
    private static final class PipedInput extends InputStream {
        private final ByteArrayInputStream text;

        PipedInput(byte[] text) {
            this.text = new ByteArrayInputStream(text);
        }

        @Override
        public int available() {
            return text.available();
        }

        @Override
        public long skip(long count) {
            leave(); // a real pipe refuses
            return 0;
        }

        @Override
        public int read() {
            return text.read();
        }

        @Override
        public int read(byte[] buffer, int offset, int length) {
            return text.read(buffer, offset, length);
        }
    }

    /** Keeps what a piped case prints. Past its limit, only a fresh JVM can tell what happens. */
    private static final class Pipe extends ByteArrayOutputStream {
        private final int most;

        Pipe(int most) {
            this.most = most;
        }

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] buffer, int offset, int length) {
            if (size() + length > most) {
                leave();
            }
            super.write(buffer, offset, length);
        }

        void send() throws IOException {
            new DataOutputStream(HARNESS).writeInt(size());
            writeTo(HARNESS);
        }
    }

    private static final class Loader extends ClassLoader {
        private final String folder;

        Loader(String folder) {
            super(getPlatformClassLoader());
            this.folder = folder;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals(Host.class.getName())) {
                return Host.class;
            }
            if (name.startsWith(StandIns.class.getName())) {
                return Class.forName(name);
            }
            byte[] code = CLASSES.get(folder + name);
            if (code == null) {
                try (InputStream file = new FileInputStream(new File(folder, name.replace('.', '/')))) {
                    code = file.readAllBytes();
                } catch (IOException missing) {
                    leave();
                }
                CLASSES.put(folder + name, code);
            }
            return defineClass(name, code, 0, code.length);
        }
    }
}
