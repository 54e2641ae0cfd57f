package jp.internal.directory;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One node's entries for the objects whose references have left their homes.
 *
 * <p>Collection is indirect reference counting. Sending a reference is a loan, counted at the sender before the message
 * leaves. A receiver keeps the loans of the node that it first heard from, its lender, and returns all others. It returns
 * those too once neither its program nor a borrower needs the entry. Lenders therefore form a tree whose root is the home,
 * and no order of messages frees an object early, since only returns travel on their own.
 *
 * <p>A move makes the new home the root, and the old one its borrower. Locations are only hints: when one leads nowhere,
 * the chain of lenders still leads to the home.
 *
 * <p>A death cuts the tree. The dead node's borrowers {@link #borrowAnew}, and then its lenders {@link #writeOff}.
 */
public final class ObjectDirectory<E extends DirectoryEntry> {
    private final int self;
    private final Runnable onDebt;
    private final IntPredicate isDead;
    private final BitSet writtenOff = new BitSet();
    private final Map<Long, E> entries = new HashMap<>();

    /** Loans to return: by lender, then by object. */
    private Map<Integer, Map<Long, Long>> debts = new HashMap<>();

    /** The attempts to move an object here that their senders have given up. */
    private final Set<Long> refused = new HashSet<>();

    private int keptCount;
    private long freedCount;

    /** @param onDebt told, under the lock, when {@link #takeDebts} has something to give again */
    public ObjectDirectory(int self, Runnable onDebt, IntPredicate isDead) {
        this.isDead = isDead;
        this.self = self;
        this.onDebt = onDebt;
    }

    public synchronized @Nullable E find(long id) {
        return entries.get(id);
    }

    public synchronized List<E> entries() {
        return new ArrayList<>(entries.values());
    }

    /** How many objects live here for the sake of other nodes. */
    public synchronized int keptCount() {
        return keptCount;
    }

    /** How many have ever stopped doing so. */
    public synchronized long freedCount() {
        return freedCount;
    }

    /** Adds an object that was made here. */
    public synchronized void add(E entry) {
        entry.location = new ObjectLocation(self, 0);
        entries.put(entry.id, entry);
    }

    /** Comes before a reference is sent, and gives the location to send with it. */
    public synchronized ObjectLocation lend(E entry, int borrower) {
        if (!writtenOff.get(borrower)) {
            entry.addLoans(borrower, 1);
        }
        review(entry);
        return entry.location;
    }

    /** A reference has arrived. The entry is the one that {@link #find} gives, or a new one if that gives none. */
    public synchronized void borrow(E entry, int sender, ObjectLocation location) {
        entry.used = true;
        if (entries.putIfAbsent(entry.id, entry) == null) {
            entry.lender = sender;
            // The object has been here and left, so the sender is as good a start as any.
            entry.location = location.node() == self ? new ObjectLocation(sender, location.moves()) : location;
        } else {
            learn(entry, location);
        }
        if (entry.lender == sender) {
            entry.borrowed++;
        } else {
            owe(sender, entry.id, 1);
        }
    }

    /** Loans have come back, or were never received. */
    public synchronized void returned(long id, int borrower, long count) {
        if (writtenOff.get(borrower)) {
            return;
        }
        E entry = entries.get(id);
        if (entry == null || entry.loansTo(borrower) < count) {
            throw new IllegalStateException("Node " + self + " got back more references than it sent");
        }
        entry.addLoans(borrower, -count);
        review(entry);
    }

    /** The program on this node no longer refers to the object. */
    public synchronized void dropped(E entry) {
        entry.used = false;
        review(entry);
    }

    /** Gives the loans to return, by lender and then by object, and forgets them. */
    public synchronized Map<Integer, Map<Long, Long>> takeDebts() {
        Map<Integer, Map<Long, Long>> taken = debts;
        debts = new HashMap<>();
        return taken;
    }

    /**
     * Takes news of an object's location.
     *
     * @return whether the entry now agrees with it; if a node that lacks the object gave it and the entry does not, only
     *     {@link #lenderOf} leads on
     */
    public synchronized boolean learn(E entry, ObjectLocation news) {
        if (entry.lender != DirectoryEntry.NOBODY && news.node() != self && news.moves() > entry.location.moves()) {
            entry.location = news;
            entry.redirect();
        }
        return news.node() == entry.location.node() && news.moves() == entry.location.moves();
    }

    /** The next node towards the home, or {@link DirectoryEntry#NOBODY} there. */
    public synchronized int lenderOf(E entry) {
        return entry.lender;
    }

    /**
     * At the new home: the object has arrived whole, with a reference to it, and any move away from here has ended.
     *
     * @return false, changing nothing, if the old home has given up this attempt, or has died
     */
    public synchronized boolean arrive(E entry, ObjectLocation from, long attempt) {
        if (refused.remove(attempt) || isDead.test(from.node())) {
            return false;
        }
        owe(entry.lender, entry.id, entry.borrowed);
        entry.lender = DirectoryEntry.NOBODY;
        entry.borrowed = 0;
        entry.location = new ObjectLocation(self, from.moves() + 1);
        // The loan that the old home takes in depart.
        entry.addLoans(from.node(), 1);
        review(entry);
        return true;
    }

    /** At the new home, for an old one that got no answer: gives whether the object arrived. If not, it never will. */
    public synchronized boolean settle(long id, ObjectLocation from, long attempt) {
        E entry = entries.get(id);
        if (entry != null && entry.location.moves() > from.moves()) {
            return true;
        }
        refused.add(attempt);
        return false;
    }

    /** At the old home: the object has arrived at this node. */
    public synchronized void depart(E entry, int node) {
        entry.lender = node;
        entry.borrowed = 1;
        entry.location = new ObjectLocation(node, entry.location.moves() + 1);
        entry.redirect();
        review(entry);
    }

    /** The entries that a node has borrowed. */
    public synchronized List<E> lentTo(int node) {
        return entries.values().stream()
                .filter(entry -> entry.loansTo(node) > 0)
                .toList();
    }

    /** The entries whose lender is dead, or whose object was last heard of on a dead node. */
    public synchronized List<E> cutOffByDeath() {
        return entries.values().stream()
                .filter(entry -> hasDeadLender(entry) || isDead.test(entry.location.node()))
                .toList();
    }

    private boolean hasDeadLender(E entry) {
        return entry.lender != DirectoryEntry.NOBODY && isDead.test(entry.lender);
    }

    /** As {@link #lend}, for a node that asks. Gives null, and lends nothing, unless the object is here. */
    public synchronized @Nullable ObjectLocation lendFromHome(long id, int borrower) {
        E entry = entries.get(id);
        return entry == null || entry.lender != DirectoryEntry.NOBODY ? null : lend(entry, borrower);
    }

    /** Takes such a loan in place of a dead lender's. An entry that has found another meanwhile must not, or a ring could form. */
    public synchronized void borrowAnew(E entry, ObjectLocation home) {
        learn(entry, home);
        if (entries.get(entry.id) == entry && hasDeadLender(entry)) {
            entry.lender = home.node();
            entry.borrowed = 1;
        } else {
            owe(home.node(), entry.id, 1);
        }
    }

    /** Ends all loans to a dead node. No living node may depend on them any more. */
    public synchronized void writeOff(int node) {
        writtenOff.set(node);
        for (E entry : lentTo(node)) {
            entry.addLoans(node, -entry.loansTo(node));
            review(entry);
        }
    }

    private void review(E entry) {
        boolean keep = entry.lender == DirectoryEntry.NOBODY && entry.lent > 0;
        if (keep != entry.kept) {
            entry.kept = keep;
            entry.keep(keep);
            keptCount += keep ? 1 : -1;
            freedCount += keep ? 0 : 1;
        }
        if (!entry.used
                && entry.lent == 0
                && entries.remove(entry.id, entry)
                && entry.lender != DirectoryEntry.NOBODY) {
            owe(entry.lender, entry.id, entry.borrowed);
        }
    }

    private void owe(int lender, long id, long count) {
        if (debts.isEmpty()) {
            onDebt.run();
        }
        Map<Long, Long> owed = debts.get(lender);
        if (owed == null) {
            owed = new HashMap<>();
            debts.put(lender, owed);
        }
        owed.put(id, owed.getOrDefault(id, 0L) + count);
    }
}
