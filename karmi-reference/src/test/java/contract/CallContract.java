package contract;

import static contract.Cluster.A;
import static contract.Cluster.B;
import static contract.Cluster.C;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import contract.Await.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import karmi.reference.RemoteReference;
import karmi.transport.CallException;
import karmi.transport.CallException.Reason;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import org.junit.jupiter.api.Test;

/** Calls that succeed. */
interface CallContract {
    Cluster cluster();

    @Test
    default void primitivesTravelBothWays() {
        cluster().skeletons.put("primitives", (target, call) -> {
            String read = "" + call.readBoolean() + call.readByte() + call.readShort() + call.readChar()
                    + call.readInt() + call.readLong() + call.readFloat() + call.readDouble();
            call.closeReceiveCall();
            call.openSendResult();
            call.writeObject(read);
            call.writeLong(Long.MIN_VALUE);
            call.closeSendResult();
        });
        InvocationContext call = cluster().peer(A, B).reference(0).getContext(new Operation("primitives"));
        call.openSendCall();
        call.writeBoolean(true);
        call.writeByte((byte) -1);
        call.writeShort((short) 2);
        call.writeChar('x');
        call.writeInt(4);
        call.writeLong(-5);
        call.writeFloat(6.5f);
        call.writeDouble(7.25);
        call.closeSendCall();
        assertThat(call.openReceiveResult()).isTrue();
        assertThat(call.readObject()).isEqualTo("true-12x4-56.57.25");
        assertThat(call.readLong()).isEqualTo(Long.MIN_VALUE);
        call.closeReceiveResult();
    }

    @Test
    default void messagesOfEverySizeAreCopied() {
        List<Integer> sizes = new ArrayList<>(List.of(0, 1));
        for (int size = 3950; size < 4150; size++) {
            sizes.add(size);
        }
        sizes.addAll(List.of(70_000, 262_144, 20_000_000, 1));
        for (int to : new int[] {B, A}) {
            for (int size : sizes) {
                byte[] sent = Hook.noise(size);
                byte[] back = (byte[]) cluster().call(A, to, sent, argument -> argument);
                assertThat(back != sent && Arrays.equals(back, sent))
                        .as("%d bytes", size)
                        .isTrue();
            }
        }
    }

    @Test
    default void callFindsItsObjectUntilThatIsUnexported() {
        cluster().skeletons.put("target", (target, call) -> {
            call.closeReceiveCall();
            call.openSendResult();
            call.writeObject(target);
            call.closeSendResult();
        });
        Operation operation = new Operation("target");
        List<RemoteReference> references = new ArrayList<>();
        for (int i = 0; i < 600; i++) {
            references.add(cluster().peer(A, B).reference(cluster().endpoint(B).export(i)));
        }
        for (int i = 0; i < 600; i++) {
            assertThat(Cluster.call(references.get(i), operation, null, unused -> null))
                    .isEqualTo(i);
        }
        RemoteReference last = references.get(599);
        assertThat(cluster().endpoint(B).unexport(last.objectNumber())).isTrue();
        CallException gone =
                catchThrowableOfType(CallException.class, () -> Cluster.call(last, operation, null, unused -> null));
        assertThat(gone.reason()).isEqualTo(Reason.NO_SUCH_OBJECT);
        assertThat(gone.mayHaveRun()).isFalse();
        assertThat(gone).hasMessageContaining("object 600 on " + cluster().name(B));
    }

    @Test
    default void operationMayHaveAVeryLongName() {
        Operation operation = new Operation("\u00e9".repeat(30_000));
        cluster().skeletons.put(operation.name(), cluster().skeletons.get("run"));
        for (int i = 0; i < 2; i++) {
            assertThat(Cluster.call(cluster().peer(A, B).reference(0), operation, i, argument -> argument))
                    .isEqualTo(i);
        }
    }

    @Test
    default void moreThreadsThanConnectionsEachGetTheirOwnAnswers() throws Exception {
        ThreadLocal<int[]> calls = ThreadLocal.withInitial(() -> new int[1]);
        List<Task<Object>> callers = new ArrayList<>();
        for (int t = 0; t < 60; t++) {
            int first = t * 1000;
            callers.add(Await.start(() -> {
                for (int i = 0; i < 100; i++) {
                    Cluster.Method count = argument -> (Integer) argument + calls.get()[0]++;
                    Object answer = i % 3 == 0
                            ? cluster().get(A, C, () -> cluster().call(C, B, first, count))
                            : cluster().call(A, B, first, count);
                    assertThat(answer).isEqualTo(first + i);
                    if (i % 10 == 0) {
                        // An idle connection is one that another thread may take.
                        Thread.sleep(3);
                    }
                }
                return null;
            }));
        }
        for (Task<Object> caller : callers) {
            caller.join();
        }
    }
}
