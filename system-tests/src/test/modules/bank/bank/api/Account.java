package bank.api;

import bank.books.Ledger;
import java.util.function.IntUnaryOperator;
import jp.lang.DistributedRuntime;

public remote class Account {
    public static int opened;

    public int limit;
    public final int[] marks = new int[2];
    private final Ledger ledger = new Ledger();

    public Account() {
        opened++;
    }

    public static Account openOn(int node) {
        /** @at node */
        return new Account();
    }

    public int limit() {
        return limit;
    }

    public Object book(Object note, int amount) {
        return ledger.add(note, amount);
    }

    public int apply(IntUnaryOperator rule) {
        return rule.applyAsInt(ledger.sum());
    }

    public static boolean move(Account account, int node) {
        return DistributedRuntime.migrate(account, node);
    }

    public int node() {
        return DistributedRuntime.getMachineID();
    }
}
