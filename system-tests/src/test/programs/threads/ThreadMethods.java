// oracle: java
/** A remote class that extends Thread answers Thread's methods as a thread does. */
public class ThreadMethods {
    static remote class Latch {
        private boolean open;
        synchronized void open() { open = true; notifyAll(); }
        synchronized void pass() throws InterruptedException { while (!open) wait(); }
    }

    static remote class Worker extends Thread {
        final Latch started, finish;
        String report = "not run";

        Worker(String name, Latch started, Latch finish) { super(name); this.started = started; this.finish = finish; }

        @Override public void run() {
            started.open();
            try {
                finish.pass();
                sleep(1);
                report = currentThread().getName() + " " + Thread.currentThread().isDaemon() + " " + getPriority();
            } catch (InterruptedException e) {
                report = "interrupted " + isInterrupted();
                interrupt();
                report += " " + isInterrupted() + " " + interrupted() + " " + Thread.currentThread().isInterrupted();
            }
        }
    }

    static remote class Wrapper extends Thread {
        Wrapper(Runnable task) { super(task, "wrapper"); }
        @Override public void start() { System.out.println("starting " + getName()); super.start(); }
    }

    static remote class Spinner extends Thread {
        volatile boolean stop;
        @Override public void run() { while (!stop && !isInterrupted()) Thread.yield(); }
    }

    static remote class Service extends Thread {
        private boolean closed;
        @Override public synchronized void run() {
            try { while (!closed) wait(); } catch (InterruptedException e) { throw new IllegalStateException(e); }
        }
        synchronized void close() throws InterruptedException { closed = true; notifyAll(); join(); }
    }

    public static void main(String[] args) throws InterruptedException {
        Latch started = /** @at 2 */ new Latch(), finish = new Latch();
        Worker w = /** @at 1 */ new Worker("first", started, finish);
        w.join();
        System.out.println(w.getName() + " " + w.getState() + " " + w.isAlive() + " " + w.isDaemon());
        w.setName("renamed");
        w.setDaemon(true);
        w.setPriority(Thread.MIN_PRIORITY);
        w.start();
        started.pass();
        w.join(20);
        System.out.println(w.isAlive() + " " + w.report);
        try {
            w.start();
        } catch (IllegalThreadStateException e) {
            System.out.println("started twice");
        }
        Thread.currentThread().interrupt();
        try {
            w.join();
        } catch (InterruptedException e) {
            System.out.println("join interrupted " + Thread.interrupted());
        }
        finish.open();
        w.join();
        System.out.println(w.report + " " + w.getState() + " " + w.isAlive());

        Worker stuck = /** @at 1 */ new Worker("second", started, /** @at 2 */ new Latch());
        stuck.start();
        stuck.interrupt();
        stuck.join();
        System.out.println(stuck.report);

        Wrapper wrapper = /** @at 2 */ new Wrapper(() -> System.out.println("task on " + Thread.currentThread().getName()));
        wrapper.start();
        wrapper.join();
        Wrapper failing = /** @at 1 */ new Wrapper(() -> { throw new IllegalStateException("uncaught"); });
        failing.setUncaughtExceptionHandler((thread, e) -> System.out.println(thread.getName() + " " + e.getMessage()));
        failing.start();
        failing.join();

        Spinner a = /** @at 1 */ new Spinner(), b = new Spinner();
        a.start();
        b.start();
        a.stop = true;
        b.interrupt();
        a.join();
        b.join(60_000, 5);
        System.out.println(b.isAlive());

        // A join releases the thread's own monitor, and the thread's end notifies it.
        Service service = /** @at 1 */ new Service();
        service.start();
        service.close();
        Spinner c = /** @at 2 */ new Spinner();
        c.start();
        synchronized (c) {
            c.join(5);
            c.stop = true;
            while (c.isAlive()) c.wait();
        }
        Spinner d = /** @at 1 */ new Spinner();
        d.start();
        synchronized (d) {
            d.stop = true;
            d.wait();
        }
        System.out.println(service.isAlive() + " " + c.getState());
    }
}
