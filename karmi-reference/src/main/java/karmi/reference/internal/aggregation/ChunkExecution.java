package karmi.reference.internal.aggregation;

import java.lang.reflect.Array;
import java.util.Objects;
import karmi.reference.Peer;
import karmi.reference.RemoteReference;
import karmi.reference.internal.call.RemoteStackTraces;
import karmi.reference.spi.StackReserve;
import karmi.reference.spi.aggregation.AggregatedLoop;
import karmi.reference.spi.aggregation.AggregationCaller;
import karmi.reference.spi.aggregation.ScriptTerm;
import karmi.reference.spi.analysis.InertGraphs;
import karmi.transport.Operation;
import org.jspecify.annotations.Nullable;

/** Fills and sends the chunks of one execution of a loop. The script has the loop's calls, each with inputs for its operands. */
final class ChunkExecution extends AggregatedLoop {
    private static final Operation OPERATION = new Operation(ChunkSkeleton.NAME);

    /** Unwinds the loop's code to its handler. */
    @SuppressWarnings("StaticAssignmentOfThrowable") // It has no stack trace, and never reaches the program.
    private static final Error REWIND = new Rewind();

    private static final int MOST_BYTES = 32 << 10;

    /** For a graph, whose size is unknown. The limit on time bounds what is held if they are larger. */
    private static final int GRAPH_BYTES = 256;

    private static final int MOST_TICKS = 2;

    /** For {@link StackReserve}: enough to send, to serve a call that comes back, and to close a connection in good order. */
    private static final int LEVELS_TO_SEND = 600;

    private final ParsedScript script;
    private final AggregationCaller caller;
    private final boolean readsSharedMemory;
    private final boolean readsMemory;
    private final ChunkBuffer calls = new ChunkBuffer();

    private @Nullable RemoteReference first;
    private @Nullable Peer lastPeer;
    private @Nullable Object lastTarget;
    private long lastObjectNumber;
    private int bytes;
    private int began;

    /** Follows how far chunks get, so that what a rewind wastes stays in proportion. */
    private int mostCalls = MOST_BYTES;

    private boolean fragile;
    private long passedGates;

    /** The call to rewind to, or -1. */
    private int rewindTo = -1;

    /** Whether the code has been unwound only so that the calls can be sent, and must go on after the last of them. */
    private boolean unwound;

    private boolean hasRun;
    private @Nullable Throwable failure;
    private boolean failedAtServer;

    private static final class Rewind extends Error {
        private static final long serialVersionUID = 1L;

        Rewind() {
            super("The loop is rewound", null, false, false);
        }
    }

    ChunkExecution(ParsedScript script, AggregationCaller caller, boolean readsSharedMemory, boolean readsArrays) {
        this.script = script;
        this.caller = caller;
        this.readsSharedMemory = readsSharedMemory;
        this.readsMemory = readsSharedMemory || readsArrays;
        script.age();
    }

    @Override
    public void giveBits(long bits) {
        calls.give(bits);
    }

    @Override
    public void give(@Nullable Object reference) {
        calls.give(reference);
    }

    @Override
    public long takeBits() {
        return calls.takeBits();
    }

    @Override
    public @Nullable Object take() {
        return calls.take();
    }

    @Override
    public boolean add(int number) {
        ParsedScript.Layout layout = script.layoutOf(number);
        Object target = layout.targets() == 0 ? null : calls.staged(0);
        boolean known = calls.size() > 0 && target != null && RunExecution.isSame(target, lastTarget);
        if (!(known || aim(layout, target))
                || (layout.references() > layout.targets() && !copyArguments(layout.call(), target))
                || ((script.noisy >>> number & 1) != 0 && (fragile || readsSharedMemory))) {
            calls.unstage();
            flush();
            return false;
        }
        calls.commit(number, lastObjectNumber);
        bytes += Long.BYTES * (layout.primitives() + layout.references() + 1);
        if (bytes >= MOST_BYTES || calls.size() >= mostCalls || isDue()) {
            flush();
        }
        return true;
    }

    /** Returns whether a call to this target can join the chunk, or begin one. */
    private boolean aim(ParsedScript.Layout layout, @Nullable Object target) {
        RemoteReference home =
                layout.targets() == 0 ? caller.homeOfStatics() : target == null ? null : caller.homeOf(target);
        if (home == null) {
            return false;
        }
        Peer before = lastPeer;
        lastPeer = home.peer();
        lastTarget = target;
        lastObjectNumber = home.objectNumber();
        // A call to another peer than the last goes by itself, so a loop that deals its calls round sends no chunks of
        // one.
        if ((before != null && !before.equals(lastPeer)) || (calls.size() == 0 && !mayBegin(home.peer()))) {
            return false;
        }
        if (calls.size() == 0) {
            first = home;
            began = CoarseClock.begin();
        }
        return true;
    }

    private boolean mayBegin(Peer peer) {
        return script.declined <= 0
                && !peer.isSelf()
                && !Thread.currentThread().isInterrupted()
                && !(readsMemory && caller.sharesMemory())
                && caller.aggregatesTo(peer);
    }

    private boolean copyArguments(ScriptTerm call, @Nullable Object target) {
        int objects = 0;
        boolean mutable = false;
        for (int operand : call.operands()) {
            if (script.terms[operand].type() != 'L' || ++objects <= call.firstArgument()) {
                continue;
            }
            Object value = calls.staged(objects - 1);
            if (value instanceof String text) {
                bytes += Math.min(text.length(), MOST_BYTES);
            } else if (InertGraphs.isLarge(value)) {
                return false;
            } else if (value != null && !InertGraphs.isValue(value)) {
                mutable = true;
                bytes += InertGraphs.isFlat(value) ? Long.BYTES * Array.getLength(value) : GRAPH_BYTES;
            }
        }
        return !mutable || copy(call, objects, target);
    }

    private boolean copy(ScriptTerm call, int objects, @Nullable Object target) {
        @Nullable Object[] copies = new Object[objects];
        for (int i = call.firstArgument(); i < objects; i++) {
            copies[i] = calls.staged(i);
        }
        try {
            caller.inertCopier(target).copyAll(copies);
        } catch (RuntimeException hooksOrUncopyable) {
            return false;
        }
        int next = 0;
        for (int operand : call.operands()) {
            if (script.terms[operand].type() == 'L' && next++ >= call.firstArgument()) {
                Object copy = copies[next - 1];
                fragile |= !RunExecution.isSame(copy, calls.restage(next - 1, copy))
                        && !script.terms[operand].has(ScriptTerm.PRIVATE);
            }
        }
        return true;
    }

    @Override
    public void poll() {
        if (isDue()) {
            flushOrUnwind();
        }
    }

    private boolean isDue() {
        return calls.size() > 0 && CoarseClock.now() - began >= MOST_TICKS;
    }

    /** A recursion may have used up the stack that the calls would have had. They are then sent from the loop's handler. */
    private void flushOrUnwind() {
        try {
            StackReserve.require(LEVELS_TO_SEND);
        } catch (StackOverflowError tooDeep) {
            unwound = true;
            throw REWIND;
        }
        flush();
    }

    @Override
    public void passGate(int gate) {
        if ((passedGates >>> gate & 1) == 0) {
            flush();
            passedGates |= 1L << gate;
        }
    }

    @Override
    public void flush() {
        if (rewindTo < 0 && calls.size() > 0) {
            send();
        }
        if (rewindTo >= 0) {
            throw REWIND;
        }
        bytes = 0;
    }

    private void send() {
        ChunkRoundTrip trip = new ChunkRoundTrip(script, calls, fragile || readsSharedMemory);
        ScriptTerm call = script.terms[script.calls[calls.numberOf(0)]];
        // Whatever goes wrong from here on, no call is sent again.
        rewindTo = 0;
        hasRun = true;
        try {
            Object target = call.has(ScriptTerm.STATIC) ? null : calls.referenceOf(0, 0);
            if (!trip.make(caller, script, OPERATION, call, target, Objects.requireNonNull(first)) && trip.declined) {
                script.wasDeclined();
            }
        } catch (RuntimeException | Error e) {
            failure = e;
            failedAtServer = false;
            return;
        }
        failure = trip.failure;
        failedAtServer = trip.failedAtServer;
        mostCalls = Math.min(MOST_BYTES, trip.done < calls.size() ? 2 * trip.done + 2 : 4 * mostCalls);
        hasRun = trip.noisy;
        rewindTo = trip.noisy ? trip.done - 1 : trip.done;
        if (trip.noisy) {
            script.noisy |= 1L << calls.numberOf(rewindTo);
        }
        if (rewindTo == calls.size() && unwound) {
            rewindTo--;
            hasRun = true;
        } else if (rewindTo == calls.size()) {
            rewindTo = -1;
            calls.clear();
        }
    }

    @Override
    public int recover(Throwable thrown) throws Throwable {
        calls.unstage();
        if (rewindTo < 0 && calls.size() > 0) {
            send();
        }
        if (rewindTo < 0) {
            throw thrown;
        }
        return calls.rewind(rewindTo);
    }

    @Override
    public boolean resume() throws Throwable {
        calls.clear();
        bytes = 0;
        rewindTo = -1;
        unwound = false;
        Throwable thrown = failure;
        if (thrown != null) {
            failure = null;
            throw failedAtServer ? RemoteStackTraces.joinToCaller(thrown) : thrown;
        }
        return hasRun;
    }
}
