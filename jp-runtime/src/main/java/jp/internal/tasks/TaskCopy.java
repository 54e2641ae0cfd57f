package jp.internal.tasks;

import java.util.List;
import java.util.Objects;
import jp.gen.Copies;
import jp.internal.async.AsyncNode;
import jp.internal.async.AsyncRequest;
import jp.internal.async.PendingCall;
import jp.internal.async.outcome.AsyncOutcome;
import jp.internal.cluster.Job;
import jp.internal.weight.ValueWeights;
import karmi.serial.spi.Substitution;
import org.jspecify.annotations.Nullable;

/** A task that the program can no longer reach, with what it takes to send it. One thread uses it at a time. */
public final class TaskCopy {
    /** Names a task's request in the message about a node's death. */
    public static final String OPERATION = "Cluster#task()";

    public final Object task;

    /** What it adds to this node's memory, in bytes. */
    public final long weight;

    private final long weightWithoutInputs;
    private final List<LargeInputs.Input> inputs;

    /** Whether its last message left out an input. */
    private boolean reliedOnReceiver;

    /** How often that has failed. After once it trusts only this node's own sends, and after twice nothing. */
    private int misses;

    private TaskCopy(Job job, Object task, long allocated) {
        TaskWeigher weigher = new TaskWeigher(job);
        this.task = task;
        weightWithoutInputs = Math.max(allocated, weigher.weighTask(new Object[] {task}));
        weight = weightWithoutInputs + weigher.newInputBytes;
        inputs = weigher.inputs.isEmpty() ? List.of() : weigher.inputs;
    }

    /** Copies a task, or throws a {@link jp.lang.RemoteError} with the path to a value that cannot be copied. */
    public static TaskCopy of(Job job, Object original, TaskName name) {
        long before = ValueWeights.before(new Object[] {original});
        Object copy = Copies.argument(original, name.label());
        return new TaskCopy(job, copy, ValueWeights.allocatedSince(before));
    }

    /** For a task that is a copy already. */
    public static TaskCopy adopt(Job job, Object copy) {
        return new TaskCopy(job, copy, 0);
    }

    /**
     * Sends it to a service, without the inputs that the node probably has.
     *
     * @param spreads whether the node may have got the inputs from a third one
     */
    public void send(
            AsyncNode from,
            int node,
            AsyncRequest.Service service,
            long[] primitives,
            boolean spreads,
            PendingCall<?> pending) {
        // A request's count of values is one byte. Further inputs travel inside the task.
        int count = Math.min(inputs.size(), Byte.MAX_VALUE);
        Object[] objects = new Object[count + 1];
        long bytes = weightWithoutInputs;
        reliedOnReceiver = false;
        for (int i = 0; i < inputs.size(); i++) {
            LargeInputs.Input input = inputs.get(i);
            // Null if only the weigher could reach it, as a map's iterator makes its entries.
            Object value = i < count ? input.get() : null;
            if (value != null && misses < 2 && input.isKnownTo(node, spreads && misses == 0)) {
                objects[i] = new Substitution(value, new LargeInputs.Id(input.id));
                reliedOnReceiver = true;
                continue;
            }
            bytes += input.weight;
            if (value != null) {
                objects[i] = new LargeInputs.Definition(input.id, input.weight, value);
            }
        }
        objects[count] = task;
        from.request(node, service, primitives, objects, bytes, pending);
    }

    /** For a task that its receiver has not taken: whether that may be for lack of an input. If so, it is to be sent again. */
    public boolean prepareToResend() {
        misses += reliedOnReceiver ? 1 : 0;
        return reliedOnReceiver;
    }

    /** The task in a request that {@link #send} has made. */
    public static Object taskIn(AsyncRequest request) {
        return Objects.requireNonNull(request.objects[request.objects.length - 1]);
    }

    /** The outcome for another node, of a result or exception that is a copy already. */
    public static AsyncOutcome outcomeOf(boolean failed, @Nullable Object copy) {
        AsyncOutcome outcome = new AsyncOutcome(failed, copy);
        outcome.weight += ValueWeights.after(new Object[] {copy}, -1);
        return outcome;
    }

    /** A copy of what a task threw, or else what that copying threw. */
    public static Throwable thrown(Throwable original) {
        try {
            return Copies.thrown(original);
        } catch (RuntimeException | Error notCopied) {
            return notCopied;
        }
    }
}
