package karmi.reference.internal.call;

import java.util.List;
import karmi.reference.Peer;
import karmi.reference.spi.CallChains;
import karmi.reference.spi.ClusterControl;

/** Applies what a cluster's membership has decided to an endpoint's sessions and logical threads. */
final class ClusterController implements ClusterControl {
    private final EndpointState endpoint;

    ClusterController(EndpointState endpoint) {
        this.endpoint = endpoint;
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

    private void addKeeps(int change) {
        LogicalThread logical = endpoint.threads.current();
        int keeps = logical.keeps;
        logical.keeps = Math.max(0, keeps + change);
    }
}
