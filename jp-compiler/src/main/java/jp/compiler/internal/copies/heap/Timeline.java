package jp.compiler.internal.copies.heap;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where a simulated run is: its time, its branch and its thread. */
public final class Timeline {
    final SimulatedBranch root = new SimulatedBranch(null, null);
    SimulatedBranch branch = root;
    public SimulatedThread thread = new SimulatedThread(null, 0);

    /** Counts the events after which a loop's next round could find something new. */
    public long progress;

    /** When a copy was last written to. */
    public long lastChangeToCopy;

    public long waits;
    public int loops;
    private long time;

    public long tick() {
        return ++time;
    }

    public SimulatedBranch branch() {
        return branch;
    }

    /**
     * Begins a branch within the current one.
     *
     * @param choice the same for branches of which only one is taken
     */
    public SimulatedBranch enterBranch(@Nullable Object choice) {
        branch = new SimulatedBranch(branch, choice);
        return branch;
    }

    /** Leaves all branches within one. */
    public void returnTo(SimulatedBranch outer) {
        while (branch != outer && branch.parent != null) {
            branch.open = false;
            branch = branch.parent;
        }
    }

    /** Runs code whose effects hold whichever way the run has come, such as a class's initializer. */
    public void unconditionally(Runnable code) {
        SimulatedBranch before = branch;
        branch = root;
        code.run();
        returnTo(root);
        branch = before;
    }

    /** Runs each of several choices as if the others had not run. */
    public <T> void either(Collection<T> choices, Consumer<T> code) {
        if (choices.size() == 1) {
            code.accept(choices.iterator().next());
            return;
        }
        SimulatedBranch outer = branch;
        List<SimulatedBranch> taken = new ArrayList<>();
        for (T choice : choices) {
            SimulatedBranch inner = enterBranch(taken);
            code.accept(choice);
            returnTo(outer);
            inner.hidden = true;
            taken.add(inner);
        }
        taken.forEach(inner -> inner.hidden = false);
    }

    public SimulatedThread newThread(boolean isAsynchronous) {
        SimulatedThread started = new SimulatedThread(thread, tick());
        started.isAsynchronous = isAsynchronous;
        progress++;
        return started;
    }

    public void end(SimulatedThread joined) {
        if (joined.ended == SimulatedThread.NEVER) {
            joined.ended = tick();
        }
    }

    /** The thread takes a lock, reads a volatile field or sleeps. */
    public void synchronize() {
        thread.lastSynchronization = tick();
    }

    /** The thread waits until another has done something. */
    public void await() {
        synchronize();
        thread.lastWait = thread.lastSynchronization;
        waits++;
    }
}
