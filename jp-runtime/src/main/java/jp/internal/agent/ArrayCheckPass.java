package jp.internal.agent;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import jp.internal.checks.insert.CheckInserter;
import jp.internal.checks.insert.CheckInserter.Form;
import jp.internal.checks.insert.HookCalls;
import jp.internal.checks.insert.LoaderClasses;
import jp.internal.cluster.JobFailure;
import jp.internal.modules.MarkerLookup;
import jp.internal.shared.ArrayChecks;
import jp.spi.CompiledNames;
import jp.spi.JobSettings;
import org.jspecify.annotations.Nullable;

/** The agent's second pass over a class, in a job that shares arrays. */
final class ArrayCheckPass {
    private static final class BridgedHookCalls extends HookCalls {
        @Override
        protected String reach(String owner, String name, String descriptor) {
            return HookBridges.bridgeFor(owner, name, descriptor);
        }
    }

    private final Map<ClassLoader, LoaderClasses> loaders = Collections.synchronizedMap(new WeakHashMap<>());
    private final Form form;

    private ArrayCheckPass(Form form) {
        this.form = form;
    }

    /** Gives null if the job needs no checks. */
    static @Nullable ArrayCheckPass start(Instrumentation jvm, boolean onlyNode)
            throws IOException, ClassNotFoundException, UnmodifiableClassException {
        if (!MarkerLookup.exists(CompiledNames.SHARING_MARKER) || "compare".equals(JobSettings.SHARING.get())) {
            return null;
        }
        ArrayChecks.enable();
        JdkMethodHooks.shareInput(jvm);
        if (onlyNode) {
            return new ArrayCheckPass(Form.ONLY_NODE);
        }
        JdkMethodHooks.checkOutput(jvm);
        JdkMethodHooks.rewriteHiddenClasses(jvm);
        // A debugger should find each line once.
        return new ArrayCheckPass(JobSettings.DEBUG.orElse(false) ? Form.EACH_ACCESS : Form.FAST_LOOPS);
    }

    LoaderClasses classesOf(ClassLoader loader) {
        LoaderClasses known = loaders.get(loader);
        if (known == null) {
            known = new LoaderClasses(loader);
            loaders.put(loader, known);
        }
        return known;
    }

    /** Gives null if the class stays as it is. */
    byte @Nullable [] rewrite(ClassFileSummary file, ClassLoader loader, boolean seesRuntime) {
        try {
            HookCalls hooks = seesRuntime ? new HookCalls() : new BridgedHookCalls();
            byte[] checked = CheckInserter.rewrite(file.reader, classesOf(loader), hooks, form);
            return checked == null ? null : ClassFileSummary.withVersion(checked, file.majorVersion);
        } catch (RuntimeException e) {
            // A program could catch the error of a class that fails to load, and go on with other code.
            JobFailure.endJob("The class " + file.name.replace('/', '.') + " cannot have the checks of shared arrays: "
                    + (e instanceof IllegalArgumentException ? e.getMessage() : e)
                    + " With -Djp.sharing=compare, the job needs no checks, but is slower.");
            throw e;
        }
    }
}
