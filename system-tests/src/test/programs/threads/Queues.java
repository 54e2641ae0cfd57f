import java.util.*;
import java.util.concurrent.*;
import java.util.function.Function;
import jp.lang.RemoteError;
import jp.lang.RemoteThread;
import jp.sync.RemoteQueue;

/** A RemoteQueue answers as the JDK's queue does, blocks across nodes, and copies its elements. */
@SuppressWarnings("remote") // It shows copies on purpose.
public class Queues {
    static class Box {
        int value;

        Box(int value) { this.value = value; }
    }

    static remote class Producer extends RemoteThread {
        private final BlockingQueue<int[]> queue;
        private final int id;

        Producer(BlockingQueue<int[]> queue, int id) {
            this.queue = queue;
            this.id = id;
        }

        @Override public void run() {
            try {
                for (int n = 0; n < 100; n++) queue.put(new int[] {id, n});
            } catch (InterruptedException e) {
                System.out.println("interrupted");
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        for (int node = 0; node < 2; node++) {
            compare(/** @at node */ new RemoteQueue<>(5), new LinkedBlockingQueue<>(5));
            copies(/** @at node */ new RemoteQueue<>());
        }

        BlockingQueue<int[]> narrow = /** @at 1 */ new RemoteQueue<>(2);
        for (int i = 0; i < 3; i++) /** @at i */ new Producer(narrow, i).start();
        int[] next = new int[3];
        boolean ordered = true;
        for (int n = 0; n < 300; n++) {
            int[] item = narrow.take();
            ordered &= item[1] == next[item[0]]++ && narrow.size() <= 2;
        }
        System.out.println(ordered + " " + Arrays.toString(next) + " " + narrow.poll(5, TimeUnit.MILLISECONDS));

        Producer blocked = /** @at 2 */ new Producer(narrow, 0);
        blocked.start();
        while (narrow.remainingCapacity() > 0) Thread.yield();
        System.out.println(narrow.offer(next, 5, TimeUnit.MILLISECONDS));
        blocked.interrupt();
        blocked.join();
        Thread.currentThread().interrupt();
        try {
            narrow.take();
        } catch (InterruptedException e) {
            System.out.println("nothing taken: " + narrow.size());
        }
        try {
            new RemoteQueue<String>(0);
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage());
        }
    }

    static void copies(RemoteQueue<Object> queue) {
        Box box = new Box(1);
        queue.addAll(List.of(box, new Box(2), new Box(3), queue));
        box.value = 9;
        Iterator<Object> boxes = queue.iterator();
        boxes.next();
        boxes.next();
        boxes.remove();
        try {
            queue.add(Thread.currentThread());
        } catch (RemoteError e) {
            System.out.print("refused: ");
        }
        System.out.println(queue.contains(box) + " " + ((Box) queue.poll()).value + " " + ((Box) queue.poll()).value
                + " " + (queue.poll() == queue) + " " + queue.isEmpty());
    }

    static void compare(BlockingQueue<Integer> queue, BlockingQueue<Integer> oracle) {
        Random random = new Random(1);
        int differences = 0;
        for (int step = 0; step < 600; step++) {
            Integer x = random.nextInt(12) == 0 ? null : Integer.valueOf(random.nextInt(4));
            List<Integer> some = List.of(random.nextInt(4), random.nextInt(4));
            int most = random.nextInt(4) - 1;
            Function<BlockingQueue<Integer>, Object> operation = switch (random.nextInt(24)) {
                case 0, 1, 2 -> q -> q.offer(x);
                case 3, 4, 5 -> q -> q.add(x);
                case 6, 7, 8 -> q -> q.addAll(some);
                case 9 -> Queue::poll;
                case 10 -> Queue::remove;
                case 11 -> q -> q.peek() + " " + q.element();
                case 12 -> q -> q.remove(x);
                case 13 -> q -> q.contains(x) + " " + q.containsAll(some);
                case 14 -> q -> q.removeAll(some);
                case 15 -> q -> q.retainAll(some);
                case 16 -> q -> q.removeIf(n -> n == most);
                case 17 -> q -> {
                    List<Object> target = new ArrayList<>();
                    return (most == 2 ? q.drainTo(target) : q.drainTo(target, most)) + " " + target;
                };
                case 18 -> q -> most < 1 ? q.drainTo(q) : q.addAll(q);
                case 19 -> q -> q.stream().map(n -> n * 2).toList();
                case 20 -> q -> Arrays.toString(q.toArray(new Integer[3])) + Arrays.toString(q.toArray());
                case 21 -> q -> q.size() + " " + q.remainingCapacity();
                case 22 -> q -> {
                    Iterator<Integer> all = q.iterator();
                    for (int n = 0; n < most; n++) all.next();
                    all.remove();
                    return all.hasNext();
                };
                default -> q -> {
                    q.clear();
                    return q.isEmpty();
                };
            };
            if (!outcome(operation, queue).equals(outcome(operation, oracle))) differences++;
        }
        System.out.println("differences: " + differences);
    }

    static String outcome(Function<BlockingQueue<Integer>, Object> operation, BlockingQueue<Integer> queue) {
        try {
            return operation.apply(queue) + " " + queue;
        } catch (RuntimeException e) {
            return e.getClass() + " " + queue;
        }
    }
}
