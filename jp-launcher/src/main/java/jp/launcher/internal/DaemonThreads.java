package jp.launcher.internal;

/** Makes the launcher's background threads, which nothing interrupts. */
public final class DaemonThreads {
    public interface Task {
        void run() throws InterruptedException;
    }

    private DaemonThreads() {}

    public static Thread start(String name, Task task) {
        Thread thread = create(name, task);
        thread.start();
        return thread;
    }

    public static Thread create(String name, Task task) {
        Thread thread = new Thread(name) {
            @Override
            public void run() {
                try {
                    task.run();
                } catch (InterruptedException e) {
                    throw new AssertionError("Nothing interrupts this thread", e);
                }
            }
        };
        thread.setDaemon(true);
        return thread;
    }
}
