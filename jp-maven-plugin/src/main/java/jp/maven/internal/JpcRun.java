package jp.maven.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jp.compiler.Main;

/** One finished run of jpc: its status, and what it printed. */
record JpcRun(int status, String out, String err) {
    static boolean isJvmOption(String argument) {
        return argument.startsWith("-J");
    }

    static JpcRun inThisJvm(List<String> arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(new PrintWriter(out), new PrintWriter(err), arguments.toArray(String[]::new));
        return new JpcRun(status, out.toString(), err.toString());
    }

    /** @param scratch the start of the names of the files that hold the arguments and the output */
    static JpcRun forked(Jdk jdk, String classPath, List<String> arguments, Path scratch) throws IOException {
        Path argumentFile = Path.of(scratch + ".args");
        Path out = Path.of(scratch + ".out");
        Path err = Path.of(scratch + ".err");
        List<String> jvm = new ArrayList<>(
                List.of(jdk.java().toString(), "-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8", "-cp", classPath));
        List<String> program = new ArrayList<>(List.of(Main.class.getName(), "@" + argumentFile));
        // The names of a large module's sources are too long for a command line.
        List<String> quoted = new ArrayList<>();
        for (String argument : arguments) {
            if (isJvmOption(argument)) {
                jvm.add(argument.substring(2));
            } else if (argument.startsWith("@")) {
                // One argument file cannot name another.
                program.add(argument);
            } else {
                quoted.add(quote(argument));
            }
        }
        Files.write(argumentFile, quoted);
        jvm.addAll(program);
        Process process = new ProcessBuilder(jvm)
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            process.getOutputStream().close();
            int status = process.waitFor();
            return new JpcRun(
                    status, new String(Files.readAllBytes(out), UTF_8), new String(Files.readAllBytes(err), UTF_8));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("jpc was interrupted");
        } finally {
            process.destroy();
        }
    }

    private static String quote(String argument) {
        return '"'
                + argument.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                + '"';
    }
}
