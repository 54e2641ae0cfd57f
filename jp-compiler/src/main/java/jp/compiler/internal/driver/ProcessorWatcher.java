package jp.compiler.internal.driver;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import karmi.batch.spi.BatchProcessors;
import org.jspecify.annotations.Nullable;

/**
 * Watches the annotation processors and plug-ins of one javac run, to learn which of them change trees, as Lombok does. What
 * those add is in no file, so they must run again on the marked sources. The others must not.
 */
final class ProcessorWatcher implements TaskListener {
    private final JavacTask task;
    private final CompilerFileManager fileManager;
    private final List<CompilationUnitTree> files = new ArrayList<>();
    private final LombokView lombokView = new LombokView();
    private final TaskListener lastListener = new LastListener();

    /** By the name of the processor's class. */
    private final Set<String> changers = new HashSet<>();

    private final Map<ScannedSource, String> generators = new HashMap<>();

    /** The trees that are being watched, as text, from before the current processor or listeners had them. */
    private final Map<Tree, String> before = new HashMap<>();

    private @Nullable String running;

    /** Nothing tells whose listener it was, so then everything runs again. */
    private boolean changedByListener;

    ProcessorWatcher(JavacTask task, CompilerFileManager fileManager) {
        this.task = task;
        this.fileManager = fileManager;
    }

    /**
     * Gives javac the processors, each after one that notes whose turn it is, since javac's messages would name a wrapper.
     * Returns whether anything may change trees.
     */
    boolean run(List<Processor> processors, List<String> options) {
        if (processors.stream().allMatch(BatchProcessors::isBatchProcessor)
                && options.stream().noneMatch(option -> option.startsWith("-Xplugin:"))) {
            task.setProcessors(processors);
            return false;
        }
        task.addTaskListener(this);
        List<Processor> all = new ArrayList<>();
        for (Processor processor : processors) {
            all.add(new Turn(processor.getClass().getName()));
            all.add(processor);
        }
        task.setProcessors(all);
        return true;
    }

    boolean repeatsAny() {
        return changedByListener || !changers.isEmpty();
    }

    boolean repeats(Processor processor) {
        return repeats(processor.getClass().getName());
    }

    private boolean repeats(String processor) {
        return changedByListener || changers.contains(processor);
    }

    boolean repeatsPlugins() {
        return changedByListener;
    }

    /** Whether a processor that runs again will generate this source again. */
    boolean regenerates(ScannedSource source) {
        String generator = generators.get(source);
        return generator != null && repeats(generator);
    }

    @Override
    public void started(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.COMPILATION) {
            task.addTaskListener(lastListener);
        }
        watch(event);
    }

    @Override
    public void finished(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.PARSE) {
            files.add(event.getCompilationUnit());
        } else if (event.getKind() == TaskEvent.Kind.ANNOTATION_PROCESSING_ROUND) {
            endTurn();
            // The processors may have added their own.
            task.removeTaskListener(lastListener);
            task.addTaskListener(lastListener);
        }
        watch(event);
    }

    private void watch(TaskEvent event) {
        if (running == null && !changedByListener && event.getKind() != TaskEvent.Kind.GENERATE) {
            TypeElement type = event.getTypeElement();
            Tree tree = type == null ? null : Trees.instance(task).getTree(type);
            Tree subject = tree != null ? tree : event.getCompilationUnit();
            before.clear();
            (subject != null ? List.of(subject) : files).forEach(each -> before.put(each, each.toString()));
        }
    }

    private boolean hasChanged() {
        boolean changed = before.entrySet().stream()
                .anyMatch(entry -> !entry.getKey().toString().equals(entry.getValue()));
        before.clear();
        return changed;
    }

    private void beginTurn(String processor) {
        endTurn();
        running = processor;
        if (!repeats(processor)) {
            files.forEach(file -> before.put(file, file.toString()));
        }
        if (processor.startsWith("lombok.")) {
            files.forEach(lombokView::hideSuperclasses);
        }
    }

    private void endTurn() {
        String processor = running;
        running = null;
        lombokView.restore();
        if (processor != null) {
            if (hasChanged()) {
                changers.add(processor);
            }
            fileManager.generated.forEach(source -> generators.putIfAbsent(source, processor));
        }
    }

    private final class LastListener implements TaskListener {
        @Override
        public void started(TaskEvent event) {
            finished(event);
        }

        @Override
        public void finished(TaskEvent event) {
            changedByListener |= running == null && hasChanged();
        }
    }

    /** It supports all annotations and claims none, so javac calls it whenever it may call the next processor. */
    private final class Turn extends AbstractProcessor {
        private final String next;

        Turn(String next) {
            this.next = next;
        }

        @Override
        public Set<String> getSupportedAnnotationTypes() {
            return Set.of("*");
        }

        @Override
        public SourceVersion getSupportedSourceVersion() {
            return SourceVersion.latestSupported();
        }

        @Override
        public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
            beginTurn(next);
            return false;
        }
    }
}
