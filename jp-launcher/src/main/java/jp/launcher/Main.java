package jp.launcher;

/** The entry point of {@code bin/javaparty}. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws InterruptedException {
        int status;
        try {
            status = run(new Options(args));
        } catch (LaunchException e) {
            report(String.valueOf(e.getMessage()));
            status = e.status();
        }
        System.exit(status);
    }

    private static int run(Options options) throws LaunchException, InterruptedException {
        if (options.wantsHelp()) {
            System.out.print(options.help());
        } else if (options.wantsVersion()) {
            System.out.println("javaparty " + Main.class.getPackage().getImplementationVersion());
        } else if (options.wantsClassPath()) {
            System.out.println(NodeCommand.libraries());
        } else {
            return new Supervisor(options.plan()).run();
        }
        return 0;
    }

    /** Prints one line of the launcher's own. */
    static void report(String message) {
        System.err.println("javaparty: " + message.strip().replaceAll("\\s*\\R\\s*", " "));
    }
}
