package jp.compiler.internal.driver;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Runs one command line, and turns each way that it can end into a message and javac's status. */
public final class CompilerCommand {
    private static final int OK = 0;
    private static final int ERRORS = 1;
    private static final int USAGE = 2;
    private static final int SYSTEM = 3;
    private static final int FAULT = 4;

    private static final Set<String> HELP = Set.of("--help", "-help", "-?");
    private static final Set<String> VERSION = Set.of("--version", "-version");

    private static final String HELP_TEXT = """
            Usage: jpc [options] FILE.java...

            Compiles JavaParty programs: Java with remote classes. Start the result with javaparty.

              -d DIR              Where to write the class files
              -cp PATH            Where to find classes and sources; the JavaParty runtime is always there
              -p PATH             Where to find modules; the runtime is always there too
              -genjpsource DIR    Also write the Java that jpc gives to javac
              --no-aggregate      Send every call by itself
              --explain-aggregation
                                  List the calls that travel together, and what ends each run
              @FILE               Read options and file names from a file
              -JOPTION            Pass an option to the compiler's own JVM
              --help, --version   Print this text, or the version

            All other options are javac's; see javac --help.""";

    private final PrintWriter out;
    private final PrintWriter err;

    public CompilerCommand(PrintWriter out, PrintWriter err) {
        this.out = out;
        this.err = err;
    }

    public int run(List<String> arguments) {
        try {
            return compile(ArgumentFiles.expand(arguments));
        } catch (UsageError | InvalidPathException e) {
            return fail(USAGE, String.valueOf(e.getMessage()));
        } catch (IOException e) {
            return fail(SYSTEM, describe(e));
        } catch (UncheckedIOException e) {
            return fail(SYSTEM, describe(Objects.requireNonNull(e.getCause())));
        } catch (StackOverflowError | OutOfMemoryError e) {
            return fail(SYSTEM, "out of resources (" + e + "); give jpc more with -J-Xss or -J-Xmx");
        } catch (RuntimeException e) {
            fail(FAULT, "jpc has a fault. Please report it, with the program and this trace.");
            e.printStackTrace(err);
            return FAULT;
        }
    }

    private int compile(List<String> arguments) throws IOException {
        if (arguments.stream().anyMatch(HELP::contains)) {
            out.println(HELP_TEXT);
            return OK;
        }
        List<String> rest =
                arguments.stream().filter(word -> !VERSION.contains(word)).toList();
        if (rest.size() < arguments.size()) {
            out.println("jpc "
                    + Objects.requireNonNullElse(
                            CompilerCommand.class.getPackage().getImplementationVersion(), "dev"));
            if (rest.isEmpty()) {
                return OK;
            }
        }
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) {
            return fail(SYSTEM, System.getProperty("java.home") + " has no javac; set JAVA_HOME to a JDK");
        }
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
            boolean launching = rest.size() > 1 && rest.get(0).equals(SourceLaunch.OPTION);
            CompilerOptions options =
                    new CompilerOptions(rest.subList(launching ? 2 : 0, rest.size()), List.of(javac, files));
            if (options.files.isEmpty() && options.modules.isEmpty()) {
                throw new UsageError("no source files (--help shows the usage)");
            }
            Compilation compilation = new Compilation(javac, files, options, err);
            boolean compiled = launching
                    ? new SourceLaunch(compilation, files, options).compileInto(Path.of(rest.get(1)), out)
                    : compilation.run(out);
            return compiled ? OK : ERRORS;
        }
    }

    private static String describe(IOException failure) {
        return "cannot read or write a file: " + failure.getMessage() + " ("
                + failure.getClass().getSimpleName() + ")";
    }

    private int fail(int status, String message) {
        err.println("error: " + message);
        return status;
    }
}
