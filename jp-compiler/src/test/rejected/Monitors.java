remote class Monitors {
    static final Object LOCK = new Object();
    static final String NAME = String.valueOf(1);
    static final String CONSTANT = "constant";
    static final Monitors ONE = new Monitors();
    final Object lock = new Object();

    void own(boolean first) {
        synchronized (first ? lock : this) {}
        Runnable wake = lock::notify;
    }

    static synchronized void onNodeZero() {
        synchronized (NAME) { NAME.notify(); }
    }

    void outside(Monitors other, boolean first) {
        synchronized (other) {}
        synchronized (other.lock) { other.lock.notify(); }
        synchronized (Monitors.class) {}
        synchronized (LOCK) {}
        synchronized (first ? ONE : other) {}
        synchronized (NAME) {} // error: every node
        CONSTANT.notifyAll(); // error: every node
        synchronized (first ? lock : other.lock) {} // error: copy of lock
        Runnable wake = LOCK::notify; // error: copy of LOCK
    }
}
