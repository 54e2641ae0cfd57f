import java.io.IOException;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.Supplier;
import jp.lang.*;
import jp.sync.*;

/** The rules of ExecutorService, asked of a JDK pool and of both of the cluster's executors alike. */
public class ExecutorContract {
    /** Keeps its core until it is interrupted. */
    record Sleeper(RemoteCounter started, RemoteCounter interrupted) implements Callable<String> {
        Sleeper() { this(new RemoteCounter(), new RemoteCounter()); }

        @Override public String call() {
            // A call of its own would count as a wait, and let the cluster start another task on this core.
            Thread sleeper = Thread.currentThread();
            CompletableFuture<Void> woken = new CompletableFuture<>();
            CompletableFuture<Void> reported = CompletableFuture.runAsync(() -> {
                while (sleeper.getState() != Thread.State.TIMED_WAITING && !woken.isDone()) Thread.yield();
                started.incrementAndGet();
            }, code -> new Thread(code).start());
            try {
                Thread.sleep(600_000);
            } catch (InterruptedException e) {
                woken.complete(null);
                reported.join();
                interrupted.incrementAndGet();
            }
            return "woken";
        }

        List<Future<String>> fill(ExecutorService pool) throws InterruptedException {
            List<Future<String>> futures = new ArrayList<>();
            for (int i = 0; i < Cluster.cores(); i++) futures.add(pool.submit(this));
            Checks.await(() -> started.get() == Cluster.cores());
            return futures;
        }
    }

    interface Rule {
        void check(ExecutorService pool) throws Exception;
    }

    private final String kind;
    private final Supplier<ExecutorService> pools;

    ExecutorContract(String kind, Supplier<ExecutorService> pools) {
        this.kind = kind;
        this.pools = pools;
    }

    public static void main(String[] args) {
        new ExecutorContract("jdk", () -> Executors.newFixedThreadPool(Cluster.cores())).all();
        new ExecutorContract("plain", Cluster::newExecutor).all();
        new ExecutorContract("retrying", Cluster::newRetryingExecutor).all();
    }

    void rule(String name, Rule rule) {
        Checks.scene(kind + ": " + name, () -> {
            ExecutorService pool = pools.get();
            rule.check(pool);
            pool.shutdown();
            Checks.same(true, pool.awaitTermination(60, TimeUnit.SECONDS));
            Checks.same(true, pool.isTerminated());
        });
    }

    /** Short tasks, after which later ones are sent ahead to wait on the other nodes. */
    static void warmUp(ExecutorService pool) throws InterruptedException {
        pool.invokeAll(Collections.nCopies(2000, () -> 1));
    }

    static <T> T raise(Exception failure) throws Exception {
        throw failure;
    }

    void all() {
        rule("results", pool -> {
            RemoteCounter counter = new RemoteCounter();
            Runnable count = counter::incrementAndGet;
            Object token = new Object();
            Checks.same(7, pool.submit(() -> 7).get());
            Checks.same(null, pool.submit(count).get());
            Checks.same(token, pool.submit(count, token).get(60, TimeUnit.SECONDS));
            pool.execute(count);
            Checks.await(() -> counter.get() == 3);
        });
        rule("nulls", pool -> {
            Checks.fails(NullPointerException.class, () -> pool.execute(null));
            Checks.fails(NullPointerException.class, () -> pool.submit((Callable<?>) null));
            Checks.fails(NullPointerException.class, () -> pool.submit((Runnable) null));
            Checks.fails(NullPointerException.class, () -> pool.invokeAll(Arrays.asList(() -> 1, null)));
            Checks.fails(IllegalArgumentException.class, () -> pool.invokeAny(List.<Callable<Object>>of()));
            Checks.same(List.of(), pool.invokeAll(List.of()));
        });
        rule("exceptions", pool -> {
            List<Callable<Object>> tasks = new ArrayList<>();
            for (int i = 0; i < 10; i++) {
                tasks.add(() -> raise(new IOException("disk")));
                tasks.add(() -> raise(new CancellationException("own")));
                tasks.add(() -> raise(new CompletionException("wrapped", new IOException())));
            }
            List<Class<?>> types = List.of(IOException.class, CancellationException.class, CompletionException.class);
            int i = 0;
            for (Future<Object> future : pool.invokeAll(tasks)) {
                Checks.same(types.get(i++ % 3), Checks.fails(ExecutionException.class, future::get).getCause().getClass());
                Checks.same(List.of(true, false, false), List.of(future.isDone(), future.isCancelled(), future.cancel(true)));
            }
        });
        rule("uncaught exceptions", pool -> {
            Thread.UncaughtExceptionHandler before = Thread.getDefaultUncaughtExceptionHandler();
            RemoteCounter seen = new RemoteCounter();
            Thread.setDefaultUncaughtExceptionHandler((thread, e) -> seen.addAndGet(e.getMessage().length()));
            for (int i = 0; i < 10; i++) pool.execute(() -> { throw new IllegalStateException("abc"); });
            Checks.await(() -> seen.get() == 30);
            Thread.setDefaultUncaughtExceptionHandler(before);
        });
        rule("invokeAll keeps the order", pool -> {
            List<Callable<Integer>> tasks = new ArrayList<>();
            for (int i = 0; i < 500; i++) {
                int n = i;
                tasks.add(() -> n);
            }
            int i = 0;
            for (Future<Integer> future : pool.invokeAll(tasks)) Checks.holds(future.isDone() && future.get() == i++, i);
        });
        rule("invokeAll cancels at its time-out", pool -> {
            Sleeper sleeper = new Sleeper();
            for (Future<String> future : pool.invokeAll(Collections.nCopies(20, sleeper), 30, TimeUnit.MILLISECONDS)) {
                Checks.holds(future.isCancelled(), future);
            }
        });
        rule("invokeAny", pool -> {
            Callable<String> bad = () -> raise(new IOException("no"));
            Checks.same("good", pool.invokeAny(List.of(bad, new Sleeper(), bad, () -> "good")));
            Checks.says(Checks.fails(ExecutionException.class, () -> pool.invokeAny(List.of(bad, bad, bad))), "IOException: no");
            Checks.fails(TimeoutException.class, () -> pool.invokeAny(Collections.nCopies(5, new Sleeper()), 20, TimeUnit.MILLISECONDS));
        });
        rule("waits time out and are interrupted", pool -> {
            Future<String> future = pool.submit(new Sleeper());
            Checks.fails(TimeoutException.class, () -> future.get(5, TimeUnit.MILLISECONDS));
            List<Checks.Code> waits = List.of(
                    future::get, () -> pool.invokeAll(List.of(new Sleeper())), () -> pool.awaitTermination(1, TimeUnit.DAYS));
            for (Checks.Code wait : waits) {
                Thread.currentThread().interrupt();
                Checks.fails(InterruptedException.class, wait);
                Checks.same(false, Thread.interrupted());
            }
            future.cancel(true);
        });
        rule("cancel interrupts", pool -> {
            Sleeper sleeper = new Sleeper();
            for (Future<String> future : sleeper.fill(pool)) {
                Checks.same(List.of(true, false, true, true),
                        List.of(future.cancel(true), future.cancel(true), future.isCancelled(), future.isDone()));
                Checks.fails(CancellationException.class, future::get);
            }
            Checks.await(() -> sleeper.interrupted.get() == Cluster.cores());
            for (Future<Boolean> later : pool.invokeAll(Collections.<Callable<Boolean>>nCopies(50, Thread::interrupted))) {
                Checks.same(false, later.get());
            }
        });
        rule("a cancelled task never starts", pool -> {
            warmUp(pool);
            List<Future<String>> sleepers = new Sleeper().fill(pool);
            RemoteCounter ran = new RemoteCounter();
            List<Future<Long>> waiting = new ArrayList<>();
            for (int i = 0; i < 40; i++) waiting.add(pool.submit(ran::incrementAndGet));
            for (Future<Long> future : waiting) Checks.same(true, future.cancel(false));
            for (Future<String> future : sleepers) future.cancel(true);
            pool.shutdown();
            pool.awaitTermination(60, TimeUnit.SECONDS);
            Checks.same(0L, ran.get());
        });
        rule("a task that runs on delays termination", pool -> {
            Sleeper sleeper = new Sleeper();
            for (Future<String> future : sleeper.fill(pool)) Checks.same(true, future.cancel(false));
            pool.shutdown();
            Checks.same(false, pool.awaitTermination(20, TimeUnit.MILLISECONDS));
            Checks.same(0L, sleeper.interrupted.get());
            Checks.same(List.of(), pool.shutdownNow());
        });
        rule("shutdown runs what it has, and takes no more", pool -> {
            Checks.same(List.of(false, false), List.of(pool.isShutdown(), pool.isTerminated()));
            RemoteCounter ran = new RemoteCounter();
            List<Future<Long>> futures = new ArrayList<>();
            for (int i = 0; i < 200; i++) futures.add(pool.submit(ran::incrementAndGet));
            pool.shutdown();
            Checks.same(true, pool.isShutdown());
            Checks.fails(RejectedExecutionException.class, () -> pool.submit(() -> 1));
            Checks.fails(RejectedExecutionException.class, () -> pool.invokeAll(List.of(() -> 1)));
            Checks.fails(RejectedExecutionException.class, () -> CompletableFuture.runAsync(() -> {}, pool));
            pool.awaitTermination(60, TimeUnit.SECONDS);
            Checks.holds(futures.stream().allMatch(Future::isDone) && ran.get() == 200, ran);
        });
        rule("shutdownNow interrupts, and gives back the rest", pool -> {
            warmUp(pool);
            Sleeper sleeper = new Sleeper();
            sleeper.fill(pool);
            RemoteCounter ran = new RemoteCounter();
            List<Object> waiting = new ArrayList<>();
            for (int i = 0; i < 40; i++) waiting.add(pool.submit(ran::incrementAndGet));
            Runnable command = ran::incrementAndGet;
            pool.execute(command);
            waiting.add(command);
            List<Runnable> left = pool.shutdownNow();
            pool.awaitTermination(60, TimeUnit.SECONDS);
            Checks.same(waiting, left);
            Checks.same(List.of(0L, (long) Cluster.cores()), List.of(ran.get(), sleeper.interrupted.get()));
            left.forEach(Runnable::run);
            Checks.same(List.of(41L, 1L), List.of(ran.get(), ((Future<?>) waiting.get(0)).get()));
        });
        rule("CompletableFuture", pool -> {
            List<Integer> seen = new CopyOnWriteArrayList<>();
            List<CompletableFuture<Void>> all = new ArrayList<>();
            for (int i = 0; i < 30; i++) {
                int n = i;
                all.add(CompletableFuture.supplyAsync(() -> n, pool).thenApplyAsync(x -> 2 * x, pool).thenAcceptAsync(seen::add, pool));
                all.add(CompletableFuture.runAsync(() -> {}, pool));
            }
            all.forEach(CompletableFuture::join);
            Checks.same(870, seen.stream().mapToInt(n -> n).sum());
            CompletableFuture<Integer> bad = CompletableFuture.supplyAsync(() -> Integer.parseInt("x"), pool);
            Checks.same(NumberFormatException.class, Checks.fails(CompletionException.class, bad::join).getCause().getClass());
            Checks.same(CompletionException.class, bad.handle((n, e) -> e.getClass()).get());
        });
        rule("ExecutorCompletionService", pool -> {
            CompletionService<String> service = new ExecutorCompletionService<>(pool);
            Future<String> slow = service.submit(new Sleeper());
            Future<String> quick = service.submit(() -> "quick");
            Checks.holds(service.take() == quick && quick.get().equals("quick") && service.poll() == null, quick);
            slow.cancel(true);
            Checks.holds(service.take() == slow, slow);
        });
        rule("the program's own futures", pool -> {
            FutureTask<Integer> executed = new FutureTask<>(() -> 1), submitted = new FutureTask<>(() -> 2);
            pool.execute(executed);
            pool.submit(submitted).get();
            Checks.same(3, executed.get() + submitted.get());
            Checks.same(4, Executors.unconfigurableExecutorService(pool).invokeAny(List.<Callable<Integer>>of(() -> 4)));
        });
        rule("tasks wait for each other", pool -> {
            Barrier barrier = BarrierFactory.createBarrier(Cluster.cores());
            for (Future<Object> future : pool.invokeAll(Collections.nCopies(Cluster.cores(), Executors.callable(new Meeter(barrier))))) {
                future.get();
            }
            Future<Integer> first = pool.submit(() -> 1);
            Checks.same(2, pool.submit(() -> first.get() + 1).get());
        });
    }

    record Meeter(Barrier barrier) implements Runnable {
        @Override public void run() {
            try {
                barrier.sync();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
