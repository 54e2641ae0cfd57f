/** The programs that need only one JVM. The arguments are free ports. */
public final class Alone {
    public static void main(String[] args) throws Exception {
        // It must be this JVM's first use of RMI.
        Collecting.loaderOfFirstExport();
        Collecting.run();
        Listening.run();
        Registries.run(Integer.parseInt(args[0]));
        StubForms.run();
        ServerObjects.run(Integer.parseInt(args[4]));
        CallerState.run();
        NullMessages.run();
        Management.run(Integer.parseInt(args[1]), Integer.parseInt(args[2]), Integer.parseInt(args[3]));
        // It cannot be undone.
        Listening.globalFactory(Integer.parseInt(args[5]));
        System.exit(0);
    }
}
