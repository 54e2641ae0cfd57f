package jp.internal.node;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** A program's entry point, chosen by the rules of the running JDK's {@code java} command (JLS 12.1.4). */
record MainMethod(Class<?> type, Method method) {
    private static final boolean INSTANCE_MAINS = Runtime.version().feature() >= 25;

    /** Loads the class without initializing it. */
    static MainMethod of(String className) throws NodeStartException {
        try {
            Class<?> type = Class.forName(className.replace('/', '.'), false, ClassLoader.getSystemClassLoader());
            return new MainMethod(type, choose(type));
        } catch (ClassNotFoundException e) {
            throw new NodeStartException("Could not find the main class " + className + hint(className));
        } catch (LinkageError e) {
            OutdatedClassFiles.endJobIfCauseOf(e);
            throw new NodeStartException("Could not load the main class " + className + ": " + e);
        }
    }

    boolean isStatic() {
        return Modifier.isStatic(method.getModifiers());
    }

    private static String hint(String className) {
        return className.endsWith(".class") ? ". Give its name without .class." : ". Check its name and -cp.";
    }

    private static Method choose(Class<?> type) throws NodeStartException {
        Method method = find(type, String[].class);
        if (method == null && INSTANCE_MAINS) {
            method = find(type);
        }
        if (method == null) {
            throw new NodeStartException(
                    "The class " + type.getName() + " has no main method: public static void main(String[] args)");
        }
        if (!Modifier.isStatic(method.getModifiers()) && !canBeCreated(type)) {
            throw new NodeStartException("The main method of " + type.getName()
                    + " is not static, so the class must be concrete, with a non-private constructor without"
                    + " parameters.");
        }
        return method;
    }

    private static @Nullable Method find(Class<?> type, Class<?>... parameters) {
        Method method = publicMain(type, parameters);
        for (Class<?> c = type; method == null && c != null && INSTANCE_MAINS; c = c.getSuperclass()) {
            method = declaredMain(c, parameters);
        }
        if (method == null || method.getReturnType() != void.class) {
            return null;
        }
        int modifiers = method.getModifiers();
        return (INSTANCE_MAINS ? !Modifier.isPrivate(modifiers) : Modifier.isStatic(modifiers)) ? method : null;
    }

    private static @Nullable Method publicMain(Class<?> type, Class<?>[] parameters) {
        try {
            return type.getMethod("main", parameters);
        } catch (NoSuchMethodException e) {
            return null;
        }
    }

    private static @Nullable Method declaredMain(Class<?> type, Class<?>[] parameters) {
        try {
            return type.getDeclaredMethod("main", parameters);
        } catch (NoSuchMethodException e) {
            return null;
        }
    }

    private static boolean canBeCreated(Class<?> type) {
        try {
            return !Modifier.isAbstract(type.getModifiers())
                    && !Modifier.isPrivate(type.getDeclaredConstructor().getModifiers());
        } catch (NoSuchMethodException e) {
            return false;
        }
    }
}
