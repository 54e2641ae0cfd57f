package jp.internal.checks.insert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import jp.internal.checks.insert.CheckInserter.Form;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Runs the methods of {@code Shapes.java} and of {@link RandomLoops} as plain Java, and with checks that {@link RecordingChecks} gets. */
class CheckInserterTest {
    @TempDir
    static Path folder;

    /** What {@code Shapes.Costs} allows. */
    private record Costs(int finds, int fetched, int keeps) {}

    @BeforeAll
    static void compileShapes() throws IOException {
        try (InputStream in = Objects.requireNonNull(CheckInserterTest.class.getResourceAsStream("Shapes.java"))) {
            compile("Shapes", new String(in.readAllBytes(), UTF_8));
        }
    }

    private static void compile(String name, String source) throws IOException {
        String file = Files.writeString(folder.resolve(name + ".java"), source).toString();
        String[] arguments = {"-g", "-proc:none", "-nowarn", "-cp", folder.toString(), "-d", folder.toString(), file};
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();
    }

    private static List<Method> casesOf(Class<?> type) {
        return Stream.of(type.getDeclaredMethods())
                .filter(method -> method.getReturnType() == Object.class && method.getParameterCount() == 0)
                .sorted(Comparator.comparing(Method::getName))
                .toList();
    }

    /** The result or exception, and what the arrays then hold. */
    private static String outcome(Class<?> type, String method, boolean shares) throws ReflectiveOperationException {
        Object shapes = type.getConstructor().newInstance();
        Object[] arrays = (Object[]) type.getMethod("arrays").invoke(shapes);
        RecordingChecks.begin(shares ? arrays : new Object[0]);
        type.getField("sync").set(shapes, (Runnable) RecordingChecks::synchronize);
        Object result;
        try {
            result = type.getMethod(method).invoke(shapes);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw new AssertionError(method, error);
            }
            result = e.getCause() + " at "
                    + Stream.of(e.getCause().getStackTrace())
                            .filter(frame -> frame.getClassName().equals(type.getName()) && frame.getLineNumber() > 0)
                            .toList();
        }
        try {
            RecordingChecks.end();
        } catch (AssertionError e) {
            throw new AssertionError(method, e);
        }
        return result + " " + Arrays.deepHashCode(arrays);
    }

    private static void assertSameAsPlainJava(Path classes, String name, Form form) throws Exception {
        try (CheckedLoader plain = new CheckedLoader(classes, null);
                CheckedLoader checked = new CheckedLoader(classes, form)) {
            SoftAssertions softly = new SoftAssertions();
            List<Method> cases = casesOf(plain.loadClass(name));
            softly.assertThat(cases).isNotEmpty();
            for (Method method : cases) {
                for (boolean shares : List.of(true, false)) {
                    String expected = outcome(plain.loadClass(name), method.getName(), false);
                    String actual = outcome(checked.loadClass(name), method.getName(), shares);
                    // An outlined access names the parameter of its method.
                    String cause = form == Form.OUTLINED ? "because .*? is null" : "$^";
                    softly.assertThat(actual.replaceAll(cause, ""))
                            .as(method.getName())
                            .isEqualTo(expected.replaceAll(cause, ""));
                }
            }
            softly.assertAll();
        }
    }

    @Test
    void everyFormGivesTheResultsAndExceptionsOfPlainJava() throws Exception {
        for (Form form : List.of(Form.FAST_LOOPS, Form.EACH_ACCESS, Form.OUTLINED)) {
            assertSameAsPlainJava(folder, "Shapes", form);
        }
    }

    @Test
    void loopsCheckSeldomAndFetchLittle() throws Exception {
        try (CheckedLoader loader = new CheckedLoader(folder, Form.FAST_LOOPS)) {
            SoftAssertions softly = new SoftAssertions();
            Class<?> shapes = loader.loadClass("Shapes");
            int measured = 0;
            for (Method method : casesOf(shapes)) {
                if (method.getAnnotations().length > 0) {
                    Costs most = costsOf(method);
                    outcome(shapes, method.getName(), true);
                    softly.assertThat(RecordingChecks.finds)
                            .as(method.getName() + " finds")
                            .isLessThanOrEqualTo(most.finds);
                    softly.assertThat(RecordingChecks.fetched)
                            .as(method.getName() + " fetches")
                            .isLessThanOrEqualTo(most.fetched);
                    softly.assertThat(RecordingChecks.keeps)
                            .as(method.getName() + " keeps")
                            .isLessThanOrEqualTo(most.keeps);
                    measured++;
                }
            }
            softly.assertThat(measured).isGreaterThan(20);
            softly.assertAll();
        }
    }

    private static Costs costsOf(Method method) throws ReflectiveOperationException {
        var costs = method.getAnnotations()[0];
        Class<?> type = costs.annotationType();
        return new Costs(
                (int) type.getMethod("finds").invoke(costs),
                (int) type.getMethod("fetched").invoke(costs),
                (int) type.getMethod("keeps").invoke(costs));
    }

    @Test
    void randomLoopsGiveTheResultsOfPlainJava() throws Exception {
        compile("Random0", RandomLoops.source("Random0", 0, 60));
        assertSameAsPlainJava(folder, "Random0", Form.FAST_LOOPS);
    }

    @Test
    @Tag("slow")
    void moreRandomLoopsGiveTheResultsOfPlainJava() throws Exception {
        for (int seed = 1; seed <= Integer.getInteger("seeds", 2); seed++) {
            compile("Random" + seed, RandomLoops.source("Random" + seed, seed, 200));
            assertSameAsPlainJava(folder, "Random" + seed, Form.FAST_LOOPS);
        }
    }

    @Test
    void classWithoutFramesGetsChecks(@TempDir Path old) throws Exception {
        compile("Old", """
                public class Old {
                    public Runnable sync;
                    double[][] m = {{1, 2}, {3, 4}};
                    public Object[] arrays() { return new Object[] {m}; }
                    public Object run() {
                        for (int i = 0; i < 2; i++) m[i][0] += m[1][i];
                        try { java.util.Arrays.fill(m[0], 1, 3, 5); } catch (RuntimeException e) { m[1][1]++; }
                        return m[1][0];
                    }
                }""");
        ClassNode node = new ClassNode();
        new ClassReader(Files.readAllBytes(folder.resolve("Old.class"))).accept(node, ClassReader.SKIP_FRAMES);
        node.version = Opcodes.V1_4;
        ClassWriter writer = new ClassWriter(0);
        node.accept(writer);
        Files.write(old.resolve("Old.class"), writer.toByteArray());
        assertSameAsPlainJava(old, "Old", Form.FAST_LOOPS);
    }

    @Test
    @Tag("slow")
    void largeMethodsGetSmallerChecksOrAreRefused() throws Exception {
        String method =
                "public Object run%d() { double[] x = a; double s = 0; for (int i = 0; i < 2; i++) { %s } return s; }\n";
        String statement = "x[i] += x[1];";
        compile(
                "Large",
                "public class Large extends Shapes {" + method.formatted(1, statement.repeat(2000))
                        + method.formatted(2, statement.repeat(4000)) + "}");
        assertSameAsPlainJava(folder, "Large", Form.FAST_LOOPS);

        compile(
                "TooLarge",
                "public class TooLarge extends Shapes {" + method.formatted(3, statement.repeat(6000)) + "}");
        try (CheckedLoader loader = new CheckedLoader(folder, Form.FAST_LOOPS)) {
            assertThatThrownBy(() -> loader.loadClass("TooLarge"))
                    .hasMessage("its method run3 would be larger than the JVM allows. Split that method.");
        }
    }
}
