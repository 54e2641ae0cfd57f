package jp.spi;

/** The names that {@code jpc} puts into a compiled program, and that the runtime looks for. They never change. */
public final class CompiledNames {
    /** Part of the markers' names. It is no Java identifier, so that two modules with markers do not share a package. */
    public static final String NO_PACKAGE = ".no-package";

    /** The empty class that {@code jpc} writes beside a program that calls {@code migrate}. */
    public static final String MIGRATION_MARKER = "jp.uses" + NO_PACKAGE + ".Migration";

    /** The one that it writes, with {@link #MIGRATION_MARKER}, beside a program that caches objects. */
    public static final String CACHING_MARKER = "jp.uses" + NO_PACKAGE + ".Caching";

    /** The one that it writes beside a program that has a {@code @Shared} mark. */
    public static final String SHARING_MARKER = "jp.uses" + NO_PACKAGE + ".Sharing";

    /** Marks an operation whose method is chosen by its target's class. Its name in the type that the caller knows follows. */
    public static final String VIRTUAL_PREFIX = "virtual ";

    private CompiledNames() {}
}
