package jp.launcher.internal.process;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jp.launcher.internal.InstallationFolder;
import jp.launcher.internal.LaunchException;
import jp.launcher.internal.TemporaryFolder;
import jp.launcher.internal.UnlinkedTempFile;
import jp.launcher.internal.program.JobProgram;
import jp.launcher.internal.program.ProgramJar;
import org.jspecify.annotations.Nullable;

/**
 * The compilation of {@code javaparty FILE.java}. Each launcher has {@code jpc} compile the file for itself, so hosts need
 * share no temporary folder, and no code comes from a peer.
 */
public final class SourceProgram {
    /** The JVM's options that decide what compiles, and that javac spells alike. */
    private static final String FOR_JAVAC_TOO = "--(add-modules|add-exports|limit-modules|module-path)=.*";

    /** Rank 0 is both supervisor and rank agent, and compiles once. This also keeps the jars open. */
    private static final Map<JobProgram, SourceProgram> COMPILED = new HashMap<>();

    private final JobProgram program;
    private final List<UnlinkedTempFile> open = new ArrayList<>();
    private JobProgram result;
    private @Nullable LaunchException failure;

    private SourceProgram(JobProgram program) {
        this.program = program;
        result = program;
    }

    /**
     * Compiles the program if it is a source file, unless this process has done that.
     *
     * @param aloud whether the user gets the compiler's messages from this process
     */
    public static synchronized SourceProgram compile(JobProgram program, boolean aloud) throws InterruptedException {
        if (!program.isSource()) {
            return new SourceProgram(program);
        }
        SourceProgram known = COMPILED.get(program);
        if (known == null) {
            known = new SourceProgram(program);
            COMPILED.put(program, known);
            try {
                known.run(aloud);
            } catch (LaunchException e) {
                known.failure = e;
            }
        }
        return known;
    }

    public void check() throws LaunchException {
        if (failure != null) {
            throw failure;
        }
    }

    /** What this process's nodes are to run. */
    public JobProgram result() throws LaunchException {
        check();
        return result;
    }

    private void run(boolean aloud) throws LaunchException, InterruptedException {
        String file = program.mainClass();
        if (!new File(file).isFile()) {
            throw LaunchException.failure("Could not find the source file " + file);
        }
        String jar = newJar();
        ProcessBuilder builder = new ProcessBuilder(command(jar)).redirectOutput(Redirect.DISCARD);
        builder.redirectError(aloud ? Redirect.INHERIT : Redirect.PIPE);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        try {
            Process jpc = builder.start();
            jpc.getOutputStream().close();
            String said = new String(jpc.getErrorStream().readAllBytes(), Charset.defaultCharset());
            if (jpc.waitFor() != 0) {
                throw LaunchException.withStatus(jpc.exitValue(), "Could not compile " + file + firstError(said));
            }
        } catch (IOException e) {
            throw LaunchException.failure("Could not run jpc: " + e.getMessage());
        }
        result = program.compiled(jar, new ProgramJar(jar).mainClass());
    }

    private static String firstError(String said) {
        return said.lines()
                .filter(line -> line.contains("error: ") || line.startsWith("jpc: "))
                .findFirst()
                .map(": "::concat)
                .orElse("");
    }

    private String newJar() throws LaunchException {
        try {
            if (UnlinkedTempFile.isPossible()) {
                open.addAll(UnlinkedTempFile.create(1));
                return open.get(0).path();
            }
            File jar = Files.createTempFile(new File(TemporaryFolder.path()).toPath(), "javaparty-", ".jar")
                    .toFile();
            jar.deleteOnExit();
            return jar.getPath();
        } catch (IOException | InvalidPathException e) {
            throw LaunchException.failure("There is no place for the classes of " + program.mainClass() + ": "
                    + TemporaryFolder.path() + " cannot be written. Set TMPDIR.");
        }
    }

    private List<String> command(String jar) {
        List<String> words = new ArrayList<>(NodeProcess.TETHERED);
        words.addAll(
                List.of(InstallationFolder.command("jpc"), "--launch", jar, "--class-path=" + program.classPath()));
        for (String option : program.jvmOptions()) {
            if (option.matches(FOR_JAVAC_TOO)) {
                words.add(option);
            } else if (option.equals("--enable-preview")) {
                words.addAll(List.of(
                        option, "-source", Integer.toString(Runtime.version().feature())));
            }
        }
        // To jpc, these would begin an option or an argument file.
        words.add(program.mainClass().matches("[-@].*") ? "./" + program.mainClass() : program.mainClass());
        return words;
    }
}
