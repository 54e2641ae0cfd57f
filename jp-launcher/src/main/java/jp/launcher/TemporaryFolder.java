package jp.launcher;

/** Where the launcher's temporary files go. */
final class TemporaryFolder {
    private TemporaryFolder() {}

    /** The JVM itself ignores {@code TMPDIR}. */
    static String path() {
        return System.getenv().getOrDefault("TMPDIR", System.getProperty("java.io.tmpdir"));
    }
}
