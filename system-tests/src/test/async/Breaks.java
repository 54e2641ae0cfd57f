import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import jp.lang.Async;
import jp.lang.DistributedRuntime;

/** Breaks connections while they carry batches: small ones, which KaRMI mends, and large ones, which must be sent again. */
public class Breaks {
    public static void main(String[] args) {
        Clerk clerk = /** @at 1 */ new Clerk();
        if (args[0].equals("mended")) {
            List<CompletableFuture<Integer>> futures = new ArrayList<>();
            for (int i = 0; i < 2000; i++) {
                int number = i;
                Cutter cutter = i % 200 == 0 ? new Cutter(number, true, i == 400 || i == 1200) : null;
                futures.add(Async.call(clerk, it -> it.count(cutter)));
                if (i % 200 == 100) {
                    Async.call(clerk, it -> it.make(number)).join();
                }
            }
            int wrong = 0;
            for (int i = 0; i < futures.size(); i++) {
                wrong += futures.get(i).join() == i ? 0 : 1;
            }
            System.out.println(wrong + " wrong, cuts: " + Cutter.DONE.size() + " " + Async.call(clerk, Clerk::cuts).join());
        } else {
            CompletableFuture<?> cut = Async.call(clerk, it -> it.count(new Cutter(0, false, true)));
            System.out.println(Office.endOf(cut));
            System.out.println(cut.handle((none, error) -> error.getCause() instanceof IOException).join());
            System.out.println(Async.call(clerk, it -> it.count(null)).join() + " ran");
        }
    }
}

remote class Clerk {
    private int count;

    int count(Cutter cutter) {
        return count++;
    }

    Cutter make(int number) {
        return new Cutter(number, true, number == 900);
    }

    int cuts() {
        return Cutter.DONE.size();
    }
}

/** On reaching another node, shuts down the connections that that node has accepted for calls. */
final class Cutter implements Serializable {
    @SuppressWarnings("remote") // Each node notes its own cuts.
    static final Set<Integer> DONE = ConcurrentHashMap.newKeySet();

    private static final int BOTH_WAYS = 2;

    private final int home = DistributedRuntime.getMachineID();
    private final int number;
    private final boolean once;

    /** What follows the cut. A large one fills the sockets with more than the sender keeps for mending. */
    private transient byte[] tail;

    Cutter(int number, boolean once, boolean large) {
        this.tail = new byte[large ? 16 << 20 : 0];
        this.number = number;
        this.once = once;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeObject(tail);
    }

    private void readObject(ObjectInputStream in) throws IOException, ReflectiveOperationException {
        in.defaultReadObject();
        if (home != DistributedRuntime.getMachineID() && (DONE.add(number) || !once)) {
            cut();
        }
        tail = (byte[]) in.readObject();
    }

    private static void cut() throws ReflectiveOperationException {
        Field number = FileDescriptor.class.getDeclaredField("fd");
        number.setAccessible(true);
        Set<Integer> listening = new HashSet<>();
        Map<FileDescriptor, Integer> connected = new HashMap<>();
        for (String name : new File("/proc/self/fd").list()) {
            FileDescriptor descriptor = new FileDescriptor();
            number.setInt(descriptor, Integer.parseInt(name));
            if (ask("localAddress", descriptor) instanceof InetSocketAddress local) {
                if (ask("remoteAddress", descriptor) == null) {
                    listening.add(local.getPort());
                } else {
                    connected.put(descriptor, local.getPort());
                }
            }
        }
        for (FileDescriptor descriptor : connected.keySet()) {
            if (listening.contains(connected.get(descriptor))) {
                // Closing it then resets the connection.
                ask("setSocketOption", descriptor, StandardSocketOptions.SO_LINGER, 0);
                ask("shutdown", descriptor, BOTH_WAYS);
            }
        }
    }

    /** Gives null if the descriptor is not that kind of socket. */
    private static Object ask(String name, Object... arguments) throws ReflectiveOperationException {
        Method method = Arrays.stream(Class.forName("sun.nio.ch.Net").getDeclaredMethods())
                .filter(it -> it.getName().equals(name) && it.getParameterCount() == arguments.length)
                .findFirst()
                .orElseThrow();
        method.setAccessible(true);
        try {
            return method.invoke(null, arguments);
        } catch (InvocationTargetException e) {
            return null;
        }
    }
}
