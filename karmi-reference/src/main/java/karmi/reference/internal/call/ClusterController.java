package karmi.reference.internal.call;

import java.util.List;
import karmi.reference.Peer;
import karmi.reference.spi.CallChains;
import karmi.reference.spi.ClusterControl;

/** Applies what a cluster's membership has decided to an endpoint's sessions and logical threads. */
final class ClusterController implements ClusterControl {
    private final EndpointState node;

    ClusterController(EndpointState node) {
        this.node = node;
    }

    @Override
    public void expel(Peer member, String reason) {
        RemotePeer peer = (RemotePeer) member;
        node.doorman.bar(peer.number());
        peer.expel(reason);
        node.doorman.expel(peer.number());
        node.strands.bereave();
    }

    @Override
    public int originOfThread() {
        return (int) node.strands.current().id.origin();
    }

    @Override
    public int caller() {
        return node.strands.current().top() instanceof ServerCall call ? call.callerMember() : -1;
    }

    @Override
    public long[] callChain() {
        List<ServerCall> served = node.strands.current().served();
        long[] chain = CallChains.allocate(node.id, served.size());
        for (int i = 0; i < served.size(); i++) {
            ServerCall call = served.get(i);
            CallChains.set(chain, i, call.callerMember(), call.depth, call.connection.number, call.sequence);
        }
        return chain;
    }

    @Override
    public void reviewWhenIdle() {
        node.strands.current().bereaved = true;
    }

    @Override
    public void runAmongOrphans(Runnable calls) {
        LogicalThread strand = node.strands.current();
        boolean before = strand.amongOrphans;
        strand.amongOrphans = true;
        try {
            calls.run();
        } finally {
            strand.amongOrphans = before;
            strand.soughtOrphans = true;
            strand.bereaved = true;
        }
    }

    @Override
    public void runDeferringInterrupts(Runnable code) {
        List<ServerCall> served = node.strands.current().served();
        served.forEach(call -> call.connection.shelter(call));
        boolean interrupted = !served.isEmpty() && Thread.interrupted();
        try {
            code.run();
        } finally {
            served.forEach(call -> call.connection.unshelter(call));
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
        LogicalThread strand = node.strands.current();
        int keeps = strand.keeps;
        strand.keeps = Math.max(0, keeps + change);
    }
}
