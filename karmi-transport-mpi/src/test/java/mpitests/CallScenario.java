package mpitests;

import static org.assertj.core.api.Assertions.assertThat;

import contract.Cluster;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import karmi.reference.Endpoint;
import karmi.reference.Skeleton;
import karmi.transport.InvocationContext;
import karmi.transport.Operation;
import karmi.transport.mpi.MpiTechnology;
import mpi.MPI;

/** Calls go round the ranks. Every endpoint is closed in a shutdown hook, and rank 0's hook makes calls first. */
final class CallScenario {
    private static final Operation RELAY = new Operation("relay");
    private static final int END = -1;

    private final CountDownLatch ready = new CountDownLatch(1);
    private final CountDownLatch ended = new CountDownLatch(1);
    private Endpoint endpoint;
    private List<String> addresses;
    private int rank;

    void run() throws Exception {
        Skeleton relay = (target, call) -> {
            int hops = call.readInt();
            int[] values = (int[]) call.readObject();
            call.closeReceiveCall();
            ready.await();
            long sum = hops <= 0 ? IntStream.of(values).asLongStream().sum() : relay(rank + 1, hops - 1, values) + 1;
            call.openSendResult();
            call.writeLong(sum);
            call.closeSendResult();
            if (hops == END) {
                ended.countDown();
            }
        };
        endpoint = Endpoint.builder()
                .secret(Cluster.SECRET)
                .technologies(new MpiTechnology())
                .dispatcher(name -> relay)
                .build();
        rank = MPI.COMM_WORLD.getRank();
        addresses = Ranks.gather(endpoint.addresses().get(0));
        ready.countDown();
        Runtime.getRuntime().addShutdownHook(new Thread(this::end));
        if (rank == 0) {
            IntStream.of(0, 1, 1000, 500_000).parallel().forEach(this::goRound);
            System.out.println("calls ok");
        }
        System.exit(0);
    }

    private void goRound(int length) {
        int[] values = IntStream.range(0, length).toArray();
        int hops = length > 1000 ? 4 : 30;
        assertThat(relay(1, hops, values)).isEqualTo(hops + (long) length * (length - 1) / 2);
    }

    private void end() {
        try {
            if (rank == 0) {
                goRound(10);
                for (int other = 1; other < addresses.size(); other++) {
                    relay(other, END, new int[0]);
                }
                System.out.println("hook ok");
            } else {
                ended.await();
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        } finally {
            endpoint.close();
        }
    }

    private long relay(int to, int hops, int[] values) {
        InvocationContext call = endpoint.peer(addresses.get(to % addresses.size()))
                .reference(Endpoint.NO_TARGET)
                .getContext(RELAY);
        call.openSendCall();
        call.writeInt(hops);
        call.writeObject(values);
        call.closeSendCall();
        if (!call.openReceiveResult()) {
            throw new AssertionError(call.readException());
        }
        long sum = call.readLong();
        call.closeReceiveResult();
        return sum;
    }
}
