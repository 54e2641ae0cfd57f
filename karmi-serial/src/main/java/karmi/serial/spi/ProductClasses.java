package karmi.serial.spi;

/** Tells this product's classes from a program's. Both methods take a binary or an internal name. */
public final class ProductClasses {
    // Plain "jp." would be every Japanese domain.
    private static final String[] RUNTIME = {"karmi.", "jp.gen.", "jp.internal.", "jp.spi."};
    private static final String[] JAVAPARTY_API = {"jp.lang.", "jp.sync."};

    private ProductClasses() {}

    public static boolean has(String className) {
        return isRuntime(className) || isIn(JAVAPARTY_API, className);
    }

    /** As {@link #has}, but false for JavaParty's API, whose frames a program's stack traces show. */
    public static boolean isRuntime(String className) {
        return isIn(RUNTIME, className);
    }

    private static boolean isIn(String[] packages, String className) {
        String name = className.replace('/', '.');
        for (String prefix : packages) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }
}
