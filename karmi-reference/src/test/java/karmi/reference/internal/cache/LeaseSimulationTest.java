package karmi.reference.internal.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import karmi.reference.spi.cache.CopyOffer;
import karmi.reference.spi.cache.InvalidationRound;
import org.junit.jupiter.api.Test;

/** A home and its readers, with messages that are delayed, reordered, repeated and lost, and readers that freeze. */
class LeaseSimulationTest {
    private static final long LEASE = 640;

    private enum Flaw {
        NONE,
        IGNORES_THE_CLOCK,
        TAKES_OVERTAKEN_OFFERS
    }

    private static final class World {
        final Random random;
        final Flaw flaw;
        final ReaderLeases leases = new ReaderLeases();
        final List<Reader> readers = IntStream.range(0, 4).mapToObj(Reader::new).toList();
        final List<Runnable> inTransit = new ArrayList<>();
        long now = 1;
        long value = 1;
        InvalidationRound round;
        long roundBegan;
        long longestWrite;
        int reads;
        int staleReads;

        World(long seed, Flaw flaw) {
            this.random = new Random(seed);
            this.flaw = flaw;
            for (; now < 20_000; now++) {
                step();
            }
        }

        void step() {
            if (round == null && random.nextInt(50) == 0) {
                InvalidationRound begun = leases.revoke(1, () -> now);
                begun.pending().forEach(number -> send(() -> readers.get(number).invalidate(begun)));
                round = begun;
                roundBegan = now;
            }
            if (round != null && round.await(0)) {
                longestWrite = Math.max(longestWrite, now - roundBegan);
                leases.clear();
                round = null;
                value++;
            }
            readers.get(random.nextInt(readers.size())).step();
            if (!inTransit.isEmpty() && random.nextInt(3) == 0) {
                inTransit.remove(random.nextInt(inTransit.size())).run();
            }
        }

        void send(Runnable message) {
            int fate = random.nextInt(40);
            for (int copies = fate == 0 ? 0 : fate == 1 ? 2 : 1; copies > 0; copies--) {
                inTransit.add(message);
            }
        }

        final class Reader extends CopyValidity {
            final int number;
            long copy;
            long frozenUntil;
            Question open;

            Reader(int number) {
                this.number = number;
            }

            void step() {
                if (now < frozenUntil) {
                    return;
                }
                if (random.nextInt(2000) == 0) {
                    frozenUntil = now + random.nextInt(3 * (int) LEASE);
                } else if (flaw == Flaw.IGNORES_THE_CLOCK ? until != 0 : now < until) {
                    reads++;
                    staleReads += copy == value ? 0 : 1;
                } else if (open == null || now - open.asked() > 100) {
                    Question question = ask(now);
                    open = question;
                    send(() -> answer(question));
                }
            }

            void answer(Question question) {
                if (round == null) {
                    leases.grant(number, now, LEASE);
                    CopyOffer offer = new CopyOffer(CopyOffer.Kind.COPY, value, LEASE, 0, value);
                    send(() -> take(question, offer));
                }
            }

            void take(Question question, CopyOffer offer) {
                if (question.equals(open) && (stands(question) || flaw == Flaw.TAKES_OVERTAKEN_OFFERS)) {
                    copy = (Long) offer.state();
                    accept(question, offer);
                    open = null;
                }
            }

            void invalidate(InvalidationRound of) {
                if (now >= frozenUntil) {
                    revoke();
                    send(() -> of.confirm(number));
                }
            }
        }
    }

    @Test
    void noReadIsStaleAndNoWriteOutwaitsALease() {
        for (long seed = 1; seed <= 100; seed++) {
            World world = new World(seed, Flaw.NONE);
            assertThat(world.staleReads).as("seed %d", seed).isZero();
            assertThat(world.longestWrite).isBetween(LEASE / 2, LEASE + LEASE / 64);
            assertThat(world.reads).isGreaterThan(500);
            assertThat(world.value).isGreaterThan(20);
        }
    }

    @Test
    void eitherRuleIsNeeded() {
        for (Flaw flaw : List.of(Flaw.IGNORES_THE_CLOCK, Flaw.TAKES_OVERTAKEN_OFFERS)) {
            assertThat(LongStream.rangeClosed(1, 10)
                            .map(seed -> new World(seed, flaw).staleReads)
                            .sum())
                    .as("%s", flaw)
                    .isPositive();
        }
    }
}
