package bench.mpi;

import bench.Loopback;
import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.util.List;
import java.util.Random;
import java.util.ServiceLoader;
import java.util.concurrent.CountDownLatch;
import karmi.access.Access;
import karmi.reference.Endpoint;
import karmi.transport.Technology;
import mpi.MPI;
import mpi.MPIException;

/** Rank 0 calls rank 1 through a KaRMI stub, over the technology whose scheme is the argument. */
public final class StubCaller {
    private static final int PAUSE_MILLIS = 200;
    private static final int IDLE_MILLIS = 4000;
    private static final int MEETING_BYTES = 1024;

    interface Echo extends Remote {
        void ping() throws RemoteException;

        int store(byte[] bytes) throws RemoteException;

        long cpuNanos() throws RemoteException;

        void end() throws RemoteException;
    }

    private static final class Server implements Echo {
        final CountDownLatch ended = new CountDownLatch(1);

        @Override
        public void ping() {}

        @Override
        public int store(byte[] bytes) {
            return bytes.length;
        }

        @Override
        public long cpuNanos() {
            return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                    .getProcessCpuTime();
        }

        @Override
        public void end() {
            ended.countDown();
        }
    }

    private final Server local = new Server();
    private final byte[] bulk = new byte[Task.BULK_BYTES];

    private StubCaller() {
        // Zeros would be compressed.
        new Random(1).nextBytes(bulk);
    }

    public static void main(String[] args) throws IOException, MPIException, InterruptedException {
        MPI.InitThread(new String[0], MPI.THREAD_MULTIPLE);
        byte[] secret = Loopback.newSecret();
        MPI.COMM_WORLD.bcast(secret, secret.length, MPI.BYTE, 0);
        Technology technology = ServiceLoader.load(Technology.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(found -> found.scheme().equals(args[0]))
                .findFirst()
                .orElseThrow();
        Access access = Access.open(Endpoint.builder().secret(secret).technologies(technology));
        new StubCaller().run(access);
        access.close();
        MPI.Finalize();
    }

    private void run(Access access) throws IOException, MPIException, InterruptedException {
        byte[] address = access.endpoint().addresses().get(0).getBytes(StandardCharsets.UTF_8);
        ByteBuffer meeting = MPI.newByteBuffer(MEETING_BYTES)
                .putLong(Access.referenceOf(access.export(Echo.class, local)).objectNumber())
                .putInt(address.length)
                .put(address);
        MPI.COMM_WORLD.bcast(meeting, MEETING_BYTES, MPI.BYTE, 1);
        if (MPI.COMM_WORLD.getRank() == 0) {
            long number = meeting.rewind().getLong();
            address = new byte[meeting.getInt()];
            meeting.get(address);
            Echo server = access.stub(
                    Echo.class,
                    access.endpoint()
                            .peer(new String(address, StandardCharsets.UTF_8))
                            .reference(number));
            Task.obey(task -> take(task, server));
            server.end();
        } else {
            local.ended.await();
        }
        MPI.COMM_WORLD.barrier();
    }

    private List<Double> take(Task task, Echo server) throws IOException, MPIException, InterruptedException {
        return switch (task) {
            case PING, LATENCY ->
                task.time(count -> {
                    for (int trip = 0; trip < count; trip++) {
                        server.ping();
                    }
                });
            case BULK -> task.time(one -> server.store(bulk));
            case AFTER_PAUSE -> {
                Thread.sleep(PAUSE_MILLIS);
                long start = System.nanoTime();
                server.ping();
                yield List.of((double) (System.nanoTime() - start));
            }
            case IDLE -> {
                long there = server.cpuNanos();
                long here = local.cpuNanos();
                long start = System.nanoTime();
                Thread.sleep(IDLE_MILLIS);
                long cpu = Math.max(server.cpuNanos() - there, local.cpuNanos() - here);
                yield List.of((double) cpu / (double) (System.nanoTime() - start));
            }
        };
    }
}
