package jp.compiler.internal.driver;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import javax.annotation.processing.Processor;
import javax.tools.JavaFileManager;
import javax.tools.StandardLocation;
import karmi.batch.spi.BatchProcessors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the annotation processors of one javac run, by javac's rules, so that jpc can choose which of them run again. Each
 * run loads them anew, since they may keep state in static variables.
 */
final class ProcessorFinder implements Closeable {
    /** From this JDK on, javac does not look for processors unless an option asks for that. */
    private static final int ONLY_IF_ASKED = 23;

    private final JavaFileManager files;
    private final CompilerOptions options;
    private @Nullable ClassLoader loader;

    ProcessorFinder(JavaFileManager files, CompilerOptions options) {
        this.files = files;
        this.options = options;
    }

    static boolean mentionBatches(Collection<ScannedSource> sources) {
        return sources.stream().anyMatch(source -> source.text().content().contains("Batched"));
    }

    /**
     * In the order in which they run. Any processor makes javac enter all sources again, so that of {@code karmi-batch} is
     * left out unless the sources mention batches, or another processor might write some that do.
     */
    List<Processor> find(boolean batches) throws IOException {
        List<Processor> found = new ArrayList<>();
        if (options.javac.contains("-proc:none")) {
            return found;
        }
        try {
            int names = options.javac.lastIndexOf("-processor") + 1;
            if (names > 0) {
                for (String name : options.javac.get(names).split(",", -1)) {
                    found.add(named(name));
                }
            } else if (options.findsProcessors && (Runtime.version().feature() < ONLY_IF_ASKED || areAskedFor())) {
                services().forEach(found::add);
            }
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new UsageError("cannot load an annotation processor: " + e.getMessage());
        }
        found.removeIf(BatchProcessors::isBatchProcessor);
        if (batches || !found.isEmpty()) {
            found.add(0, BatchProcessors.create());
        }
        return found;
    }

    private boolean areAskedFor() {
        return options.javac.stream().anyMatch(option -> option.matches("--?proc.*|-A.*"));
    }

    private ServiceLoader<Processor> services() throws IOException {
        return areModules()
                ? files.getServiceLoader(StandardLocation.ANNOTATION_PROCESSOR_MODULE_PATH, Processor.class)
                : ServiceLoader.load(Processor.class, loader());
    }

    private Processor named(String name) throws IOException {
        try {
            if (areModules()) {
                return services().stream()
                        .filter(provider -> provider.type().getName().equals(name))
                        .findFirst()
                        .orElseThrow(ClassNotFoundException::new)
                        .get();
            }
            return loader().loadClass(name)
                    .asSubclass(Processor.class)
                    .getConstructor()
                    .newInstance();
        } catch (ClassNotFoundException e) {
            throw new UsageError("annotation processor '" + name + "' not found; check -processorpath");
        } catch (ReflectiveOperationException | ClassCastException e) {
            throw new UsageError("cannot create the annotation processor '" + name + "': "
                    + (e.getCause() == null ? e : e.getCause()));
        }
    }

    private boolean areModules() {
        return files.hasLocation(StandardLocation.ANNOTATION_PROCESSOR_MODULE_PATH);
    }

    private ClassLoader loader() {
        if (loader == null) {
            loader = files.getClassLoader(
                    files.hasLocation(StandardLocation.ANNOTATION_PROCESSOR_PATH)
                            ? StandardLocation.ANNOTATION_PROCESSOR_PATH
                            : StandardLocation.CLASS_PATH);
        }
        return loader;
    }

    @Override
    public void close() throws IOException {
        if (loader instanceof Closeable jars) {
            jars.close();
        }
    }
}
