package bank.audit;

public class Account extends bank.Account {
    public Account() { super(100); }

    /** Does not override: the superclass's method is out of this package's reach. */
    public long fee() { return -50; }

    @Override protected String kind() { return "audited " + super.kind(); }

    public long take(Account other) {
        audits++;
        other.balance -= 10;
        Runnable credit = () -> balance += 10;
        credit.run();
        return other.balance + audits;
    }
}
