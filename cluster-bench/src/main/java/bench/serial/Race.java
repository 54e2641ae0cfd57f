package bench.serial;

import bench.Measurement;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Measures contenders on one graph. In a round each has a new JVM, so that none spoils another's profile, and they take
 * turns of a few milliseconds, since a shared machine changes its speed from one second to the next.
 */
final class Race {
    private static final int TURNS = 11;

    /** By contender, without those whose stack overflowed. */
    final Map<String, Measurement> results = new HashMap<>();

    final Map<String, String> sizes = new HashMap<>();

    private final NodeClasses classes;
    private final Shape shape;
    private final boolean copying;

    Race(NodeClasses classes, Shape shape, boolean copying) {
        this.classes = classes;
        this.shape = shape;
        this.copying = copying;
    }

    void run(List<String> names, int rounds) throws IOException {
        names.forEach(name -> results.put(name, new Measurement()));
        for (int round = 0; round < rounds; round++) {
            List<WorkerJvm> workers = new ArrayList<>();
            try {
                for (String name : names) {
                    if (results.containsKey(name)) {
                        workers.add(new WorkerJvm(classes, shape, name, copying));
                    }
                }
                prepare(workers);
                measure(workers);
            } finally {
                workers.forEach(WorkerJvm::close);
            }
            System.err.print('.');
        }
    }

    private void prepare(List<WorkerJvm> workers) throws IOException {
        for (WorkerJvm worker : workers) {
            worker.await();
        }
        for (WorkerJvm worker : workers) {
            String size = worker.ask(WorkerJvm.WARM_UP);
            if (size != null) {
                sizes.put(worker.name, size);
            }
        }
    }

    /** A round counts as the median of its turns. */
    private void measure(List<WorkerJvm> workers) throws IOException {
        List<Measurement> turns =
                workers.stream().map(unused -> new Measurement()).toList();
        for (int turn = 0; turn < TURNS; turn++) {
            for (int i = 0; i < workers.size(); i++) {
                String answer = workers.get(i).ask(WorkerJvm.TURN);
                if (answer != null) {
                    String[] figures = answer.split(" ", -1);
                    turns.get(i).nanos().add(Double.parseDouble(figures[0]));
                    turns.get(i).bytes().add(Double.parseDouble(figures[1]));
                }
            }
        }
        for (int i = 0; i < workers.size(); i++) {
            Measurement total = results.get(workers.get(i).name);
            if (total == null || workers.get(i).hasOverflowed()) {
                results.remove(workers.get(i).name);
            } else {
                total.nanos().add(turns.get(i).nanos().median());
                total.bytes().add(turns.get(i).bytes().median());
            }
        }
    }
}
