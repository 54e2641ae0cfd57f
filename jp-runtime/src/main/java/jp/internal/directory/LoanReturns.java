package jp.internal.directory;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gets each return of loans to its lender exactly once: one that is lost keeps objects for ever, and one that counts twice
 * frees them early. So a borrower numbers its batches and sends the oldest until it is confirmed, and a lender ignores a
 * number that it has had.
 */
public final class LoanReturns {
    /** One message to a lender. Its loans are pairs of an object's id and a count. */
    @SuppressWarnings("ArrayRecordComponent") // Batches are never compared.
    public record Batch(int lender, long number, long[] loans) {}

    /** The exchange with one other node. */
    private static final class Account {
        final ArrayDeque<Batch> unconfirmed = new ArrayDeque<>();
        long lastSent;
        long lastReceived;
    }

    private final Map<Integer, Account> accounts = new HashMap<>();

    private Account accountOf(int node) {
        return accounts.computeIfAbsent(node, none -> new Account());
    }

    /** At the borrower: takes what {@link ObjectDirectory#takeDebts} gave. */
    public synchronized void add(Map<Integer, Map<Long, Long>> debts) {
        debts.forEach((lender, counts) -> {
            long[] loans = new long[2 * counts.size()];
            int next = 0;
            for (Map.Entry<Long, Long> loan : counts.entrySet()) {
                loans[next++] = loan.getKey();
                loans[next++] = loan.getValue();
            }
            Account account = accountOf(lender);
            account.unconfirmed.add(new Batch(lender, account.lastSent + 1, loans));
            account.lastSent++;
        });
    }

    /** The nodes for which {@link #oldestFor} has a batch. */
    public synchronized int[] lenders() {
        return accounts.entrySet().stream()
                .filter(entry -> !entry.getValue().unconfirmed.isEmpty())
                .mapToInt(Map.Entry::getKey)
                .toArray();
    }

    public synchronized @Nullable Batch oldestFor(int lender) {
        return accountOf(lender).unconfirmed.peek();
    }

    /** The batch has arrived, or its lender is dead. Several threads may have sent it. */
    public synchronized void confirm(Batch batch) {
        ArrayDeque<Batch> unconfirmed = accountOf(batch.lender()).unconfirmed;
        Batch oldest = unconfirmed.peek();
        if (oldest != null && oldest.number() == batch.number()) {
            unconfirmed.remove();
        }
    }

    /** At the lender: returns whether this batch has come for the first time. */
    public synchronized boolean isNew(int borrower, long number) {
        Account account = accountOf(borrower);
        boolean fresh = number > account.lastReceived;
        account.lastReceived = Math.max(account.lastReceived, number);
        return fresh;
    }
}
