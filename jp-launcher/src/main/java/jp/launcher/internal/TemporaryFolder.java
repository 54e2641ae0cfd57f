package jp.launcher.internal;

/** Where the launcher's temporary files go. */
public final class TemporaryFolder {
    private TemporaryFolder() {}

    /** The JVM itself ignores {@code TMPDIR}. */
    public static String path() {
        return System.getenv().getOrDefault("TMPDIR", System.getProperty("java.io.tmpdir"));
    }
}
