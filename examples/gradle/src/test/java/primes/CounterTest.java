package primes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

/** The tests' JVM is a job of one node. */
class CounterTest {
    @Test
    void countsThePrimesOfItsRange() {
        assertEquals(25, new Counter(0, 100).count());
        assertEquals(0, new Counter(90, 97).count());
    }

    @Test
    void anotherRemoteObjectCanAskIt() {
        assertEquals(4, new Client().ask(new Counter(0, 10)));
    }

    /** Tests can have remote classes of their own. */
    static remote class Client {
        long ask(Counter counter) {
            return counter.count();
        }
    }
}
