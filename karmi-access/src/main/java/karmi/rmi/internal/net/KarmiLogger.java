package karmi.rmi.internal.net;

/**
 * The {@link System.Logger} named {@code karmi}. A program's handler may make remote calls, so a warning may be logged only where
 * the thread could make a call itself: with no lock of ours held, and not while it sets up a connection.
 */
final class KarmiLogger {
    private KarmiLogger() {}

    static void warn(String message) {
        System.getLogger("karmi").log(System.Logger.Level.WARNING, message);
    }
}
