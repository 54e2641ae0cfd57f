// oracle: java
import java.util.*;
import java.util.concurrent.*;
import jp.lang.DistributedRuntime;

/** A future ends in the same way wherever it is, whoever ends it. */
@SuppressWarnings("remote")
public class PassedFutures {
    static remote class Worker {
        private CompletableFuture<String> open;

        CompletableFuture<String> open() { return open = new CompletableFuture<>(); }
        boolean complete(String value) { return open.complete(value); }
        void fail() { open.completeExceptionally(new IllegalStateException("broken")); }
        String state() { return open.isCancelled() ? "cancelled" : open.getNow("open"); }
        Future<Integer> done() { return CompletableFuture.completedFuture(1); }
        CompletionStage<Integer> stage() { return CompletableFuture.completedStage(2); }
        CompletableFuture<Integer> failed() { return CompletableFuture.failedFuture(new ArithmeticException("zero")); }
        CompletableFuture<String> louder(CompletableFuture<String> word) { return word.thenApply(w -> w + "!"); }
        void answer(CompletableFuture<String> reply) { reply.complete("reply"); }
        boolean isOwn(CompletableFuture<String> future) { return future == open; }

        List<CompletableFuture<Integer>> squares(int count) {
            List<CompletableFuture<Integer>> all = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                int n = i;
                all.add(CompletableFuture.supplyAsync(() -> n * n, CompletableFuture.delayedExecutor(i % 20, TimeUnit.MILLISECONDS)));
            }
            return all;
        }
    }

    static Worker on(int node) {
        DistributedRuntime.setTarget(node % DistributedRuntime.getMachineCnt());
        return new Worker();
    }

    static String outcome(Future<?> future) throws Exception {
        try {
            return "" + future.get(60, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            return e.getCause().toString();
        }
    }

    public static void main(String[] args) throws Exception {
        Worker first = on(1), second = on(2);
        System.out.println(outcome(first.done()) + " " + outcome(first.stage().toCompletableFuture()) + " " + outcome(first.failed()));

        CompletableFuture<String> word = first.open();
        CompletableFuture<String> loud = second.louder(word);
        System.out.println(word.isDone() + " " + first.isOwn(word));
        System.gc();
        System.out.println(first.complete("hello") + " " + word.isDone() + " " + word.complete("late") + " " + outcome(loud));

        word = first.open();
        first.fail();
        System.out.println(outcome(word));

        System.out.println(first.open().complete("from afar") + " " + first.state());
        System.out.println(first.open().cancel(true) + " " + first.state());

        CompletableFuture<String> reply = new CompletableFuture<>();
        second.answer(reply);
        System.out.println(reply.getNow("none"));

        System.out.println(first.squares(500).stream().mapToInt(CompletableFuture::join).sum());
    }
}
