package jp.compiler.internal.driver;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.annotation.processing.Processor;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import jp.compiler.internal.check.SourceChecker;
import jp.compiler.internal.classfile.CompilationFacts;
import jp.compiler.internal.classfile.FormatAttribute;
import jp.compiler.internal.text.AggregationExplanation;
import jp.compiler.internal.text.CompileError;
import jp.compiler.internal.text.ErrorReport;
import jp.compiler.internal.text.SourceText;
import jp.compiler.internal.weave.Weaver;
import jp.lang.RemoteObject;
import karmi.Immutable;
import karmi.access.Access;
import karmi.batch.Batch;
import karmi.reference.RemoteReference;
import karmi.transport.InvocationContext;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * The phases, in order. javac first compiles the program as written, less {@code remote}, so ordinary mistakes get its
 * own messages; the checks run inside that. If they want marks in the source, javac compiles again. Then the weaver
 * rewrites the class files, and only then is anything written.
 */
final class Compilation {
    /** One class from each library that programs or their class files refer to. */
    private static final List<Class<?>> RUNTIME = List.of(
            RemoteObject.class,
            RemoteReference.class,
            InvocationContext.class,
            Immutable.class,
            Access.class,
            Batch.class);

    private final JavaCompiler javac;
    private final StandardJavaFileManager files;
    private final CompilerOptions options;
    private final PrintWriter err;
    private final ErrorReport report = new ErrorReport();
    private final CompilationFacts facts = new CompilationFacts();
    private AggregationExplanation explanation = new AggregationExplanation();

    final CompilerFileManager fileManager;

    Compilation(JavaCompiler javac, StandardJavaFileManager files, CompilerOptions options, PrintWriter err) {
        this.javac = javac;
        this.files = files;
        this.options = options;
        this.err = err;
        this.fileManager = new CompilerFileManager(files, options.encoding, report);
    }

    /** Returns whether the program is free of errors. */
    boolean run(PrintWriter out) throws IOException {
        boolean compiled = compileAsWritten();
        if (compiled && report.isEmpty()) {
            Map<String, Map<String, byte[]>> classes = weave();
            if (report.isEmpty()) {
                write(classes);
                if (options.explainsAggregation) {
                    explanation.print(out);
                }
                return true;
            }
        }
        if (!report.isEmpty()) {
            report.print(err);
        }
        return false;
    }

    private static List<Path> librariesOf(List<Class<?>> classes) throws IOException {
        List<Path> libraries = new ArrayList<>();
        for (Class<?> library : classes) {
            try {
                libraries.add(Path.of(library.getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI()));
            } catch (URISyntaxException e) {
                throw new IOException("the library of " + library.getName(), e);
            }
        }
        return libraries;
    }

    private void setClassPath() throws IOException {
        Set<Path> path = new LinkedHashSet<>(options.classPath);
        path.addAll(librariesOf(RUNTIME));
        path.addAll(librariesOf(List.of(NullMarked.class)));
        files.setLocationFromPaths(StandardLocation.CLASS_PATH, path);
    }

    private Set<ScannedSource> namedSources() throws IOException {
        List<JavaFileObject> all = new ArrayList<>();
        files.getJavaFileObjectsFromPaths(options.files).forEach(all::add);
        if (!options.modules.isEmpty()) {
            // Making a task hands the options to the file manager.
            task(Writer.nullWriter(), null, options.javac, List.of());
            for (String module : options.modules) {
                NamedModules.sourcesOf(files, module).forEach(all::add);
            }
        }
        Set<ScannedSource> named = new LinkedHashSet<>();
        for (JavaFileObject file : all) {
            ScannedSource source = fileManager.sourceOf(file);
            source.explicit = true;
            named.add(source);
        }
        return named;
    }

    private boolean compileAsWritten() throws IOException {
        setClassPath();
        Set<ScannedSource> named = namedSources();
        named.forEach(ScannedSource::outline);
        if (!report.isEmpty()) {
            return false;
        }
        StringWriter printed = new StringWriter();
        boolean batches = ProcessorFinder.mentionBatches(named);
        List<String> flags = new ArrayList<>(options.javac);
        if (batches) {
            // It would warn that no processor claims the annotation that stands for "remote".
            flags.add("-Xlint:-processing");
        }
        JavacTask task = task(printed, null, flags, named);
        AnalysisListener analysis = new AnalysisListener(task, fileManager, facts, report, SourceChecker::check);
        analysis.checkCopies();
        boolean compiled;
        ProcessorWatcher processing = new ProcessorWatcher(task, fileManager);
        try (ProcessorFinder processors = new ProcessorFinder(files, options)) {
            analysis.expectsChanges = processing.run(processors.find(batches), flags);
            compiled = task.call();
        } catch (IllegalStateException badOptions) {
            throw usageError(badOptions);
        } finally {
            JavacMessages.print(printed.toString(), fileManager.readSources(), err);
        }
        if (!compiled) {
            report.clear();
            return false;
        }
        if (fileManager.outputs.isEmpty()) {
            // Options such as -proc:only stop javac before it analyses anything.
            return true;
        }
        boolean marked = analysis.applyMarks();
        analysis.reportUnclaimedPlacements();
        // The expressions of @at comments are code only in the second run, and may need marks of their own.
        if (marked && report.isEmpty() && compileMarked(processing).applyMarks()) {
            compileMarked(processing);
        }
        return true;
    }

    private AnalysisListener compileMarked(ProcessorWatcher first) throws IOException {
        List<String> quiet = new ArrayList<>(options.javac);
        quiet.removeIf(option -> option.matches("-Werror.*|-verbose|-XprintRounds|-XprintProcessorInfo")
                || (option.startsWith("-Xplugin:") && !first.repeatsPlugins()));
        fileManager.repeating = true;
        fileManager.outputs.clear();
        List<ScannedSource> sources = fileManager.readSources().stream()
                .filter(source -> source.explicit && !first.regenerates(source))
                .toList();
        JavacTask task = task(Writer.nullWriter(), this::reportInMarkedSource, quiet, sources);
        AnalysisListener analysis =
                new AnalysisListener(task, fileManager, facts, report, SourceChecker::checkPlacements);
        boolean compiled;
        try (ProcessorFinder processors = new ProcessorFinder(files, options)) {
            List<Processor> repeated = first.repeatsAny()
                    ? processors.find(true).stream().filter(first::repeats).toList()
                    : List.of();
            analysis.expectsChanges = new ProcessorWatcher(task, fileManager).run(repeated, quiet);
            compiled = task.call();
        }
        if (!compiled) {
            if (report.isEmpty()) {
                throw new IllegalStateException("javac refused the marked sources without a message");
            }
            analysis.discard();
        }
        return analysis;
    }

    /** The program compiled without marks, so the error lies in an {@code @at} expression or at a mark. */
    private void reportInMarkedSource(Diagnostic<? extends JavaFileObject> diagnostic) {
        if (diagnostic.getKind() == Diagnostic.Kind.ERROR && diagnostic.getSource() != null) {
            SourceText text = fileManager.sourceOf(diagnostic.getSource()).text();
            int offset = (int) Math.max(0, diagnostic.getPosition());
            boolean inComment = text.original().content().startsWith("@at", text.originOf(offset));
            String message = diagnostic.getMessage(Locale.getDefault()).replace("java.lang.", "");
            if (String.valueOf(diagnostic.getCode()).startsWith("compiler.err.limit.")) {
                report.error(text, offset, CompileError.TOO_LARGE, "this method or class");
            } else {
                report.error(
                        text,
                        offset,
                        inComment ? CompileError.AT_EXPRESSION : CompileError.UNSUPPORTED_EXPRESSION,
                        message);
            }
        }
    }

    private JavacTask task(
            Writer out,
            @Nullable DiagnosticListener<JavaFileObject> listener,
            List<String> flags,
            Collection<ScannedSource> sources)
            throws IOException {
        List<String> all = new ArrayList<>(flags);
        // The weaver knows one form of string concatenation.
        all.add("-XDstringConcat=indyWithConstants");
        all.add(AnalysisListener.WHOLE_PROGRAM);
        all.add(NamedModules.LINT);
        JavacTask task;
        try {
            task = (JavacTask) javac.getTask(out, new OpaqueModuleLocations(fileManager), listener, all, null, sources);
        } catch (IllegalArgumentException badOption) {
            throw usageError(badOption);
        } catch (RuntimeException wrapped) {
            // javac wraps what its file manager throws.
            throw wrapped.getCause() instanceof IllegalArgumentException badValue ? usageError(badValue) : wrapped;
        }
        fileManager.modular = NamedModules.areCompiled(files, sources);
        if (fileManager.modular || files.hasLocation(StandardLocation.MODULE_PATH)) {
            NamedModules.append(files, librariesOf(RUNTIME));
        }
        return task;
    }

    private static RuntimeException usageError(RuntimeException refusal) {
        String message = refusal.getMessage();
        if (message == null || (refusal.getCause() != null && refusal instanceof IllegalStateException)) {
            return refusal;
        }
        return new UsageError(message.lines().findFirst().orElse("").replaceFirst("^(error|warning): ", ""));
    }

    private Map<String, Map<String, byte[]>> weave() {
        Set<SourceText> unaggregated = new LinkedHashSet<>();
        while (true) {
            int before = unaggregated.size();
            Weaver weaver = new Weaver(FormatAttribute.indexOf(fileManager::readClass), facts, report, unaggregated);
            for (CompilerFileManager.Output output : fileManager.outputs.values()) {
                weaver.add(output.bytes().toByteArray(), output.source().text());
            }
            explanation = new AggregationExplanation();
            unaggregated.forEach(text ->
                    explanation.add(text, 1, "all calls travel alone\n  a class would grow too large; split it"));
            Map<String, Map<String, byte[]>> classes = weaver.weave(options.aggregates ? explanation : null);
            if (unaggregated.size() == before || !report.isEmpty()) {
                return classes;
            }
        }
    }

    private void write(Map<String, Map<String, byte[]>> classes) throws IOException {
        for (Map.Entry<String, Map<String, byte[]>> origin : classes.entrySet()) {
            CompilerFileManager.Output output = Objects.requireNonNull(fileManager.outputs.get(origin.getKey()));
            ScannedSource source = output.source();
            if (!source.explicit && !options.writesImplicitClasses) {
                continue;
            }
            for (Map.Entry<String, byte[]> file : origin.getValue().entrySet()) {
                fileManager.writeClass(origin.getKey(), file.getKey(), output, file.getValue());
            }
            if (options.generatedSources != null) {
                writeSource(origin.getKey(), output, options.generatedSources);
            }
        }
        for (CompilerFileManager.Output output : fileManager.declarations.values()) {
            if (output.source().explicit || options.writesImplicitClasses) {
                byte[] bytes = NamedModules.complete(output.bytes().toByteArray());
                fileManager.writeClass(NamedModules.DECLARATION, NamedModules.DECLARATION, output, bytes);
                if (options.generatedSources != null) {
                    writeSource(NamedModules.DECLARATION, output, options.generatedSources);
                }
            }
        }
    }

    /** Like {@code -d}, the folder gets one for each module if there are several. */
    private void writeSource(String className, CompilerFileManager.Output output, Path folder) throws IOException {
        ScannedSource source = output.source();
        String name = source.getName();
        boolean several = output.location() != StandardLocation.CLASS_OUTPUT;
        Path target = folder.resolve(several ? files.inferModuleName(output.location()) : "")
                .resolve(className)
                .resolveSibling(name.substring(name.lastIndexOf('/') + 1));
        if (Files.exists(target)
                && files.isSameFile(
                        source.file(),
                        files.getJavaFileObjects(target).iterator().next())) {
            throw new UsageError("-genjpsource would overwrite the source " + target);
        }
        Files.createDirectories(Objects.requireNonNull(target.toAbsolutePath().getParent()));
        Files.writeString(target, source.text().content());
    }
}
