package karmi.reference.internal.call;

import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import karmi.reference.Peer;
import karmi.reference.internal.ReferenceLoans;
import karmi.reference.spi.CallChains;
import karmi.reference.spi.ClusterControl;
import karmi.reference.spi.MessageHooks;
import karmi.serial.Decoder;
import karmi.serial.Encoder;
import karmi.serial.SerialSettings;
import karmi.transport.Link;
import karmi.transport.Waiter;
import org.jspecify.annotations.Nullable;

/** Applies what a cluster's membership has decided to an endpoint's sessions and logical threads. */
final class ClusterController implements ClusterControl {
    private final EndpointState endpoint;

    ClusterController(EndpointState endpoint) {
        this.endpoint = endpoint;
    }

    @Override
    public Peer newMember(String name, Supplier<List<String>> addresses) {
        return endpoint.member(name, addresses);
    }

    @Override
    public void expel(Peer member, String reason) {
        RemotePeer peer = (RemotePeer) member;
        endpoint.acceptor.bar(peer.number());
        peer.expel(reason);
        endpoint.acceptor.expel(peer.number());
        endpoint.threads.noteMemberDeath();
    }

    @Override
    public void hookMessages(MessageHooks hooks) {
        endpoint.hooks = hooks;
    }

    @Override
    public int originOfThread() {
        return (int) endpoint.threads.current().id.origin();
    }

    @Override
    public int caller() {
        return endpoint.threads.current().top() instanceof ServerCall call ? call.callerMember() : -1;
    }

    @Override
    public long[] callChain() {
        List<ServerCall> served = endpoint.threads.current().served();
        long[] chain = CallChains.allocate(endpoint.id, served.size());
        for (int i = 0; i < served.size(); i++) {
            ServerCall call = served.get(i);
            CallChains.set(chain, i, call.callerMember(), call.depth, call.connection.number, call.sequence);
        }
        return chain;
    }

    @Override
    public void reviewWhenIdle() {
        endpoint.threads.current().memberDied = true;
    }

    @Override
    public void runAmongOrphans(Runnable calls) {
        LogicalThread logical = endpoint.threads.current();
        boolean before = logical.amongOrphans;
        logical.amongOrphans = true;
        try {
            calls.run();
        } finally {
            logical.amongOrphans = before;
            logical.soughtOrphans = true;
            logical.memberDied = true;
        }
    }

    @Override
    public void runDeferringInterrupts(Runnable code) {
        List<ServerCall> served = endpoint.threads.current().served();
        served.forEach(call -> call.connection.deferInterrupts(call));
        boolean interrupted = !served.isEmpty() && Thread.interrupted();
        try {
            code.run();
        } finally {
            served.forEach(call -> call.connection.resumeInterrupts(call));
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public void keepConnections() {
        addKeeps(1);
    }

    @Override
    public void shareConnections() {
        addKeeps(-1);
    }

    @Override
    public Link openDirectLink(Peer member, String tag) throws IOException {
        return endpoint.directLinks().connect((RemotePeer) member, tag);
    }

    @Override
    public @Nullable Link takeDirectLink(String tag, Waiter waiter) {
        return endpoint.directLinks().take(tag, waiter);
    }

    @Override
    public Encoder newEncoder(Peer member) {
        return new Encoder(loansTo(member), serialSettingsFor(member));
    }

    @Override
    public Decoder newDecoder(Peer member) {
        return new Decoder(loansTo(member), serialSettingsFor(member));
    }

    private ReferenceLoans loansTo(Peer member) {
        return ReferenceLoans.neverTakenBack(endpoint.settings().policy(), ((RemotePeer) member).number());
    }

    private SerialSettings serialSettingsFor(Peer member) {
        return endpoint.settings().serial().withPeerName(member.name());
    }

    private void addKeeps(int change) {
        LogicalThread logical = endpoint.threads.current();
        int keeps = logical.keeps;
        logical.keeps = Math.max(0, keeps + change);
    }
}
