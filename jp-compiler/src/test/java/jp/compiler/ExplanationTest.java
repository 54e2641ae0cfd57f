package jp.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.ClassNode;

/** What is aggregated, as {@code --explain-aggregation} tells it. */
class ExplanationTest {
    @TempDir
    Path folder;

    private String explain(String statements) throws IOException {
        Workbench bench = new Workbench(folder);
        Path other = bench.write("Other.java", "class Other { static int f(int i) { return i; } }");
        Path user = bench.write("User.java", """
                class User { int field; volatile int flag; void use(Cell r, int[] given) {
                %s
                }
                static int slow(int i) { while (i > 1) i /= 2; return i; }
                }
                remote class Cell {
                    int[] out;
                    int get(int i) { return i; }
                    void put(int i) {}
                    void putAll(int[] values) {}
                }
                """.formatted(statements));
        Workbench.Outcome outcome = bench.jpc("--explain-aggregation", user, other);
        assertThat(outcome.err()).isEmpty();
        return outcome.out().replace(user.toString(), "User.java");
    }

    @Test
    void namesEachLine() throws IOException {
        assertThat(explain("int x = r.get(1);\nr.put(x + 1);\nr.putAll(given);\nSystem.out.println();\nr.put(2);"))
                .isEqualTo("""
                        User.java:2: 3 calls travel together: Cell.get (line 2), Cell.put (line 3), Cell.putAll (line 4)
                          shared data is read for line 4, which waits if a call before it synchronizes or calls out
                          the run ends because line 5 calls PrintStream.println, which may have effects
                        User.java:6: Cell.put travels alone
                          line 7 leaves the method
                        """);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "field = r.get(1); r.put(2);                             | writes the field field",
                "r.put(1); r.put(flag);                                  | reads the volatile field flag",
                "given[0] = r.get(1); r.put(2);                          | writes to an array",
                "r.put(given[r.get(1)]);                                 | needs an earlier result at the caller",
                "if (r.get(1) > 0) r.put(2); else r.put(3); r.put(4);    | 4 calls travel together",
                "switch (r.get(1)) { case 1: r.put(2); }                 | branches",
                "(r.get(1) > 0 ? r : null).put(2);                       | uses an object that an earlier result has chosen",
                "int[] a = new int[2]; a[0] = r.get(1); a[1] = r.get(2); | 2 calls travel together",
                "int[] a = {0}; a[0] = r.get(1); r.putAll(a);            | uses an object that the run has written to",
                "int[] a = {0}; r.out = a; field++; a[0] = r.get(1); r.put(2); | writes to an array",
                "Object[] a = new String[1]; a[0] = r.get(1); r.put(2);  | writes to an array",
                "while (flag > 0) { User u = new User(); u.field = r.get(1); r.put(2); u.use(r, given); } | 2 calls travel together",
                "User v = new User(); while (flag > 0) { User u = new User(); v.field = r.get(1); r.put(2); u.use(r, given); v = u; } | writes the field field",
                "r.put(1); r.put(slow(9));                               | calls slow, which may take long",
                "r.put(1); r.put(Other.f(9));                            | calls Other.f, which may have effects",
                "r.put(1); new Cell().put(2);                            | creates a remote object",
                "r.put(1); synchronized (r) { r.put(2); }                | uses a monitor",
                "r.put(1); try { r.put(2); } catch (Error e) {}          | has other exception handlers",
                "for (int i = 0; i < 9; i++) { r.put(i); r.get(i); }     | the loop sends no chunks",
                "for (int i = 0; i < 9; i++) r.put(r.get(i));            | waits for the result of Cell.get",
                "for (int i = 0; i < 9; i++) { r.put(i); field++; }      | writes the field field",
                "while (flag == 0) r.put(1);                             | reads the volatile field flag",
                "for (int i = 0; i < 9; i++) try { r.put(i); } finally { given = null; } | starts a try block",
                "for (int i = 0; i < 9; i++) { int[] a = {0}; r.putAll(a); a[0]++; r.putAll(a); } | an array that the loop fills",
                "for (int i = 0; i < 9; i++) r.out[i] = slow(i);         | the loop sends its calls in chunks: Cell.out (line 2)"
            })
    void saysWhy(String statements, String reason) throws IOException {
        assertThat(explain(statements)).contains(reason);
    }

    @Test
    void longRunIsSplit() throws IOException {
        assertThat(explain("r.put(1);\n".repeat(70)))
                .contains("63 calls travel together", "would make the run too long", "7 calls");
    }

    @Test
    void methodStaysSmallEnoughToBeCompiled() throws IOException {
        assertThat(explain("r.put(r.get(field)); field++;\n".repeat(250)))
                .contains("2 calls travel together", "would grow too large");
        ClassNode user = new ClassNode();
        new ClassReader(Files.readAllBytes(folder.resolve("classes/User.class"))).accept(user, 0);
        CodeSizeEvaluator size = new CodeSizeEvaluator(null);
        user.methods.forEach(method -> method.instructions.accept(size));
        assertThat(size.getMinSize()).isBetween(6900, 8000);
    }
}
