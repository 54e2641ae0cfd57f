// oracle: java
/** Daemon threads do not keep the job alive or spoil its end, whether they block, call or start others. */
public class Daemons {
    static remote class Host {
        void ping() {}
        synchronized void block() throws InterruptedException { wait(); }

        void haunt(Host other) {
            daemon(() -> { while (true) other.ping(); });
            daemon(other::block);
            daemon(() -> { while (true) daemon(() -> {}).join(); });
        }
    }

    interface Task { void run() throws InterruptedException; }

    static Thread daemon(Task task) {
        Thread thread = new Thread(() -> {
            try {
                task.run();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        });
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    public static void main(String[] args) {
        Host a = /** @at 0 */ new Host();
        Host b = /** @at 1 */ new Host();
        a.haunt(b);
        b.haunt(a);
        /** @at 2 */ new Host().haunt(b);
        System.out.println("main ends");
    }
}
