package karmi.rmi.internal.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import karmi.reference.spi.cache.InvalidationRound;
import org.junit.jupiter.api.Test;

class InvalidationMailboxesTest {
    @Test
    void aRoundIsConfirmedOnlyAfterItsReaderHasHeardOfItThoughRepliesAreLost() throws InterruptedException {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            InvalidationMailboxes mailboxes = new InvalidationMailboxes(1_000_000_000_000L);
            int[] readers = {mailboxes.numberOf(0), mailboxes.numberOf(1)};
            long[] confirmed = new long[2];
            List<Set<Long>> heard = List.of(new HashSet<>(), new HashSet<>());
            List<InvalidationRound> rounds = new ArrayList<>();
            for (int step = 0; step < 64; step++) {
                boolean calm = step >= 60;
                int who = calm ? step % 2 : random.nextInt(2);
                if (!calm && random.nextInt(3) == 0) {
                    InvalidationRound round =
                            new InvalidationRound(step, Map.of(readers[0], 2L, readers[1], 2L), () -> 1);
                    rounds.add(round);
                    mailboxes.send(round);
                    continue;
                }
                long[] news = mailboxes.await(who, confirmed[who], 0);
                for (InvalidationRound round : rounds) {
                    assertThat(round.isPending(readers[who]) || heard.get(who).contains(round.objectNumber()))
                            .as("seed %d", seed)
                            .isTrue();
                }
                if (calm || random.nextInt(3) > 0) {
                    confirmed[who] = news[0];
                    for (int i = 1; i < news.length; i++) {
                        heard.get(who).add(news[i]);
                    }
                }
            }
            assertThat(rounds).allMatch(round -> round.await(0));
        }
    }
}
