package jp.compiler;

import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.List;
import jp.compiler.internal.driver.CompilerCommand;

/** The JavaParty compiler. It takes javac's options, and reports in javac's format. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Charset charset = Charset.defaultCharset();
        System.exit(run(new PrintWriter(System.out, true, charset), new PrintWriter(System.err, true, charset), args));
    }

    /**
     * Compiles in this JVM.
     *
     * @return javac's status: 0 for success, 1 for errors in the program, 2 for a bad command line, 3 if a file cannot be
     *     read or written, and 4 for a fault of the compiler
     */
    public static int run(PrintWriter out, PrintWriter err, String... args) {
        try {
            return new CompilerCommand(out, err).run(List.of(args));
        } finally {
            out.flush();
            err.flush();
        }
    }
}
