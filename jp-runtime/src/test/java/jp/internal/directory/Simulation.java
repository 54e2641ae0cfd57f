package jp.internal.directory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Nodes whose programs make, hand on, drop, call and move objects at random, over a network that delivers in any order
 * and after any delay. Each node's part follows the runtime's, with messages in place of calls.
 */
final class Simulation {
    /** What the program and the runtime have on one node for one object. */
    static final class Local extends DirectoryEntry {
        /** The program's variables, and the calls that are under way. */
        int references;

        boolean pinned;
        boolean moving;

        /** The object's state: how often it was called. Null in a stand-in. */
        Integer calls;

        Local(long id) {
            super(id);
        }

        @Override
        protected void keep(boolean kept) {
            pinned = kept;
        }

        @Override
        protected void redirect() {}
    }

    private final Random random;
    private final List<ObjectDirectory<Local>> nodes = new ArrayList<>();
    private final List<List<Local>> variables = new ArrayList<>();

    /** Each gives false if its receiver is not ready for it. */
    private final List<BooleanSupplier> messages = new ArrayList<>();

    private final Map<Long, Integer> callsMade = new HashMap<>();
    private final Map<Long, Integer> callsRun = new HashMap<>();
    private long lastId;
    int moves;
    int rollbacks;
    int searches;
    int collected;

    Simulation(long seed, int nodeCount) {
        random = new Random(seed);
        for (int node = 0; node < nodeCount; node++) {
            nodes.add(new ObjectDirectory<>(node, () -> {}, other -> false));
            variables.add(new ArrayList<>());
        }
    }

    void run(int steps) {
        // Some runs have a network that keeps up, and some one that is far behind.
        int network = 30 + random.nextInt(50);
        for (int step = 0; step < steps; step++) {
            if (random.nextInt(100) < network) {
                deliverOne();
            } else {
                act(random.nextInt(nodes.size()));
            }
        }
    }

    private void act(int node) {
        List<Local> own = variables.get(node);
        int choice = random.nextInt(100);
        if (choice < 20) {
            collect(node);
        } else if (choice < 35) {
            payDebts(node);
        } else if (choice < 37 && lastId < 400) {
            create(node);
        } else if (!own.isEmpty()) {
            Local object = own.get(random.nextInt(own.size()));
            if (choice < 58) {
                own.remove(object);
                object.references--;
            } else if (choice < 80) {
                handOn(node, object, random.nextInt(nodes.size()));
            } else if (choice < 90) {
                callsMade.merge(object.id, 1, Integer::sum);
                call(node, object, home -> {
                    Local target = find(home, object.id);
                    target.calls++;
                    assertThat(target.calls).isEqualTo(callsRun.merge(object.id, 1, Integer::sum));
                });
            } else {
                int to = random.nextInt(nodes.size());
                call(node, object, home -> move(home, find(home, object.id), to));
            }
        }
    }

    private Local find(int node, long id) {
        return nodes.get(node).find(id);
    }

    private void send(Runnable message) {
        messages.add(() -> {
            message.run();
            return true;
        });
    }

    private void deliverOne() {
        if (!messages.isEmpty()) {
            BooleanSupplier message = messages.remove(random.nextInt(messages.size()));
            if (!message.getAsBoolean()) {
                messages.add(message);
            }
        }
    }

    private void create(int node) {
        Local object = new Local(++lastId);
        object.calls = 0;
        object.references = 1;
        nodes.get(node).add(object);
        variables.get(node).add(object);
    }

    private Local receive(int node, long id, int sender, ObjectLocation location) {
        Local object = find(node, id) != null ? find(node, id) : new Local(id);
        nodes.get(node).borrow(object, sender, location);
        object.references++;
        return object;
    }

    private void handOn(int from, Local object, int to) {
        if (from != to) {
            ObjectLocation location = nodes.get(from).lend(object, to);
            send(
                    random.nextInt(10) == 0
                            ? () -> nodes.get(from).returned(object.id, to, 1)
                            : () -> variables.get(to).add(receive(to, object.id, from, location)));
        }
    }

    /** The JVM's collector. If it takes a home too early, a later call finds no object. */
    private void collect(int node) {
        for (Local object : nodes.get(node).entries()) {
            if (object.references == 0 && !object.pinned) {
                collected += object.calls == null ? 0 : 1;
                object.calls = null;
                nodes.get(node).dropped(object);
            }
        }
    }

    private void payDebts(int node) {
        nodes.get(node)
                .takeDebts()
                .forEach((lender, loans) -> send(
                        () -> loans.forEach((id, count) -> nodes.get(lender).returned(id, node, count))));
    }

    /** Runs something at the object's home, which it is given. */
    private void call(int caller, Local object, Consumer<Integer> body) {
        object.references++;
        int asked = object.location().node();
        messages.add(() -> {
            Local there = find(asked, object.id);
            if (there != null && there.moving) {
                return false;
            }
            Runnable again = () -> {
                call(caller, object, body);
                object.references--;
            };
            if (there != null && there.calls != null) {
                body.accept(asked);
                send(() -> object.references--);
            } else {
                ObjectLocation news = there == null ? new ObjectLocation(DirectoryEntry.NOBODY, -1) : there.location();
                assertThat(news.node()).as("a home without its object").isNotEqualTo(asked);
                send(() -> follow(caller, object, news, again));
            }
            return true;
        });
    }

    private void follow(int node, Local object, ObjectLocation news, Runnable then) {
        if (nodes.get(node).learn(object, news)) {
            then.run();
            return;
        }
        searches++;
        locate(node, object, found -> {
            assertThat(found).as("an object that is still referred to").isNotNull();
            then.run();
        });
    }

    private void locate(int node, Local object, Consumer<ObjectLocation> answer) {
        ObjectLocation before = object.location();
        int lender = nodes.get(node).lenderOf(object);
        if (lender == DirectoryEntry.NOBODY) {
            answer.accept(before);
            return;
        }
        Consumer<ObjectLocation> reply = found -> send(() -> {
            if (found != null) {
                nodes.get(node).learn(object, found);
                answer.accept(found);
            } else if (object.location().moves() == before.moves()) {
                answer.accept(null);
            } else {
                locate(node, object, answer);
            }
        });
        send(() -> {
            Local there = find(lender, object.id);
            if (there == null) {
                reply.accept(null);
            } else {
                locate(lender, there, reply);
            }
        });
    }

    private void move(int from, Local object, int to) {
        if (from == to) {
            return;
        }
        object.moving = true;
        object.references++;
        ObjectLocation location = nodes.get(from).lend(object, to);
        long attempt = random.nextLong();
        int state = object.calls;
        Consumer<Boolean> end = arrived -> send(() -> {
            if (arrived) {
                moves++;
                nodes.get(from).depart(object, to);
                object.calls = null;
            } else {
                rollbacks++;
            }
            object.moving = false;
            object.references--;
        });
        // A connection that breaks leaves the sender without a reply, whether or not the request is still to be served.
        boolean broken = random.nextInt(5) == 0;
        boolean fails = random.nextInt(10) == 0;
        Runnable settle = () -> end.accept(nodes.get(to).settle(object.id, location, attempt));
        messages.add(() -> {
            if (find(to, object.id) != null && find(to, object.id).moving) {
                return false;
            }
            Local there = receive(to, object.id, from, location);
            boolean arrived = !fails && there.calls == null && nodes.get(to).arrive(there, location, attempt);
            if (arrived) {
                there.calls = state;
            }
            there.references--;
            if (!broken) {
                send(arrived ? () -> end.accept(true) : settle);
            }
            return true;
        });
        if (broken) {
            send(settle);
        }
    }

    /** Lets everything under way end, drops all variables, and checks what is left. */
    void finish() {
        drain();
        assertThat(callsRun).isEqualTo(callsMade);
        for (List<Local> own : variables) {
            for (Local object : own) {
                assertThat(nodes.stream()
                                .map(node -> node.find(object.id))
                                .filter(at -> at != null && at.calls != null))
                        .as("homes")
                        .hasSize(1);
                object.references--;
            }
        }
        for (int round = 0; round <= nodes.size(); round++) {
            for (int node = 0; node < nodes.size(); node++) {
                collect(node);
                payDebts(node);
            }
            drain();
        }
        for (ObjectDirectory<Local> node : nodes) {
            assertThat(node.entries()).isEmpty();
            assertThat(node.keptCount()).isZero();
        }
        assertThat(collected).isEqualTo(lastId);
    }

    private void drain() {
        for (int step = 0; !messages.isEmpty(); step++) {
            assertThat(step).as("deliveries until all is quiet").isLessThan(1_000_000);
            deliverOne();
        }
    }
}
