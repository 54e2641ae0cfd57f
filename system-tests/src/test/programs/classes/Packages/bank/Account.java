package bank;

import java.util.ArrayList;
import java.util.List;

public remote class Account {
    public static int opened;
    public static final String BANK = String.valueOf("Bank");
    public final List<Entry> entries = new ArrayList<>();
    protected long balance;
    protected static int audits;
    int branch = 7;

    /** Other packages hold such values, but cannot name their type. */
    static class Entry {
        public long amount;
        @Override public String toString() { return "entry " + amount; }
    }

    public static class Receipt extends Entry {}

    protected Account(long balance) {
        this.balance = balance;
        opened++;
    }

    public static Account open() { return new Account(0); }

    public Entry deposit(long amount) {
        Entry entry = new Entry();
        entry.amount = amount;
        entries.add(entry);
        balance += amount + fee();
        return entry;
    }

    long fee() { return -1; }

    protected String kind() { return "plain"; }

    public String describe() { return kind() + " " + balance + " " + branch; }
}
