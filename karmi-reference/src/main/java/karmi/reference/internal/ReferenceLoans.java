package karmi.reference.internal;

import java.util.ArrayList;
import java.util.List;
import karmi.reference.spi.LendingPolicy;
import karmi.serial.ObjectPolicy;
import karmi.serial.ValueInput;
import karmi.serial.ValueOutput;
import org.jspecify.annotations.Nullable;

/**
 * One connection's view of the endpoint's policy. For a {@link LendingPolicy} it numbers the references of each message, so that
 * a receiver that drops a message can say how far it got, and the sender can take back the rest.
 */
public final class ReferenceLoans implements ObjectPolicy {
    private final ObjectPolicy policy;
    private final int borrower;
    private @Nullable List<Runnable> written;
    private int read;
    private boolean takesBack = true;

    public ReferenceLoans(ObjectPolicy policy, int borrower) {
        this.borrower = borrower;
        this.policy = policy;
    }

    /** For a stream whose receiver reads every message, unless the whole stream is lost. */
    public static ReferenceLoans neverTakenBack(ObjectPolicy policy, int borrower) {
        ReferenceLoans loans = new ReferenceLoans(policy, borrower);
        loans.takesBack = false;
        return loans;
    }

    /** Gives the loans of the message that has just been written or given up, or null if it had none. */
    public @Nullable List<Runnable> endMessage() {
        List<Runnable> loans = written;
        written = null;
        return loans;
    }

    /** Takes back a message's loans, apart from the first so many. */
    public static void takeBack(@Nullable List<Runnable> loans, int read) {
        for (int i = Math.max(0, read); loans != null && i < loans.size(); i++) {
            loans.get(i).run();
        }
    }

    public void beginReading() {
        read = 0;
    }

    /** How many of the current message's references may have been read. */
    public int read() {
        return read;
    }

    @Override
    public void writeReference(Object value, ValueOutput out) {
        if (!(policy instanceof LendingPolicy lender)) {
            policy.writeReference(value, out);
            return;
        }
        List<Runnable> loans = written != null ? written : new ArrayList<>(2);
        written = takesBack ? loans : null;
        out.writeInt(loans.size());
        loans.add(lender.lend(value, out, borrower));
    }

    @Override
    public Object readReference(ValueInput in) {
        if (!(policy instanceof LendingPolicy)) {
            return policy.readReference(in);
        }
        int number = in.readInt();
        // Counted first: if reading fails half way, a loan that is never returned is the safe mistake.
        read = Math.max(read, number + 1);
        return policy.readReference(in);
    }

    @Override
    public Treatment treatmentOf(Class<?> type) {
        return policy.treatmentOf(type);
    }

    @Override
    public boolean decidesOnEnums() {
        return policy.decidesOnEnums();
    }

    @Override
    public boolean salvagesExceptions() {
        return policy.salvagesExceptions();
    }

    @Override
    public Object copyReference(Object value) {
        return policy.copyReference(value);
    }

    @Override
    public Object replace(Object value) {
        return policy.replace(value);
    }
}
