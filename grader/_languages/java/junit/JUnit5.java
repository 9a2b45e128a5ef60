package gradeharness;

import gradeharness.UnitTests.Item;
import java.util.*;
import org.junit.platform.engine.*;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.*;
import org.junit.platform.launcher.core.*;

/** JUnit 5. */
final class JUnit5 implements UnitTests.Version {
    private final Launcher launcher = LauncherFactory.create(LauncherConfig.builder()
            .enableTestEngineAutoRegistration(false)
            .enableTestExecutionListenerAutoRegistration(false)
            .addTestEngines(new org.junit.jupiter.engine.JupiterTestEngine())
            .build());

    private static LauncherDiscoveryRequest request(List<DiscoverySelector> selectors) {
        // Or a junit-platform.properties among the student's files would have a say.
        Thread thread = Thread.currentThread();
        ClassLoader loader = thread.getContextClassLoader();
        thread.setContextClassLoader(JUnit5.class.getClassLoader());
        try {
            return LauncherDiscoveryRequestBuilder.request().selectors(selectors).build();
        } finally {
            thread.setContextClassLoader(loader);
        }
    }

    @Override
    public List<Item> find(Class<?> root, Map<String, Integer> counts) {
        TestPlan plan = launcher.discover(request(List.of(DiscoverySelectors.selectClass(root))));
        List<Item> items = new ArrayList<>();
        for (TestIdentifier engine : plan.getRoots()) collect(plan, engine, counts, items);
        return items;
    }

    private static void collect(
            TestPlan plan, TestIdentifier node, Map<String, Integer> counts, List<Item> items) {
        if (!(node.getSource().orElse(null) instanceof MethodSource)) {
            for (TestIdentifier child : plan.getChildren(node)) collect(plan, child, counts, items);
            return;
        }
        List<String> parts = new ArrayList<>();
        for (UniqueId.Segment segment : UniqueId.parse(node.getUniqueId()).getSegments()) {
            parts.add(UnitTests.plainName(segment.getValue().split("\\(")[0]));
        }
        String name = String.join(".", parts.subList(1, parts.size()));
        int count = counts.getOrDefault(name, 0);
        if (count == 0) items.add(new Item(name, node.getUniqueId()));
        for (int number = 1; number <= count; number++) {
            items.add(new Item(name, node.getUniqueId() + "/[test-template-invocation:#" + number + "]"));
        }
    }

    @Override
    public void run(Class<?> root, List<Item> items) {
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (Item item : items) selectors.add(DiscoverySelectors.selectUniqueId(item.id));
        launcher.execute(request(selectors), new Listener(items));
    }

    private static final class Listener implements TestExecutionListener {
        private final List<Item> items;
        private final Set<Item> tried = new HashSet<>(); // in which some test has run

        Listener(List<Item> items) {
            this.items = items;
        }

        /** The item that is this node, or that made it as it ran. */
        private Item holderOf(TestIdentifier node) {
            String id = node.getUniqueId() + "/";
            return items.stream().filter(item -> id.startsWith(item.id + "/")).findFirst().orElse(null);
        }

        private void fail(TestIdentifier node, String ending, Throwable thrown) {
            List<Item> inside = new ArrayList<>(items);
            inside.removeIf(item -> !item.id.startsWith(node.getUniqueId() + "/"));
            UnitTests.endAll(holderOf(node) == null ? inside : List.of(holderOf(node)), ending, thrown);
        }

        @Override
        public void executionStarted(TestIdentifier node) {
            if (holderOf(node) == null) return;
            if (node.isTest()) tried.add(holderOf(node));
            UnitTests.begin(holderOf(node));
        }

        @Override
        public void executionSkipped(TestIdentifier node, String reason) {
            fail(node, "disabled", new Throwable(reason));
        }

        @Override
        public void executionFinished(TestIdentifier node, TestExecutionResult result) {
            Item item = holderOf(node);
            if (result.getStatus() != TestExecutionResult.Status.SUCCESSFUL) {
                boolean isAborted = result.getStatus() == TestExecutionResult.Status.ABORTED;
                fail(node, isAborted ? "skipped" : "failed", result.getThrowable().orElse(new Throwable()));
            } else if (item != null && item.id.equals(node.getUniqueId())) {
                // A factory that makes its tests from the student's values may make none.
                UnitTests.end(item, "skipped", tried.contains(item) ? null : new Throwable("it checked nothing"));
            }
        }
    }
}
