package jp.internal.cluster;

import java.util.Arrays;

/** A daemon thread of the job's machinery. It is kept out of the program's thread groups, and inherits nothing. */
public class JobThread extends Thread {
    protected JobThread(String name) {
        super(rootGroup(), null, name, 0, false);
        setDaemon(true);
    }

    public static ThreadGroup rootGroup() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        while (group.getParent() != null) {
            group = group.getParent();
        }
        return group;
    }

    /** Whether the calling thread is a virtual one, which JDK 17 has no method for. */
    public static boolean isCurrentVirtual() {
        return Thread.currentThread().getClass().getName().equals("java.lang.VirtualThread");
    }

    /** Every live platform thread. One that starts or ends meanwhile may be missing. */
    public static Thread[] all() {
        ThreadGroup root = rootGroup();
        for (int room = 64; ; room *= 4) {
            Thread[] threads = new Thread[room];
            int count = root.enumerate(threads);
            if (count < room) {
                return Arrays.copyOf(threads, count);
            }
        }
    }
}
