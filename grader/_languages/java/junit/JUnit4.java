package gradeharness;

import gradeharness.UnitTests.Item;
import java.util.*;
import org.junit.internal.runners.ErrorReportingRunner;
import org.junit.runner.*;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.*;

/** JUnit 4, which runs the tests of JUnit 3 too. */
final class JUnit4 implements UnitTests.Version {
    @Override
    public List<Item> find(Class<?> root, Map<String, Integer> counts) throws Throwable {
        Runner runner = Request.aClass(root).getRunner();
        if (runner instanceof ErrorReportingRunner) {
            throw new JUnitCore().run(runner).getFailures().get(0).getException();
        }
        List<Item> items = new ArrayList<>();
        for (Description test : testsIn(runner.getDescription())) {
            // An enclosed class is run by itself, and JUnit 3's warnings have no class of ours.
            if (test.getMethodName() != null && test.getClassName().equals(root.getName())) {
                String method = test.getMethodName().split("[^\\p{javaJavaIdentifierPart}]", 2)[0];
                items.add(new Item(UnitTests.plainName(root.getName()) + "." + method, "" + items.size()));
            }
        }
        return items;
    }

    private static List<Description> testsIn(Description description) {
        List<Description> tests = new ArrayList<>();
        if (description.isTest()) tests.add(description);
        for (Description child : description.getChildren()) tests.addAll(testsIn(child));
        return tests;
    }

    @Override
    public void run(Class<?> root, List<Item> items) throws Throwable {
        Runner runner = Request.aClass(root).getRunner();
        // By their places, as a name may hold values that differ from one round to the next.
        List<Description> found = testsIn(runner.getDescription());
        found.removeIf(test -> test.getMethodName() == null || !test.getClassName().equals(root.getName()));
        Map<Description, List<Item>> chosen = new HashMap<>();
        for (Item item : items) {
            Description test = found.get(Integer.parseInt(item.id));
            chosen.computeIfAbsent(test, any -> new ArrayList<>()).add(item);
        }
        new Filter() {
            @Override
            public boolean shouldRun(Description description) {
                return testsIn(description).stream().anyMatch(chosen::containsKey);
            }

            @Override
            public String describe() {
                return "the tests of one round";
            }
        }.apply(runner);
        RunNotifier notifier = new RunNotifier();
        notifier.addListener(new Listener(chosen, items));
        runner.run(notifier);
    }

    private static final class Listener extends RunListener {
        private final Map<Description, List<Item>> chosen;
        private final List<Item> all;

        Listener(Map<Description, List<Item>> chosen, List<Item> all) {
            this.chosen = chosen;
            this.all = all;
        }

        @Override
        public void testStarted(Description test) {
            chosen.getOrDefault(test, List.of()).forEach(UnitTests::begin);
        }

        @Override
        public void testFinished(Description test) {
            for (Item item : chosen.getOrDefault(test, List.of())) UnitTests.end(item, "", null);
        }

        @Override
        public void testFailure(Failure failure) {
            end(failure.getDescription(), "failed", failure.getException());
        }

        @Override
        public void testAssumptionFailure(Failure failure) {
            end(failure.getDescription(), "skipped", failure.getException());
        }

        @Override
        public void testIgnored(Description test) {
            end(test, "disabled", new Throwable());
        }

        private void end(Description description, String ending, Throwable thrown) {
            List<Item> inside = new ArrayList<>();
            for (Description test : testsIn(description)) {
                inside.addAll(chosen.getOrDefault(test, List.of()));
            }
            boolean isOfTheClass = inside.isEmpty() && description.getMethodName() == null;
            UnitTests.endAll(isOfTheClass ? all : inside, ending, thrown);
        }
    }
}
