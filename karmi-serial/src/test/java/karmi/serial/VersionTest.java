package karmi.serial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import javax.tools.ToolProvider;
import karmi.serial.CopyException.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two nodes with different builds of the same classes. Each build's {@code Make} gives the value to send. */
class VersionTest {
    private static final String SERIAL = "implements Serializable { static final long serialVersionUID = 1;";

    @TempDir
    Path folder;

    private Link link;

    private ClassLoader compile(String name, String source) throws IOException {
        Path classes = Files.createTempDirectory(folder, name);
        Path file = Files.writeString(classes.resolve("Make.java"), "import java.io.*; import java.util.*; " + source);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", "-cp", "", file.toString()))
                .isZero();
        return new URLClassLoader(new URL[] {classes.toUri().toURL()});
    }

    private Object pass(String value, String sender, String receiver) throws Exception {
        ClassLoader sending =
                compile("sender", sender + " public class Make { public static Object it = " + value + "; }");
        ClassLoader receiving = compile("receiver", receiver);
        link = new Link(256, TestPolicy.INSTANCE, Link.SENDER, Link.RECEIVER.withClassLoader(receiving));
        return link.pass(sending.loadClass("Make").getField("it").get(null));
    }

    private CopyException failure(String value, String sender, String receiver) {
        CopyException failure = catchThrowableOfType(CopyException.class, () -> pass(value, sender, receiver));
        assertThat(failure).hasMessageContainingAll("node 0", "node 1");
        assertThat(link.pass(List.of(new UUID(1, 2)))).containsExactly(new UUID(1, 2));
        return failure;
    }

    @Test
    void differenceIsNamed() {
        assertThat(failure("new A()", "class A { int x; }", "class A { long x; }"))
                .hasMessageContaining(
                        "Class A differs between node 0 and node 1: field x is int on node 0 but long on node 1");
        assertThat(failure("new A()", "class A { int x, y; }", "class A { int x; }"))
                .hasMessageContaining("field y exists on node 0 but not on node 1");
        assertThat(failure("new A(1)", "record A(int x) {}", "record A(int x, int z) {}"))
                .hasMessageContaining("field z exists on node 1 but not on node 0");
        assertThat(failure("new A()", "class A extends Exception { int x; }", "class A extends Exception {}"))
                .hasMessageContaining("field x");
        assertThat(failure("new A()", "class A {}", "enum A {}").kind()).isEqualTo(Kind.VERSION_MISMATCH);
        assertThat(failure("new A()", "class A " + SERIAL + "}", "class A " + SERIAL.replace('1', '2') + "}"))
                .hasMessageContaining("serialVersionUID is 1 on node 0 but 2 on node 1");
        assertThat(failure("new A()", "class A " + SERIAL + "int x; }", "class A " + SERIAL + "String x; }"))
                .hasMessageContaining("field x");
        assertThat(failure("new A[] {}", "class A {}", "").kind()).isEqualTo(Kind.MISSING_CLASS);
    }

    @Test
    void enumsAreMatchedByName() throws Exception {
        assertThat(pass("E.B", "enum E { A, B }", "enum E { B, C }")).hasToString("B");
        assertThat(failure("E.A", "enum E { A, B }", "enum E { B, C }")).hasMessageContaining("constant A");
    }

    @Test
    void classesWithTheSameVersionEvolve() throws Exception {
        String gone = "class Gone " + SERIAL + "int[] data = {1}; }";
        String show = "public String toString() { return kept + \" \" + added; } }";
        assertThat(pass(
                        "new A()",
                        gone + "class A " + SERIAL
                                + "int old = 1; Object dropped = List.of(new Gone()); String kept = \"k\"; }",
                        "class A " + SERIAL + "String kept; int added = 5;" + show))
                .hasToString("k 0");
        assertThat(pass(
                        "new A(1, \"k\")",
                        "record A(int old, String kept) " + SERIAL + "}",
                        "record A(long added, String kept) " + SERIAL + show))
                .hasToString("k 0");
        assertThat(pass(
                        "new A()",
                        gone + "class A " + SERIAL
                                + "String kept = \"k\"; private void writeObject(ObjectOutputStream o)"
                                + " throws IOException { o.defaultWriteObject(); o.writeObject(new Gone()); } }",
                        "class B " + SERIAL + "int added; private void readObjectNoData() { added = 9; } }"
                                + "class A extends B " + SERIAL + "String kept;" + show))
                .hasToString("k 9");
        for (String parent : List.of("ArrayList<String>", "Exception")) {
            String head = "class A extends " + parent + " " + SERIAL;
            assertThat(pass(
                            "new A()",
                            head + "int old; String kept = \"k\"; }",
                            head + "String kept; int added;" + show))
                    .hasToString("k 0");
        }
    }

    @Test
    void classAndRecordTakeEachOthersPlace() throws Exception {
        String show = "public String toString() { return count + kept; } }";
        String record = "record A(int count, String kept) " + SERIAL + show;
        String parent = "class B " + SERIAL + "int count = 9; Object kept = new Gone(); } class Gone " + SERIAL + "}";
        String fields = SERIAL + "int count = 3; String kept = \"k\";";
        String hook = "private void writeObject(ObjectOutputStream o) throws IOException"
                + " { o.defaultWriteObject(); o.writeInt(1); o.writeObject(new Gone()); }";
        for (String plain : List.of("class A " + fields, "class A extends B " + fields, "class A " + fields + hook)) {
            assertThat(pass("new A()", parent + plain + show, record)).hasToString("3k");
            assertThat(pass("new A(4, \"r\")", record, parent + plain + show)).hasToString("4r");
        }
        assertThat(failure("new A()", "class A { int x; }", "record A(int x) {}"))
                .hasMessageContaining("an ordinary class on node 0 but a record on node 1");
    }

    @Test
    void subclassOfACollectionMayLoseItsHooks() throws Exception {
        String plain = "class A extends ArrayList<String> " + SERIAL + "int count = 3; { add(\"x\"); }"
                + " public String toString() { return count + super.toString(); }";
        String hooked = plain + "private void writeObject(ObjectOutputStream o) throws IOException"
                + " { o.defaultWriteObject(); o.writeObject(\"more\"); } }";
        assertThat(pass("new A()", hooked, plain + "}")).hasToString("3[x]");
        assertThat(failure("new A()", plain + "}", hooked))
                .hasMessageContaining(
                        "a subclass of java.util.ArrayList without hooks or overriding methods on node 0");
    }

    @Test
    void droppedFieldSparesWhatItShares() throws Exception {
        String known = "class A " + SERIAL + "int[] kept = {7}; public String toString() { return \"\" + kept[0]; }";
        assertThat(pass(
                        "new A()",
                        "class Gone {}" + known + "Object dropped = List.of(kept, new Gone()); }",
                        known + "}"))
                .hasToString("7");
    }

    @Test
    void missingExceptionClassKeepsNameMessageAndTrace() throws Exception {
        String sender = "class Data {} class Lost extends Exception { Data data = new Data();"
                + " Lost() { super(\"why\", new IOException(\"cause\")); } }";
        Throwable thrown = (Throwable) pass("new Lost()", sender, "");
        assertThat(thrown).isInstanceOf(ForeignException.class).hasMessage("Lost: why");
        assertThat(thrown.getStackTrace()[0].getClassName()).isEqualTo("Make");
        assertThat(thrown.getCause()).isInstanceOf(IOException.class).hasMessage("cause");
    }

    @Test
    void exceptionFieldOfAMissingClassIsNull() throws Exception {
        String known = "class Known extends Exception { Object data; Known(Object data) { this.data = data; }"
                + " public String getMessage() { return \"\" + data; } }";
        assertThat((Throwable) pass("new Known(List.of(new Data()))", known + "class Data {}", known))
                .hasMessage("null")
                .isNotInstanceOf(ForeignException.class);
    }

    @Test
    void classObjectIsNotInitialized() throws Exception {
        String source = "class A { static { if (true) throw new Error(); } }";
        assertThat(((Class<?>) pass("A.class", source, source)).getName()).isEqualTo("A");
    }
}
