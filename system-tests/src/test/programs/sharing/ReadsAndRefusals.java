// options: -Djp.profile=true
import jp.lang.*;

/** Reading a shared static variable sends nothing, and what the types do not show is refused at the store. */
public class ReadsAndRefusals {
    @Shared static int plain;
    @Shared static volatile long flag;
    @Shared static Object anything;

    static remote class Reader {
        @Shared static int ofRemoteClass;

        long read() {
            long sum = 0;
            for (int i = 0; i < 1000; i++) sum += plain + flag + ofRemoteClass;
            return sum;
        }

        String readAndCount() {
            Traffic before = Traffic.of(DistributedRuntime.getMachineID());
            long sum = read();
            Traffic after = Traffic.of(DistributedRuntime.getMachineID());
            return sum + " in " + (after.roundTripsTo(0) - before.roundTripsTo(0)) + " round trips";
        }
    }

    static void attempt(Runnable store) {
        try {
            store.run();
        } catch (RemoteError e) {
            System.out.println(e.getMessage().replaceFirst("[:.] .*", ""));
        }
    }

    public static void main(String[] args) {
        Reader reader = /** @at 1 */ new Reader();
        reader.read();
        plain = 1;
        flag = 2;
        Reader.ofRemoteClass = 3;
        System.out.println(reader.readAndCount());

        Object unknown = new StringBuilder();
        attempt(() -> anything = unknown);
        attempt(() -> { @Shared Object[] things = {unknown}; });
        System.out.println(anything);
        int[] lock = {};
        synchronized (lock) {
            attempt(() -> anything = lock);
        }
    }
}
