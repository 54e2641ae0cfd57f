package karmi.agent.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import karmi.access.gen.AggregatedStubCalls;
import karmi.settings.KarmiSettings;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** Has the classes that call remote interfaces aggregated, as the settings say. On any doubt or fault, a class stays as it was. */
final class StubCallRewriter {
    // Loading the settings takes milliseconds, so that is left out unless one of these is set.
    private final boolean aggregates =
            System.getProperty("karmi.aggregate") == null || KarmiSettings.AGGREGATE.orElse(true);
    private final boolean explains =
            System.getProperty("karmi.explainAggregation") != null && KarmiSettings.EXPLAIN_AGGREGATION.orElse(false);
    private final Set<String> varying;

    /**
     * Throws an {@link IllegalArgumentException} if a setting has a bad value.
     *
     * @param varying the classes that may have other code when the program runs
     */
    StubCallRewriter(Set<String> varying) {
        this.varying = varying;
    }

    /** Gives null if nothing has changed. */
    byte @Nullable [] apply(String name, byte[] classFile, ClassLoader loader) {
        if (!aggregates) {
            return null;
        }
        List<String> explanation = new ArrayList<>();
        byte[] rewritten = null;
        try {
            Set<String> called = RemoteCallFinder.interfacesCalledBy(new ConstantPoolScan(classFile), loader);
            if (!called.isEmpty()) {
                requireRuntime(loader);
                rewritten = new PlainClassAggregator(classFile, loader, varying).apply(called, explanation);
            }
        } catch (IOException | RuntimeException | LinkageError | StackOverflowError doubt) {
            explanation.add(left(name, doubt));
        }
        if (explains) {
            for (String note : explanation) {
                System.err.println("karmi: " + note);
            }
        }
        return rewritten;
    }

    private static void requireRuntime(ClassLoader loader) {
        try {
            if (Class.forName(AggregatedStubCalls.class.getName(), false, loader) != AggregatedStubCalls.class) {
                throw new IllegalStateException("its class loader has another copy of KaRMI");
            }
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("its class loader does not see the system class path", e);
        }
    }

    static String left(String name, Throwable doubt) {
        // ASM's analyzer wraps what it meets.
        if (doubt.getCause() instanceof AnalyzerException wrapped && wrapped.getCause() != null) {
            return left(name, wrapped.getCause());
        }
        return name.replace('/', '.') + " is not aggregated: "
                + (doubt instanceof IllegalStateException ? doubt.getMessage() : doubt);
    }
}
