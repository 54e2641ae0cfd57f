package jp.internal.aggregation;

import java.lang.reflect.Method;
import jp.gen.Calls;
import jp.gen.Copies;
import jp.gen.ObjectMovedError;
import jp.internal.cluster.Job;
import jp.internal.modules.MarkerLookup;
import jp.internal.objects.Companions;
import jp.internal.objects.Handle;
import jp.internal.objects.Handles;
import jp.internal.objects.ObjectLocator;
import jp.internal.placement.adaptive.CallSampling;
import jp.internal.values.CopyPolicy;
import jp.spi.CompiledNames;
import karmi.reference.Peer;
import karmi.reference.RemoteReference;
import karmi.reference.spi.PeerControl;
import karmi.reference.spi.aggregation.AggregationCaller;
import karmi.reference.spi.analysis.InertGraphs;
import karmi.reference.spi.plan.CallPlan;
import karmi.reference.spi.plan.PlanStep;
import karmi.serial.Copier;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import org.jspecify.annotations.Nullable;

/** Sends plans whose targets are objects of remote classes. Those on this node are called through their smart handles. */
public final class ObjectRunCaller implements AggregationCaller {
    public static final ObjectRunCaller INSTANCE = new ObjectRunCaller();

    static final Copier INERT = InertGraphs.copierFor(CopyPolicy.INSTANCE);

    private static final String LABEL = "a batch";

    /** A node's first shared array can arrive in the middle of a run. */
    private static final class Program {
        static final boolean HAS_SHARED_MARKS = MarkerLookup.exists(CompiledNames.SHARING_MARKER);
    }

    /** Null for the program's own plans, which start on the node that this JVM is. */
    private final @Nullable Job forwarding;

    public ObjectRunCaller() {
        this(null);
    }

    ObjectRunCaller(@Nullable Job forwarding) {
        this.forwarding = forwarding;
    }

    private Job job() {
        return forwarding != null ? forwarding : Job.current();
    }

    @Override
    public Operation operationOf(Method method) {
        return Companions.isBuiltIn(method.getDeclaringClass())
                ? PlanStep.Callee.SINGLY
                : new Operation(VirtualCalls.nameOf(method));
    }

    @Override
    public void copyArguments(Method method, @Nullable Object[] arguments) {
        Copies.arguments(arguments, method.getName());
    }

    @Override
    public @Nullable RemoteReference homeOf(Object target) {
        return target instanceof Handle handle ? Handles.homeOf(handle) : null;
    }

    @Override
    public InvocationContext open(Object target, RemoteReference home) {
        if (CallSampling.ON) {
            CallSampling.sentTo(target);
        }
        return Calls.open(home, CallPlan.OPERATION, LABEL);
    }

    @Override
    public Throwable failed(Object target, Throwable failure, InvocationContext call, boolean sent) {
        return Calls.failed(failure, call, sent, LABEL);
    }

    /** A program that outlives a node must know which call was the last that may have run. */
    @Override
    public boolean aggregatesTo(Peer peer) {
        return !job().keepsGoing();
    }

    @Override
    public boolean trustsServers() {
        return true;
    }

    @Override
    public boolean sharesMemory() {
        return Program.HAS_SHARED_MARKS || job().memory().sharesArrays();
    }

    @Override
    public Copier inertCopier(@Nullable Object target) {
        return INERT;
    }

    @Override
    public @Nullable RemoteReference homeOfStatics() {
        return job().wayTo(0);
    }

    @Override
    public boolean copiesLocally() {
        return true;
    }

    @Override
    public int memberOf(Peer peer) {
        return PeerControl.of(peer).number();
    }

    @Override
    public int member() {
        return job().node();
    }

    @Override
    public RemoteReference referenceTo(int member, long objectNumber) {
        return job().peer(member).reference(objectNumber);
    }

    @Override
    public InvocationContext open(@Nullable Object target, RemoteReference home, Operation operation, String title) {
        if (CallSampling.ON) {
            CallSampling.sentTo(target);
        }
        return Calls.open(home, operation, title);
    }

    @Override
    public Throwable failed(@Nullable Object target, Throwable failure, InvocationContext call, String title) {
        return Calls.failed(failure, call, true, title);
    }

    @Override
    public Throwable arrived(Throwable thrown) {
        return Calls.arrived(thrown);
    }

    @Override
    public boolean concernsTarget(Throwable refusal) {
        return refusal instanceof ObjectMovedError;
    }

    @Override
    public boolean follow(Object target, Throwable news) {
        if (!(news instanceof ObjectMovedError moved)) {
            return false;
        }
        ObjectLocator.follow((Handle) target, moved);
        return true;
    }
}
