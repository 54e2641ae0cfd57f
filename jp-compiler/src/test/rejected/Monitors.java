remote class Monitors {
    static final Object LOCK = new Object();
    static final String NAME = String.valueOf(1);
    final Object lock = new Object();

    void own() throws InterruptedException {
        synchronized (this) { wait(); }
        synchronized (lock) { this.lock.notify(); }
        Runnable later = () -> { synchronized (lock) { notifyAll(); } };
    }

    static void onNodeZero() {
        synchronized (LOCK) { LOCK.notify(); }
        synchronized (Monitors.class) {}
    }

    static void anywhere() {
        synchronized (Monitors.class) {} // error: remote class
        synchronized (NAME) {} // error: static variable
    }

    void outside(Monitors other) throws InterruptedException {
        synchronized (other) {} // error: synchronized
        synchronized ((Object) other) {} // error: remote object
        other.wait(1); // error: wait
        other.lock.notifyAll(); // error: field
        synchronized (LOCK) {} // error: static variable
        Runnable wake = other::notify; // error: notify
    }
}
