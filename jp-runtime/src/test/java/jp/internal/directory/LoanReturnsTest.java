package jp.internal.directory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LoanReturnsTest {
    @Test
    void everyReturnCountsOnceThoughMessagesAndAnswersAreLostOrLate() {
        Random random = new Random(1);
        LoanReturns borrower = new LoanReturns();
        LoanReturns lender = new LoanReturns();
        List<LoanReturns.Batch> travelling = new ArrayList<>();
        long owed = 0;
        long received = 0;
        for (int step = 0; step < 1000 || borrower.lenders().length > 0; step++) {
            if (step < 1000 && random.nextInt(4) == 0) {
                borrower.add(Map.of(1, Map.of(-7L, 1L + step)));
                owed += 1L + step;
            }
            LoanReturns.Batch oldest = borrower.oldestFor(1);
            if (oldest != null && random.nextBoolean()) {
                travelling.add(oldest);
            }
            if (!travelling.isEmpty() && random.nextBoolean()) {
                LoanReturns.Batch batch = travelling.remove(random.nextInt(travelling.size()));
                received += lender.isNew(0, batch.number()) ? batch.loans()[1] : 0;
                if (random.nextBoolean()) {
                    borrower.confirm(batch);
                }
            }
        }
        assertThat(received).isEqualTo(owed);
    }
}
