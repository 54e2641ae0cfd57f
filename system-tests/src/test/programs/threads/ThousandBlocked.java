// oracle: java
/** A thousand callers that are blocked in one object do not keep out the call that frees them. */
public class ThousandBlocked {
    public static void main(String[] args) throws InterruptedException {
        Door door = /** @at 1 */ new Door();
        Thread[] callers = new Thread[1000];
        for (int i = 0; i < callers.length; i++) {
            callers[i] = new Thread(door::pass);
            callers[i].start();
        }
        while (door.waiting() < callers.length) {
            Thread.sleep(10);
        }
        door.open();
        for (Thread caller : callers) {
            caller.join();
        }
        System.out.println(door.waiting());
    }
}

remote class Door {
    private int waiting;
    private boolean open;

    synchronized void pass() {
        waiting++;
        try {
            while (!open) {
                wait();
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
        waiting--;
    }

    synchronized int waiting() {
        return waiting;
    }

    synchronized void open() {
        open = true;
        notifyAll();
    }
}
