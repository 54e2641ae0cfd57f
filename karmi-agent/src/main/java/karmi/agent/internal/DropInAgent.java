package karmi.agent.internal;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Chooses the classes that are the program's, and has them {@link StubCallRewriter aggregated} and {@link RmiClassRenamer renamed}. */
public final class DropInAgent implements ClassFileTransformer {
    private static final int USAGE = 2;

    /**
     * Finding a class's remote calls means reading the interfaces that it calls, which would slow the start of a program without
     * RMI by half. So until a class names {@code java.rmi}, only the first few are looked at, as the main class is.
     */
    private static final int FIRST_CLASSES = 16;

    private final AtomicLong classes = new AtomicLong();
    private volatile boolean usesRmi;
    private final StubCallRewriter aggregation = new StubCallRewriter(Set.of());

    private DropInAgent() {}

    public static void premain(@Nullable String options, Instrumentation jvm) {
        if (options != null && !options.isEmpty()) {
            refuse("The agent takes no options, but got '" + options + "'. Set karmi.* properties with -D.");
        }
        if (ModuleLayer.boot().findModule("java.rmi").isEmpty()) {
            return;
        }
        if (ModuleLayer.boot().findModule("jdk.unsupported").isEmpty()) {
            refuse("KaRMI needs the JDK's module jdk.unsupported. Add --add-modules jdk.unsupported.");
        }
        for (Module module : ModuleLayer.boot().modules()) {
            if (!isJdk(module)) {
                open(module, jvm);
            }
        }
        try {
            jvm.addTransformer(new DropInAgent());
        } catch (IllegalArgumentException badSetting) {
            refuse(String.valueOf(badSetting.getMessage()));
        }
    }

    /** An exception would crash the JVM. */
    static void refuse(String reason) {
        System.err.println("karmi: " + reason);
        System.exit(USAGE);
    }

    private static boolean isJdk(Module module) {
        return module.isNamed()
                && (module.getName().startsWith("java.") || module.getName().startsWith("jdk."));
    }

    static boolean isTheProgramsClass(String name) {
        return !name.startsWith("karmi/") && !name.startsWith("jdk/");
    }

    /** Stubs and codecs are generated in the packages of the program's own types, and call KaRMI from there. */
    private static void open(Module module, Instrumentation jvm) {
        Set<Module> karmi = Set.of(DropInAgent.class.getModule());
        Map<String, Set<Module>> opened = new HashMap<>();
        for (String name : module.getPackages()) {
            opened.put(name, karmi);
        }
        jvm.redefineModule(module, karmi, Map.of(), opened, Set.of(), Map.of());
    }

    @Override
    public byte @Nullable [] transform(
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (loader == null || isJdk(module) || (name != null && !isTheProgramsClass(name))) {
            return null;
        }
        ConstantPoolScan pool = new ConstantPoolScan(bytes);
        if (pool.namesRmi) {
            usesRmi = true;
        }
        // Aggregation comes first, since it compares the class with others that it reads from their files.
        byte[] aggregated = name != null && (usesRmi || classes.incrementAndGet() <= FIRST_CLASSES)
                ? aggregation.apply(name, bytes, loader)
                : null;
        if (!pool.namesRmi && !pool.namesJmx && !pool.namesServerStatics) {
            return aggregated;
        }
        try {
            if (!RmiClassRenamer.concerns(bytes, loader)) {
                return aggregated;
            }
            Class.forName(DropInAgent.class.getName(), false, loader);
            return RmiClassRenamer.apply(aggregated != null ? aggregated : bytes, loader);
        } catch (ClassNotFoundException e) {
            return leave(name, "its class loader does not see the system class path");
        } catch (RuntimeException e) {
            return leave(name, e.toString());
        }
    }

    /** The JVM would pass over an exception in silence. */
    private static byte @Nullable [] leave(@Nullable String name, String reason) {
        System.err.println("karmi: " + String.valueOf(name).replace('/', '.') + " stays on the JDK's RMI: " + reason
                + ". With -Dkarmi.jrmp=true the two work together.");
        return null;
    }
}
