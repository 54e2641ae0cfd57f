package jp.internal.agent;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import jp.internal.cluster.JobFailure;
import jp.internal.defaults.JobProperties;
import jp.internal.modules.ProgramModules;
import jp.spi.AgentNeed;
import org.jspecify.annotations.Nullable;

/** Rewrites each class that is neither the JDK's nor JavaParty's own, and refuses one that needed {@code jpc}. */
public final class RuntimeAgent implements ClassFileTransformer {

    /** The build renames ASM and LZ4 in this list too, so a program's own copies are not in it. */
    private static final String[] LEFT_ALONE = {
        "jp/gen/",
        "jp/internal/",
        "jp/spi/",
        "jp/lang/",
        "jp/sync/",
        "karmi/",
        "org/objectweb/asm/",
        "net/jpountz/",
        "jdk/",
        // JaCoCo makes our hooks call its runtime, which must therefore not call them.
        "org/jacoco/agent/"
    };

    private final Map<ClassLoader, RemoteClassLookup> hierarchies = Collections.synchronizedMap(new WeakHashMap<>());

    private final boolean onlyNode;

    private RuntimeAgent(boolean onlyNode) {
        this.onlyNode = onlyNode;
    }

    /** Without an option this JVM is the only node, and keeps its own hash codes. */
    public static void premain(@Nullable String options, Instrumentation instrumentation)
            throws IOException, ReflectiveOperationException, UnmodifiableClassException {
        if (AgentNeed.HASH_CODES.name().equals(options)) {
            StableHashCodes.install(instrumentation);
        } else {
            JobProperties.install();
            instrumentation.addTransformer(new RuntimeAgent(options == null));
        }
    }

    /** Takes an internal name, or a class file's path from its root. */
    public static boolean leavesAlone(String className) {
        for (String prefix : LEFT_ALONE) {
            if (className.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    /** What a job needs with this file on its class path. No class is loaded from another path than its own. */
    public static AgentNeed needOf(String path, byte[] classFile) {
        ClassFileSummary file = new ClassFileSummary(classFile);
        if (!path.equals(file.name.concat(".class"))) {
            return AgentNeed.NOTHING;
        }
        return file.isFromJpc ? file.needOfCalls() : AgentNeed.REWRITING;
    }

    @Override
    public byte @Nullable [] transform(
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String className,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] classFile) {
        if ((className != null && leavesAlone(className))
                || loader == null
                || loader.equals(ClassLoader.getPlatformClassLoader())) {
            return null;
        }
        try {
            ClassFileSummary file = new ClassFileSummary(classFile);
            // A class that is redefined has passed this test, and the JVM may since have dropped jpc's attribute.
            if (!onlyNode && redefined == null && !file.isFromJpc && file.jpcAnnotation != null) {
                JobFailure.endJob("The class " + file.name.replace('/', '.') + " uses @" + file.jpcAnnotation
                        + ", but jpc did not compile it, so its objects would not be remote. Compile it with jpc, or"
                        + " set up jpc in your Maven or Gradle build.");
            }
            ProgramModules.open(module);
            return ClassHookInserter.rewrite(file, hierarchyOf(loader));
        } catch (RuntimeException | Error e) {
            // The JVM would ignore the exception, and load the class as it is. It refuses a truncated one.
            System.err.println("JavaParty cannot prepare the class " + className + " for several nodes: " + e);
            return new byte[1];
        }
    }

    private RemoteClassLookup hierarchyOf(ClassLoader loader) {
        RemoteClassLookup known = hierarchies.get(loader);
        if (known == null) {
            known = new RemoteClassLookup(loader);
            hierarchies.put(loader, known);
        }
        return known;
    }
}
