package jp.internal.agent;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.invoke.MethodHandles;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import jp.internal.cluster.JobFailure;
import jp.internal.defaults.JobProperties;
import jp.internal.modules.ProgramModules;
import jp.spi.AgentNeed;
import jp.spi.CompiledNames;
import karmi.serial.spi.ProductClasses;
import org.jspecify.annotations.Nullable;

/** Rewrites each class that is neither the JDK's nor JavaParty's own, and refuses one that needed {@code jpc}. */
public final class RuntimeAgent implements ClassFileTransformer {

    /** The build renames ASM and LZ4 in this list too, so a program's own copies are not in it. */
    private static final String[] LEFT_ALONE = {
        "org/objectweb/asm/",
        "net/jpountz/",
        "jdk/",
        // JaCoCo makes our hooks call its runtime, which must therefore not call them.
        "org/jacoco/agent/"
    };

    private static volatile @Nullable RuntimeAgent installed;

    private final Map<ClassLoader, RemoteClassLookup> hierarchies = Collections.synchronizedMap(new WeakHashMap<>());

    private final boolean onlyNode;

    /** Null unless the job shares arrays. */
    private final @Nullable ArrayCheckPass arrayChecks;

    private RuntimeAgent(boolean onlyNode, @Nullable ArrayCheckPass arrayChecks) {
        this.arrayChecks = arrayChecks;
        this.onlyNode = onlyNode;
    }

    /** Without an option this JVM is the only node, and keeps its own hash codes. */
    public static void premain(@Nullable String options, Instrumentation instrumentation)
            throws IOException, ReflectiveOperationException, UnmodifiableClassException {
        if (AgentNeed.HASH_CODES.name().equals(options)) {
            StableHashCodes.install(instrumentation);
        } else {
            JobProperties.install();
            // The transformer asks this about each class, so it must not be asked about the class that answers.
            boolean unused = leavesAlone("");
            RuntimeAgent agent =
                    new RuntimeAgent(options == null, ArrayCheckPass.start(instrumentation, options == null));
            instrumentation.addTransformer(agent);
            installed = agent;
        }
    }

    /** Gives the class file that is defined in place of this one. It must use no lambda, since each is such a class. */
    public static byte @Nullable [] hiddenClass(MethodHandles.Lookup lookup, byte @Nullable [] classFile) {
        RuntimeAgent agent = installed;
        Class<?> host = lookup.lookupClass();
        if (agent == null
                || classFile == null
                || host.getClassLoader() == null
                || leavesAlone(host.getName().replace('.', '/'))) {
            return classFile;
        }
        String name;
        try {
            name = new ClassFileSummary(classFile).name;
        } catch (RuntimeException malformed) {
            // The JDK reports that.
            return classFile;
        }
        // A lambda's class only passes its arguments on.
        return name.contains("$$Lambda")
                ? classFile
                : Objects.requireNonNullElse(
                        agent.transform(host.getModule(), host.getClassLoader(), name, null, null, classFile),
                        classFile);
    }

    /** Takes an internal name, or a class file's path from its root. */
    public static boolean leavesAlone(String className) {
        for (String prefix : LEFT_ALONE) {
            if (className.startsWith(prefix)) {
                return true;
            }
        }
        return ProductClasses.has(className);
    }

    /** What a job needs with this file on its class path. No class is loaded from another path than its own. */
    public static AgentNeed needOf(String path, byte[] classFile) {
        ClassFileSummary file = new ClassFileSummary(classFile);
        if (!path.equals(file.name.concat(".class"))) {
            return AgentNeed.NOTHING;
        }
        boolean shares = file.name.replace('/', '.').equals(CompiledNames.SHARING_MARKER);
        return file.isFromJpc && !shares ? file.needOfCalls() : AgentNeed.REWRITING;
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
                String effect = file.jpcAnnotation.equals("Shared")
                        ? "variables would not be shared"
                        : "objects would not be remote";
                JobFailure.endJob("The class " + file.name.replace('/', '.') + " uses @" + file.jpcAnnotation
                        + ", but jpc did not compile it, so its " + effect + ". Compile it with jpc, or"
                        + " set up jpc in your Maven or Gradle build.");
            }
            ProgramModules.open(module);
            RemoteClassLookup hierarchy = hierarchyOf(loader);
            if (arrayChecks == null) {
                return ClassHookInserter.rewrite(file, hierarchy, null);
            }
            byte[] hooked = ClassHookInserter.rewrite(file, hierarchy, arrayChecks.classesOf(loader));
            byte[] checked = arrayChecks.rewrite(
                    hooked == null ? file : new ClassFileSummary(hooked), loader, hierarchy.seesRuntime);
            return checked == null ? hooked : checked;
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
