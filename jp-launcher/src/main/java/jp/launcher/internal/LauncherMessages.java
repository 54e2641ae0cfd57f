package jp.launcher.internal;

/** The launcher's own lines on standard error. */
public final class LauncherMessages {
    private LauncherMessages() {}

    /** Prints the message as one line. */
    public static void report(String message) {
        System.err.println("javaparty: " + message.strip().replaceAll("\\s*\\R\\s*", " "));
    }
}
