package jp.internal.agent;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the agent does to the calls of one of the JDK's methods. A call that checks its caller's access stays in the
 * caller, with the hook beside it.
 *
 * @param hookClass the internal name of the class whose static method is the hook
 */
record Interception(Kind kind, String hookClass, String hook) {
    enum Kind {
        /** The hook takes the operands, in place of the call. */
        REPLACE,
        /** The hook takes the call's result and operands, and gives the result. */
        FILTER_RESULT,
        /** Before the call, the hook takes its first argument. */
        CHECK_ARGUMENT,
        /** Before the call, the hook takes its operands. */
        CHECK_CALL,
        /** After the call, the hook takes its receiver. */
        REPORT_RECEIVER,
        /** A getter of {@code Field}. As {@link #FILTER_RESULT}, with the result boxed. */
        FIELD_GET,
        /** A setter of {@code Field}. */
        FIELD_SET
    }

    static final String FIELD_HOOKS = "jp/internal/reflect/FieldHooks";
    static final String MARKED_FIELDS = "jp/internal/reflect/MarkedFields";
    static final String HANDLE_HOOKS = "jp/internal/reflect/MethodHandleHooks";
    static final String LOCAL_USE = "jp/internal/reflect/LocalUseCheck";
    static final String INDIRECT_CALLS = "jp/internal/agent/IndirectCalls";
    static final String VAR_HANDLE = "java/lang/invoke/VarHandle";

    private static final String MONITORS = "jp/gen/Monitors";
    private static final String DEFAULTS = "jp/internal/defaults/JobDefaults";
    private static final String PROPERTIES = "jp/internal/defaults/JobProperties";

    /** By the class, a dot and the name. */
    private static final Map<String, Interception> BY_NAME = new HashMap<>();

    /** By name and descriptor. {@code jpc} does the same to the classes that it compiles. */
    private static final Map<String, String> OF_MONITOR = Map.of(
            "wait()V", "await",
            "wait(J)V", "awaitMillis",
            "wait(JI)V", "awaitNanos",
            "notify()V", "wake",
            "notifyAll()V", "wakeAll");

    /** These stay as they are. They need {@code JobProperties}, load classes from beyond the class path, or call by reflection. */
    private static final Set<String> NEEDING_AGENT = Set.of(
            "java/lang/System.setProperty",
            "java/lang/System.clearProperty",
            "java/lang/System.getProperties",
            "java/beans/XMLEncoder.<init>",
            "java/beans/Statement.<init>",
            "java/beans/Expression.<init>",
            "java/lang/ClassLoader.<init>",
            "java/security/SecureClassLoader.<init>",
            "java/lang/ModuleLayer.defineModulesWithOneLoader",
            "java/lang/ModuleLayer.defineModulesWithManyLoaders",
            "java/net/URLClassLoader.<init>",
            "java/net/URLClassLoader.newInstance",
            "java/lang/invoke/MethodHandles$Lookup.defineClass");

    static {
        for (String type : new String[] {"", "Boolean", "Byte", "Char", "Short", "Int", "Long", "Float", "Double"}) {
            BY_NAME.put(
                    "java/lang/reflect/Field.get".concat(type), new Interception(Kind.FIELD_GET, FIELD_HOOKS, "got"));
            BY_NAME.put(
                    "java/lang/reflect/Field.set".concat(type), new Interception(Kind.FIELD_SET, FIELD_HOOKS, "set"));
        }
        for (String type : new String[] {"Integer", "Long", "Reference"}) {
            String updater = "java/util/concurrent/atomic/Atomic".concat(type).concat("FieldUpdater");
            add(Kind.FILTER_RESULT, "jp/internal/reflect/RemoteFieldUpdaters", updater, "newUpdater");
        }
        add(
                Kind.FILTER_RESULT,
                HANDLE_HOOKS,
                "java/lang/invoke/MethodHandles$Lookup",
                "findGetter findSetter findStaticGetter findStaticSetter unreflectGetter unreflectSetter"
                        + " findVarHandle findStaticVarHandle unreflectVarHandle");
        add(Kind.FILTER_RESULT, HANDLE_HOOKS, VAR_HANDLE, "toMethodHandle withInvokeBehavior withInvokeExactBehavior");
        add(
                Kind.FILTER_RESULT,
                HANDLE_HOOKS,
                "java/lang/invoke/MethodHandles",
                "varHandleInvoker varHandleExactInvoker");
        add(Kind.CHECK_CALL, INDIRECT_CALLS, "java/lang/reflect/Method", "invoke");
        add(
                Kind.FILTER_RESULT,
                INDIRECT_CALLS,
                "java/lang/invoke/MethodHandles$Lookup",
                "findVirtual findStatic bind unreflect");
        add(Kind.REPLACE, DEFAULTS, "java/util/Locale", "setDefault");
        add(Kind.REPLACE, DEFAULTS, "java/util/TimeZone", "setDefault");
        add(Kind.REPLACE, DEFAULTS, "java/util/SimpleTimeZone", "setDefault");
        add(Kind.REPLACE, DEFAULTS, "java/lang/System", "setOut setErr setIn");
        add(Kind.REPLACE, DEFAULTS, "java/lang/Thread", "setDefaultUncaughtExceptionHandler");
        add(Kind.REPLACE, PROPERTIES, "java/lang/System", "setProperties");
    }

    private static void add(Kind kind, String hookClass, String owner, String names) {
        for (String name : names.split(" ", -1)) {
            BY_NAME.put(keyOf(owner, name), new Interception(kind, hookClass, name));
        }
    }

    private static String keyOf(String owner, String name) {
        return owner.concat(".").concat(name);
    }

    static @Nullable Interception of(String owner, String name, String descriptor, boolean inCodeFromJpc) {
        if (owner.equals("sun/misc/Unsafe") && descriptor.startsWith("(Ljava/lang/Object;J")) {
            return new Interception(Kind.CHECK_ARGUMENT, LOCAL_USE, "beforeUnsafe");
        }
        if (owner.equals("java/util/Properties")
                && name.matches("setProperty|(put|remove|replace|compute|load).*|merge|clear")) {
            return new Interception(Kind.REPORT_RECEIVER, PROPERTIES, "changed");
        }
        if (!inCodeFromJpc) {
            String ofMonitor = owner.equals("java/lang/Thread") && name.equals("holdsLock")
                    ? name
                    : OF_MONITOR.get(name.concat(descriptor));
            if (ofMonitor != null) {
                return new Interception(Kind.REPLACE, MONITORS, ofMonitor);
            }
        }
        return BY_NAME.get(keyOf(owner, name));
    }

    /** For a call in a class from {@code jpc}. A change of other properties matters only after {@code setProperties}. */
    static boolean needsAgent(String owner, String name, String descriptor) {
        Interception interception = of(owner, name, descriptor, true);
        return interception != null
                ? interception.kind != Kind.REPORT_RECEIVER
                : NEEDING_AGENT.contains(keyOf(owner, name));
    }
}
