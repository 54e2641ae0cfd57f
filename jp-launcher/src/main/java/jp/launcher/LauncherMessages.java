package jp.launcher;

/** The launcher's own lines on standard error. */
final class LauncherMessages {
    private LauncherMessages() {}

    /** Prints the message as one line. */
    static void report(String message) {
        System.err.println("javaparty: " + message.strip().replaceAll("\\s*\\R\\s*", " "));
    }
}
