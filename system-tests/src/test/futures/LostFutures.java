import java.util.concurrent.*;

/** Futures whose outcome cannot arrive. */
@SuppressWarnings("remote")
public remote class LostFutures {
    private CompletableFuture<Object> open;

    CompletableFuture<Object> open() { return open = new CompletableFuture<>(); }
    void completeWithThread() { open.complete(new Thread()); }
    long pid() { return ProcessHandle.current().pid(); }

    static void report(Future<?> future, String cause) throws Exception {
        try {
            System.out.println(future.get(60, TimeUnit.SECONDS));
        } catch (ExecutionException e) {
            System.out.println(e.getCause() instanceof jp.lang.RemoteError error && error.getMessage().contains(cause) ? cause : e);
        }
    }

    public static void main(String[] args) throws Exception {
        LostFutures home = /** @at 1 */ new LostFutures();
        Future<?> uncopyable = home.open();
        home.completeWithThread();
        report(uncopyable, "java.lang.Thread cannot be copied");

        Future<?> orphan = home.open();
        System.out.println(orphan.isDone());
        ProcessHandle.of(home.pid()).orElseThrow().destroyForcibly();
        report(orphan, "Node 1");
    }
}
