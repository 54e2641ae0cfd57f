package karmi.reference.spi;

/** Tells this product's classes from a program's. */
public final class ProductClasses {
    /** Plain "jp." would be every Japanese domain. */
    private static final String[] PACKAGES = {"karmi.", "jp.lang.", "jp.sync.", "jp.gen.", "jp.internal.", "jp.spi."};

    private ProductClasses() {}

    /** Takes a binary or an internal name. */
    public static boolean has(String className) {
        String name = className.replace('/', '.');
        for (String prefix : PACKAGES) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }
}
