package jp.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import jp.compiler.internal.classfile.FormatAttribute;
import jp.gen.Companion;
import jp.lang.RemoteError;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

class SeparateCompilationTest {
    private static final String BASE = """
            package lib;
            public remote class Base {
                public static final String NAME = String.valueOf("base");
                protected static int[] shared = {0};
                protected int[] cells = {0};
                public Secret secret = new Secret();
                protected void bump(int[] cell) { cell[0]++; }
                public void visit(int[] cell) { bump(cell); cell[0]++; }
                public class Cursor { public int next() { int[] c = {0}; bump(c); return c[0]; } }
            }
            class Secret {}
            """;

    private Workbench library;
    private Workbench app;

    @BeforeEach
    void compileLibrary(@TempDir Path folder) throws IOException {
        library = new Workbench(folder.resolve("library"));
        app = new Workbench(folder.resolve("app"));
        library.compile(library.write("lib/Base.java", BASE));
    }

    @Test
    void aSubclassInAnotherPackageKeepsOwnAndOutsideApart() throws Exception {
        app.compile("-cp", library.classes(), app.write("Heir.java", """
                @SuppressWarnings("remote")
                public class Heir extends lib.Base {
                    class Helper {
                        String run(Heir other) {
                            int[] cell = {0};
                            bump(cell);
                            other.bump(cell);
                            int[] own = cells;
                            own[0] += 5;
                            other.cells[0]++;
                            shared[0] += 3;
                            return "" + cell[0] + cells[0] + shared[0] + (cells = cell)[0];
                        }
                    }
                    String run() { return new Helper().run(this) + new Cursor().next() + NAME; }
                    public static Object result() { Heir h = new Heir(); return h.run() + h.new Cursor().next(); }
                }
                """));
        assertThat(app.resultOf("Heir", library.classes())).isEqualTo("16311base0");
    }

    @Test
    void theMarksOfAClassFileShareWhatAnotherCompilationStores() throws Exception {
        library.compile(library.write("lib/Store.java", """
                package lib;
                import jp.lang.Shared;
                public remote class Store {
                    @Shared public static int[] current;
                    @Shared protected static int[] inherited;
                    @Shared public static final int[] TABLE = {0};
                    @Shared public int[] cells;
                    public Store(@Shared int[] first) { first[0]++; }
                    public void bump(int[] row) { row[0]++; }
                    public void keep(@Shared int[] row) { cells = row; }
                    @Shared public static class Plain { public int[] cells; }
                }
                """));
        app.compile("-cp", library.classes(), app.write("User.java", """
                import lib.Store;
                public class User extends Store {
                    User(int[] first) { super(first); }
                    static class Inner { static void set(int[] row) { inherited = row; } }
                    public static Object result() {
                        int[] a = {0}, b = {0}, c = {0}, d = {0}, e = {0}, f = {0};
                        Store store = new Store(a);
                        store.cells = b;
                        Store.current = c;
                        new Store.Plain().cells = d;
                        store.keep(e);
                        Inner.set(f);
                        int[] fetched = store.cells;
                        fetched[0]++;
                        for (int[] row : new int[][] {b, c, d, e, f, Store.TABLE}) store.bump(row);
                        return "" + a[0] + b[0] + c[0] + d[0] + e[0] + f[0] + Store.TABLE[0];
                    }
                }
                """));
        assertThat(app.resultOf("User", library.classes())).isEqualTo("1111211");
    }

    @Test
    void aStaticFinalStaysFinal() throws IOException {
        Path user = app.write("User.java", "class User { { lib.Base.NAME = null; } }");
        assertThat(app.jpc("-cp", library.classes(), user).err())
                .contains("User.java:1: error: cannot assign a value to final variable NAME");
    }

    @Test
    void aValueOfAnInaccessibleClassIsRefused() throws IOException {
        Path user = app.write("User.java", "class User {\n  Object o = new lib.Base().secret;\n}");
        assertThat(app.jpc("-cp", library.classes(), user).err()).contains("User.java:2: error:", "lib.Secret");
    }

    @Test
    void findsRemoteSourcesOnTheSourcePath() throws Exception {
        Path user = app.write("User.java", """
                public class User {
                    @SuppressWarnings("remote")
                    public static Object result() { int[] c = {0}; /** @at 0 */ new lib.Base().visit(c); return c[0]; }
                }
                """);
        app.compile("-sourcepath", library.folder(), "-implicit:none", user);
        assertThat(app.classFiles()).noneMatch(name -> name.contains("Base"));

        app.compile("-cp", library.folder() + File.pathSeparator + app.folder(), user);
        assertThat(app.resultOf("User")).isEqualTo(0);
    }

    @Test
    void looksAtNoNeighbourButOneNamedThread() throws IOException {
        app.write("work/Broken.java", "package work; class Broken { oops }");
        Path worker = app.write("work/Worker.java", "package work; remote class Worker extends Thread {}");
        app.compile("-cp", app.folder(), worker);

        app.write("work/Thread.java", "package work; class Thread {}");
        assertThat(app.jpc("-cp", app.folder(), worker).err()).contains("Worker.java:1: error:", "package's Thread");
    }

    @Test
    void plainJavaCanCallARemoteClassButNotExtendIt() throws Exception {
        Path caller = app.write("Caller.java", """
                public class Caller {
                    public static Object result() { int[] c = {0}; new lib.Base().visit(c); return c[0]; }
                }
                """);
        Path heir = app.write(
                "Heir.java",
                "public class Heir extends lib.Base { public static Object result() { return new Heir(); } }");
        String path = library.classes() + File.pathSeparator + System.getProperty("java.class.path");
        String[] arguments = {
            "-Xlint:classfile",
            "-Werror",
            "-proc:none",
            "-cp",
            path,
            "-d",
            app.classes().toString(),
            caller.toString(),
            heir.toString()
        };
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();

        assertThat(app.resultOf("Caller", library.classes())).isEqualTo(0);
        assertThatThrownBy(() -> app.resultOf("Heir", library.classes()))
                .cause()
                .isInstanceOf(RemoteError.class)
                .hasMessageContaining("Heir must be compiled by jpc");
    }

    @ParameterizedTest
    @ValueSource(ints = {Companion.FORMAT - 1, Companion.FORMAT + 1})
    void anotherFormatIsRefused(int format) throws IOException {
        Path file = library.classes().resolve("lib/Base.class");
        ClassNode node = new ClassNode();
        new ClassReader(Files.readAllBytes(file)).accept(node, 0);
        node.attrs = List.of(new FormatAttribute(format, List.of(), Map.of()));
        ClassWriter writer = new ClassWriter(0);
        node.accept(writer);
        Files.write(file, writer.toByteArray());

        Workbench.Outcome outcome =
                app.jpc("-cp", library.classes(), app.write("User.java", "class User { lib.Base base; }"));

        assertThat(outcome.err()).contains("User.java:1: error: class lib.Base has class-file format " + format);
    }

    @Test
    void anAnnotationProcessorRunsOnceAndMayWriteRemoteClasses() throws Exception {
        library.compile(library.write("Maker.java", """
                import java.util.Set;
                import javax.annotation.processing.*;
                import javax.lang.model.SourceVersion;
                import javax.lang.model.element.TypeElement;

                @SupportedAnnotationTypes("java.lang.Deprecated")
                public class Maker extends AbstractProcessor {
                    public SourceVersion getSupportedSourceVersion() { return SourceVersion.latest(); }

                    public boolean process(Set<? extends TypeElement> found, RoundEnvironment round) {
                        if (found.isEmpty()) return false;
                        try (var out = processingEnv.getFiler().createSourceFile("Made").openWriter()) {
                            out.write("remote class Made { void clear(int[] a) { a[0] = 0; } }");
                        } catch (java.io.IOException e) {
                            throw new IllegalStateException(e);
                        }
                        return false;
                    }
                }
                """));
        app.compile("-processorpath", library.classes(), "-processor", "Maker", app.write("User.java", """
                public @Deprecated class User {
                    @SuppressWarnings("remote")
                    public static Object result() { int[] a = {4}; /** @at 0 */ new Made().clear(a); return a[0]; }
                }
                """));
        assertThat(app.resultOf("User")).isEqualTo(4);
    }
}
