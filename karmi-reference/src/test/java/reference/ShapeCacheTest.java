package reference;

import static org.assertj.core.api.Assertions.assertThat;

import contract.Cluster;
import java.util.ArrayList;
import java.util.List;
import karmi.reference.Endpoint;
import karmi.reference.RemoteReference;
import karmi.reference.internal.ShapeCache;
import karmi.reference.internal.call.AbstractCall;
import karmi.serial.ValueInput;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The shapes are strings, and the server answers with the one that it has found. */
class ShapeCacheTest implements ShapeCache.Reader<String> {
    private static final Operation ECHO = new Operation("echo");

    private final List<String> crossed = new ArrayList<>();
    private final Cluster cluster = new Cluster(new PipeTechnology());
    private final Endpoint server = cluster.builder()
            .dispatcher(name -> (target, call) -> {
                String shape = AbstractCall.shapesOf(call).read(call, String.class, this);
                call.openSendResult();
                call.writeObject(shape);
                call.closeSendResult();
            })
            .build();
    private final RemoteReference reference =
            cluster.endpoint(Cluster.A).peer(server.addresses().get(0)).reference(0);

    @AfterEach
    void close() {
        server.close();
        cluster.close();
    }

    @Override
    public String read(ValueInput in) {
        crossed.add((String) in.readObject());
        return crossed.get(crossed.size() - 1);
    }

    @Override
    public int weightOf(String shape) {
        return shape.length();
    }

    private void send(String shape, boolean givenUp) {
        InvocationContext call = reference.getContext(ECHO);
        call.openSendCall();
        ShapeCache.Ticket ticket = AbstractCall.shapesOf(call).write(call, shape, shape.length());
        if (!ticket.isConfirmed()) {
            call.writeObject(shape);
        }
        if (givenUp) {
            call.abandon();
            return;
        }
        call.closeSendCall();
        assertThat(call.openReceiveResult()).isTrue();
        assertThat(call.readObject()).isEqualTo(shape);
        call.closeReceiveResult();
        ticket.confirm();
    }

    @Test
    void shapeCrossesOnceEvenAfterARequestThatWasGivenUp() {
        send("a", true);
        List.of("a", "b", "a", "b", "a").forEach(shape -> send(shape, false));
        assertThat(crossed).containsExactly("a", "b");
    }

    @Test
    void leastUsedShapesMakeRoom() {
        for (int i = 0; i < 1000; i++) {
            send("shape " + i, false);
            send("often", false);
        }
        crossed.clear();
        List.of("often", "shape 999", "shape 0").forEach(shape -> send(shape, false));
        assertThat(crossed).containsExactly("shape 0");
    }

    @Test
    void heavyShapeIsNeverKept() {
        String heavy = "x".repeat(ShapeCache.HEAVIEST + 1);
        List.of(heavy, heavy).forEach(shape -> send(shape, false));
        assertThat(crossed).hasSize(2);
    }
}
