package gradeharness;

import java.io.*;
import java.util.*;

/** What programs commonly use of classes that the host cannot reset. See warm_classes.py. */
public final class StandIns {
    public static final class Runtime {
        private static final Runtime ONLY = new Runtime();

        public static Runtime getRuntime() {
            return ONLY;
        }

        public void exit(int status) {
            Host.exit(status);
        }

        public Process exec(String command) {
            return new ProcessBuilder(command).start();
        }
    }

    /** Only for clearing the screen, which in a sandbox is a command that does nothing. */
    public static final class ProcessBuilder {
        private final String[] command;

        public ProcessBuilder(String... command) {
            this.command = command.clone();
        }

        public ProcessBuilder inheritIO() {
            return this;
        }

        public Process start() {
            if (command.length != 1 || !("clear".equals(command[0]) || "cls".equals(command[0]))) {
                Host.leave();
            }
            return new Finished();
        }
    }

    private static final class Finished extends Process {
        @Override public int waitFor() throws InterruptedException {
            if (Thread.currentThread().isInterrupted()) Host.leave();
            return 0;
        }
        @Override public int exitValue() { return 0; }
        @Override public void destroy() {}
        @Override public OutputStream getOutputStream() { return OutputStream.nullOutputStream(); }
        @Override public InputStream getInputStream() { return InputStream.nullInputStream(); }
        @Override public InputStream getErrorStream() { return InputStream.nullInputStream(); }
    }

    public static final class Console {
        private final BufferedReader keyboard;
        private final PrintStream screen;

        Console(InputStream keyboard, OutputStream screen) throws IOException {
            this.keyboard = new BufferedReader(new InputStreamReader(keyboard, "UTF-8"));
            this.screen = new PrintStream(screen, true, "UTF-8");
        }

        public String readLine() throws IOException {
            Host.leaveIfAStreamIsClosed();
            return keyboard.readLine();
        }

        public String readLine(String format, Object... values) throws IOException {
            return printf(format, values).readLine();
        }

        public Console printf(String format, Object... values) {
            Host.leaveIfAStreamIsClosed();
            screen.printf(format, values);
            return this;
        }
    }

    /** Only for what is below the default level, and so is never printed. */
    public static final class Logger {
        public static Logger getLogger(String name) {
            Objects.requireNonNull(name);
            return new Logger();
        }

        public void fine(String message) {}
    }

    /** The order of a hash table is a fresh JVM's only if each key's hash comes from its value. */
    private static void requireHashedByValue(Iterable<?> keys) {
        for (Object key : keys) {
            if (key instanceof java.util.List) {
                requireHashedByValue((java.util.List<?>) key);
            } else if (!(key == null || key instanceof String || key instanceof Character || key instanceof Boolean
                    || (key instanceof Comparable && key instanceof Number && key.getClass().getClassLoader() == null))) {
                Host.leave();
            }
        }
    }

    @SuppressWarnings("serial")
    public static class HashMap<K, V> extends java.util.HashMap<K, V> {
        public HashMap() {}
        public HashMap(int capacity) { super(capacity); }
        public HashMap(int capacity, float load) { super(capacity, load); }
        public HashMap(java.util.Map<? extends K, ? extends V> other) { super(other); }

        private void watch() { requireHashedByValue(super.keySet()); }

        @Override public java.util.Set<K> keySet() { watch(); return super.keySet(); }
        @Override public java.util.Collection<V> values() { watch(); return super.values(); }
        @Override public java.util.Set<java.util.Map.Entry<K, V>> entrySet() { watch(); return super.entrySet(); }
        @Override public void forEach(java.util.function.BiConsumer<? super K, ? super V> action) { watch(); super.forEach(action); }
    }

    @SuppressWarnings("serial")
    public static class HashSet<E> extends java.util.HashSet<E> {
        public HashSet() {}
        public HashSet(int capacity) { super(capacity); }
        public HashSet(int capacity, float load) { super(capacity, load); }
        public HashSet(java.util.Collection<? extends E> other) { super(other); }

        private void watch() { requireHashedByValue((Iterable<E>) super::iterator); }

        @Override public java.util.Iterator<E> iterator() { watch(); return super.iterator(); }
        @Override public java.util.Spliterator<E> spliterator() { watch(); return super.spliterator(); }
        @Override public Object[] toArray() { watch(); return super.toArray(); }
        @Override public <T> T[] toArray(T[] array) { watch(); return super.toArray(array); }
    }
}
