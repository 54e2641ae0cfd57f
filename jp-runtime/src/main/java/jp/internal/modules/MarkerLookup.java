package jp.internal.modules;

import jp.spi.CompiledNames;

/** Finds the empty classes by which {@code jpc} says what a program uses. */
public final class MarkerLookup {
    private MarkerLookup() {}

    /** Whether the class path or a module has this one of the {@link CompiledNames}. */
    public static boolean exists(String marker) {
        return isOnClassPath(marker) || ProgramModules.contain(marker);
    }

    private static boolean isOnClassPath(String marker) {
        try {
            return Class.forName(marker, false, ClassLoader.getSystemClassLoader()) != null;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }
}
