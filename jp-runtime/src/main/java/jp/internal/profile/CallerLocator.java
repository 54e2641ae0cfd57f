package jp.internal.profile;

import java.lang.StackWalker.StackFrame;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Objects;
import java.util.Set;
import jp.gen.Companion;
import jp.spi.profile.SourceLocation;
import karmi.reference.spi.OpenCalls;
import karmi.serial.spi.ProductClasses;

/** Finds the line of the program that the current thread's call comes from. */
final class CallerLocator {
    private enum Role {
        PROGRAM,
        MACHINERY,
        /** What lies below made an earlier call, which this thread is waiting for. */
        SERVER
    }

    private static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    private static final ClassValue<Role> ROLES = new ClassValue<>() {
        @Override
        protected Role computeValue(Class<?> type) {
            String name = type.getName();
            if (OpenCalls.isServerClass(name)) {
                return Role.SERVER;
            }
            ClassLoader loader = type.getClassLoader();
            boolean ofJdk =
                    Proxy.isProxyClass(type) || loader == null || loader == ClassLoader.getPlatformClassLoader();
            return ofJdk || name.endsWith(Companion.SUFFIX) || ProductClasses.has(name) ? Role.MACHINERY : Role.PROGRAM;
        }
    };

    private static final ClassValue<Set<String>> BRIDGES = new ClassValue<>() {
        @Override
        protected Set<String> computeValue(Class<?> type) {
            Set<String> bridges = new HashSet<>();
            try {
                for (Method method : type.getDeclaredMethods()) {
                    if (method.isBridge()) {
                        MethodType signature =
                                MethodType.methodType(method.getReturnType(), method.getParameterTypes());
                        bridges.add(method.getName().concat(signature.toMethodDescriptorString()));
                    }
                }
            } catch (LinkageError ignored) {
                // A signature names a class that is missing. Calls through this class's bridges get the bridges' lines.
            }
            return bridges;
        }
    };

    private CallerLocator() {}

    /** The label is the call's, as {@code jp.gen.Calls} describes it. */
    static SourceLocation ofCaller(String label) {
        return WALKER.walk(frames -> find(frames.iterator(), label));
    }

    private static SourceLocation find(Iterator<StackFrame> frames, String label) {
        while (frames.hasNext()) {
            StackFrame frame = frames.next();
            Role role = ROLES.get(frame.getDeclaringClass());
            if (role == Role.SERVER) {
                break;
            }
            if (role == Role.PROGRAM && !isGenerated(frame, label)) {
                String method = frame.getMethodName();
                return new SourceLocation(
                        frame.getClassName(),
                        method.equals(Companion.INITIALIZER) ? "<clinit>" : method,
                        Objects.requireNonNullElse(frame.getFileName(), ""),
                        Math.max(0, frame.getLineNumber()));
            }
        }
        return SourceLocation.UNKNOWN;
    }

    /** A smart handle has its method's name and no line. A bridge to it has that name, and its class's line. */
    private static boolean isGenerated(StackFrame frame, String label) {
        String method = frame.getMethodName();
        if (method.startsWith(Companion.MEMBER_PREFIX)) {
            return true;
        }
        int start = label.indexOf(':') - method.length();
        return start > 0
                && label.charAt(start - 1) == '.'
                && label.startsWith(method, start)
                && (frame.getLineNumber() < 0
                        || BRIDGES.get(frame.getDeclaringClass()).contains(method.concat(frame.getDescriptor())));
    }
}
