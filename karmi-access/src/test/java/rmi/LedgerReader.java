package rmi;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import karmi.rmi.Naming;
import karmi.rmi.internal.RmiEndpoint;

/** A client that says what a ledger's total is, and whether it comes to read that from a copy. It does so at each answer. */
final class LedgerReader {
    /** More than the longest run of reads for which a client does not ask for a copy. */
    static final int PATIENCE = 5000;

    private LedgerReader() {}

    static Jvm start(Path home, LedgerServer server, String name, String... options) throws IOException {
        List<String> all = new ArrayList<>(List.of(options));
        all.add(Jvm.SAME_SECRET);
        return Jvm.run(home, all, LedgerReader.class, server.port, name);
    }

    /** The round trips that this thread makes for it. */
    static long tripsOf(Callable<?> body) throws Exception {
        long before = RmiEndpoint.get().endpoint().control().requestsSent();
        body.call();
        return RmiEndpoint.get().endpoint().control().requestsSent() - before;
    }

    /** Repeats a read until it needs no message, and returns false if that is in vain. */
    static boolean becomesLocal(Callable<?> read, int mostReads) throws Exception {
        for (int i = 0; i < mostReads; i++) {
            if (tripsOf(read) == 0) {
                return true;
            }
        }
        return false;
    }

    public static void main(String[] args) throws Exception {
        LedgerServer.Control control =
                (LedgerServer.Control) Naming.lookup(LedgerServer.url(Integer.parseInt(args[0])));
        Ledger ledger = control.get(args[1]);
        do {
            long first = ledger.total();
            System.out.println("> total " + first + (becomesLocal(ledger::total, 200) ? " here" : " there"));
        } while (System.in.read() >= 0);
    }
}
