package ledger;

public remote class Book {
    public int[] sums = new int[1];

    public String place() {
        return getClass().getModule().getName() + " on node " + jp.lang.DistributedRuntime.getMachineID();
    }

    static class Entry {
        private int amount = 3;
    }

    int add(Entry entry) {
        return sums[0] += entry.amount;
    }
}
