package jp.launcher.internal;

/** The launcher's own lines on standard error. */
public final class LauncherMessages {
    private static volatile String prefix = "javaparty: ";

    private LauncherMessages() {}

    /** For a terminal on which a status line may stand where the next message goes. */
    public static void clearLinesFirst() {
        prefix = "\033[Kjavaparty: ";
    }

    /** Prints the message as one line. */
    public static void report(String message) {
        System.err.println(prefix + message.strip().replaceAll("\\s*\\R\\s*", " "));
    }
}
