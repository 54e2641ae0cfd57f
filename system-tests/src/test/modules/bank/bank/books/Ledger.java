package bank.books;

import java.util.ArrayList;
import java.util.List;

/** Its package is neither exported nor open, and it is not Serializable. */
public final class Ledger {
    private record Entry(String note, int amount) {}

    private static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;
        private final int amount;

        Refusal(int amount) {
            this.amount = amount;
        }

        @Override
        public String getMessage() {
            return "refused " + amount;
        }
    }

    private final List<Entry> entries = new ArrayList<>();

    public Object add(Object note, int amount) {
        if (amount < 0) {
            throw new Refusal(amount);
        }
        entries.add(new Entry(note.toString(), amount));
        return entries.get(entries.size() - 1);
    }

    public int sum() {
        int sum = 0;
        for (Entry entry : entries) {
            sum += entry.amount;
        }
        return sum;
    }
}
