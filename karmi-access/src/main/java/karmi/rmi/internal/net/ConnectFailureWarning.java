package karmi.rmi.internal.net;

import java.net.UnknownHostException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import karmi.rmi.internal.marshal.RmiFailures;
import karmi.transport.CallException;

/** Warns once about an address that keeps refusing, since many programs retry for ever and print nothing. */
public final class ConnectFailureWarning {
    /** A server that is only starting should cause no warning. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(3);

    private static final int FEWEST = 3;
    private static final int REMEMBERED = 1024;

    private static final class Streak {
        final long began = System.nanoTime();
        int count;
        boolean warned;
    }

    /** Oldest first. Guarded by itself. */
    private static final Map<String, Streak> STREAKS = new LinkedHashMap<>();

    private ConnectFailureWarning() {}

    public static void note(ServerAddress address, CallException failure, boolean speaksJrmp, RmiFailures failures) {
        boolean foreign = RmiFailures.causeOf(failure, NotKarmiException.class) != null;
        if (foreign && speaksJrmp) {
            return;
        }
        synchronized (STREAKS) {
            Streak streak = STREAKS.computeIfAbsent(address.toString(), key -> new Streak());
            if (STREAKS.size() > REMEMBERED) {
                STREAKS.remove(STREAKS.keySet().iterator().next());
            }
            if (streak.warned || ++streak.count < FEWEST || System.nanoTime() - streak.began < PATIENCE_NANOS) {
                return;
            }
            streak.warned = true;
        }
        KarmiLogger.warn("Calls to " + address + " keep failing to connect. "
                + (foreign
                        ? "The cause: " + NotKarmiException.EXPLANATION + "."
                        : likelyCause(address, failure, failures)));
    }

    public static void end(ServerAddress address) {
        synchronized (STREAKS) {
            Streak streak = STREAKS.get(address.toString());
            if (streak != null && !streak.warned) {
                STREAKS.remove(address.toString());
            }
        }
    }

    private static String likelyCause(ServerAddress address, CallException failure, RmiFailures failures) {
        if (failure.reason() == CallException.Reason.WRONG_SECRET) {
            return "The server has another secret. " + failures.secretAdvice();
        }
        SSLException tls = RmiFailures.causeOf(failure, SSLException.class);
        if (tls != null) {
            return "TLS fails, so check the key and trust stores of both ends: " + tls.getMessage();
        }
        boolean unknown = RmiFailures.causeOf(failure, UnknownHostException.class) != null;
        if (address.server() != ServerAddress.ANY_SERVER) {
            return "Either the server has exited, so look its object up again, or this host cannot reach it as "
                    + address.host() + ", so start it with -Djava.rmi.server.hostname=ITS_ADDRESS.";
        }
        return unknown
                ? "The host name is unknown here; check its spelling."
                : "No registry seems to run there. Start the server, and check the host, the port and any firewall.";
    }
}
