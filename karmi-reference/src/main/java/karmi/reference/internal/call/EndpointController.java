package karmi.reference.internal.call;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import karmi.reference.internal.CallDeadline;
import karmi.reference.spi.EndpointControl;
import karmi.reference.spi.ExternalListener;
import karmi.reference.spi.OpenCalls;
import karmi.reference.spi.PeerControl;
import karmi.reference.spi.ServedCall;
import karmi.transport.Link;
import karmi.transport.Technology;
import org.jspecify.annotations.Nullable;

/** Lets a higher layer bring links, peers and object numbers of its own to an endpoint, and look at its threads. */
final class EndpointController implements EndpointControl {
    private final EndpointState endpoint;
    private final LogicalThreadTable threads;

    EndpointController(EndpointState endpoint) {
        this.endpoint = endpoint;
        this.threads = endpoint.threads;
    }

    @Override
    public Consumer<Link> acceptor() {
        return endpoint.acceptor;
    }

    @Override
    public void accept(Link link, ExternalListener listener) {
        endpoint.acceptor.accept(link, listener);
    }

    @Override
    public Technology keyed(Technology technology) {
        return technology.keyed(endpoint.settings().handshake().keyFor(technology.scheme()));
    }

    @Override
    public void export(long objectNumber, Object target) {
        endpoint.objects().put(objectNumber, target);
    }

    @Override
    public PeerControl newPeer(String name, List<String> addresses, List<Technology> technologies) {
        return endpoint.unlistedPeer(name, addresses, technologies);
    }

    @Override
    public @Nullable ServedCall servedCall() {
        LogicalThread logical = threads.peekCurrent();
        AbstractCall<?> call = logical == null ? null : logical.top();
        while (call != null && !(call instanceof ServerCall)) {
            call = call.below;
        }
        return (ServerCall) call;
    }

    @Override
    public long requestsSent() {
        LogicalThread logical = threads.peekCurrent();
        return logical == null ? 0 : logical.requests;
    }

    @Override
    public <T> T within(Duration limit, Callable<T> body) throws Exception {
        return under(CallDeadline.earlier(threads.deadline.get(), CallDeadline.after(limit)), body);
    }

    @Override
    public <T> Callable<T> underThisDeadline(Callable<T> body) {
        CallDeadline deadline = threads.scopedDeadline();
        return deadline == null ? body : () -> under(deadline, body);
    }

    private <T> T under(CallDeadline deadline, Callable<T> body) throws Exception {
        CallDeadline outer = threads.deadline.get();
        threads.hasDeadlines = true;
        threads.deadline.set(deadline);
        try {
            return body.call();
        } finally {
            threads.deadline.set(outer);
        }
    }

    @Override
    public List<OpenCalls> openCalls() {
        List<OpenCalls> all = new ArrayList<>();
        for (LogicalThread logical : threads.all()) {
            String name = Long.toHexString(logical.id.origin()) + "-" + logical.id.number();
            all.add(new OpenCalls(name, logical.thread, logical.id.origin() == endpoint.id, levelsOf(logical)));
        }
        return all;
    }

    private static List<OpenCalls.Level> levelsOf(LogicalThread logical) {
        List<OpenCalls.Level> levels = new ArrayList<>();
        String callee = null;
        AbstractCall<?> call = logical.top();
        // Contexts are reused, so the links of a thread that moves can seem to form a ring.
        for (int left = logical.height(); left > 0 && call != null; left--) {
            CallConnection connection = call.connection;
            if (call instanceof ServerCall) {
                levels.add(new OpenCalls.Level(call.depth, callee));
                callee = null;
            } else if (callee == null && connection != null) {
                callee = connection.peerName;
            }
            call = call.below;
        }
        levels.add(new OpenCalls.Level(0, callee));
        Collections.reverse(levels);
        return levels;
    }
}
